from pathlib import Path
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import count, plain, tell, write
from mom_core import Linter, MomError, Options, Pack, Run

_CONFIGURATION_FILES = ("mom.toml", "pyproject.toml")
_NEVER_PACKS = (*_CONFIGURATION_FILES, "mom-keep.toml")

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def packs(
    context: typer.Context,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """List the rule packs, or make or test one."""
    if context.invoked_subcommand:
        return
    from mom_cli.render import catalogue

    run = Run(flags.options_of(context))
    tell(run.problems)
    write(catalogue.packs(run.linter()))


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Lower-case words joined by hyphens, such as acme.")],
) -> None:
    """Make an installable pack, with one rule and a passing test."""
    from mom_cli.scaffold import new_pack

    installed = Run(Options(isolated=True)).linter().known_packs
    if any(pack.name == name for pack in installed):
        raise MomError(
            f"there is a pack named '{name}' already; "
            f"to extend it, write .sprint/linter-overrides/{name}.toml"
        )
    made = new_pack(name)
    write(
        f"Made {made.folder}/. Next:\n"
        f"  1. Write your rules in {made.rules_file}\n"
        f"  2. mom packs test {made.folder}\n"
        f"  3. pip install -e ./{made.folder}   (where mom is installed)\n"
    )


@app.command()
def test(
    pack: Annotated[
        str, typer.Argument(help="A pack's name, its TOML file, or a folder that holds it.")
    ],
) -> None:
    """Run a pack's examples. Every rule needs a bad and a good one."""
    from mom_core.testing import pack_failures

    has_failed = False
    for found in _find(pack):
        failures = pack_failures(found)
        if failures:
            has_failed = True
            lines = [f"✗ {found.name}: {failure}" for failure in failures]
        else:
            lines = [_success_line(found)]
        write("".join(plain(line) + "\n" for line in lines))
    raise typer.Exit(1 if has_failed else 0)


def _success_line(pack: Pack) -> str:
    rules = (*pack.rules, *pack.signals)
    examples = sum(len(rule.bad) + len(rule.good) for rule in rules)
    return f"✓ {pack.name}: {count(len(rules), 'rule')}, {count(examples, 'example')}"


def _find(name_or_path: str) -> list[Pack]:
    path = Path(name_or_path)
    if path.name in _CONFIGURATION_FILES:
        # The rules of a configuration become a pack that is named after the file.
        own = [pack for pack in Linter.from_config(path).packs if pack.name == path.name]
        if not own:
            raise MomError(f"{name_or_path} holds no rules of its own")
        return own
    if path.suffix == ".toml" or (path / "pack.toml").is_file():
        return [Pack.from_toml(path)]
    files = _pack_files(path)
    if files:
        return [Pack.from_toml(file) for file in files]
    run = Run(Options(packs=[name_or_path]))
    tell(run.problems)
    return [pack for pack in run.linter().known_packs if pack.name == name_or_path]


def _pack_files(folder: Path) -> list[Path]:
    """It looks one folder down too, because a distribution keeps its pack inside its package."""
    files = sorted(folder.glob("*.toml")) + sorted(folder.glob("[!.]*/*.toml"))
    return [file for file in files if file.name not in _NEVER_PACKS]
