"""Which rules are on in a project, by its local packs, its configuration and the flags."""

from pathlib import Path

from mom_core._base.errors import MomError, located
from mom_core._engine.plugins import Plugins
from mom_core._engine.rule_set import Choice, RuleSet
from mom_core._engine.selection import Selectors, choose
from mom_core._model.options import Options
from mom_core._rules.pack import Pack
from mom_core._rules.pack_file import fields_in_file
from mom_core._workspace.config import Config, at_key

_LOCAL_PACKS = ".sprint/linter-overrides/[!.]*.toml"


def local_packs(folder: Path) -> list[Pack]:
    return [_read_local_pack(path) for path in sorted(folder.glob(_LOCAL_PACKS))]


def _read_local_pack(path: Path) -> Pack:
    fields = fields_in_file(path)
    fields.setdefault("default", False)
    with located(path):
        pack = Pack(**fields)
        if pack.name != path.stem:
            raise MomError(
                "a local pack is named by its file, "
                f"so remove name = '{pack.name}' or rename the file"
            )
    return pack


def rule_set(config: Config, flags: Options, available: list[Pack], plugins: Plugins) -> RuleSet:
    """Where the flags and the configuration disagree, the flags win."""
    configured = config.options
    own_packs = [config.pack] if config.pack else []
    known_packs = [*available, *own_packs]
    _check_names(config, available, Selectors(known_packs, plugins.checks))

    still_off = [name for name in configured.no_packs if name not in flags.packs]
    chosen = choose(available, [*configured.packs, *flags.packs], [*still_off, *flags.no_packs])
    select = flags.select or configured.select
    ignore = _ignored(configured, flags, plugins)
    packs = [*chosen, *own_packs]
    choice = Choice(packs, known_packs, plugins.checks, select, ignore)
    return RuleSet(choice._replace(reword=flags.reword, about=flags.about or configured.about))


def _check_names(config: Config, available: list[Pack], selectors: Selectors) -> None:
    """Tries each of the configuration's lists alone, so that an error can give its line."""
    with at_key(config.path, "packs"):
        choose(available, config.options.packs, ())
    with at_key(config.path, "no-packs"):
        choose(available, config.options.no_packs, ())
    with at_key(config.path, "select"):
        selectors.resolve(config.options.select)
    with at_key(config.path, "ignore"):
        selectors.resolve(config.options.ignore)


def _ignored(configured: Options, flags: Options, plugins: Plugins) -> list[str]:
    # As in Ruff, --select starts afresh, while --ignore adds to what is configured.
    if flags.select:
        return list(flags.ignore)
    ignored = [*configured.ignore, *flags.ignore]
    # Advice that was selected by name is given even when advice is off.
    if not flags.advice and not configured.select:
        ignored += [check.name for check in plugins.checks if check.severity == "advice"]
    return ignored
