"""What holds for a file because of where it is: the configuration, the local packs and mom-keep.toml."""

import os
from pathlib import Path
from typing import NamedTuple

import attrs

from mom_core._base.errors import MomError, located
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.plugins import Plugins
from mom_core._engine.rule_set import Choice, RuleSet
from mom_core._engine.selection import Selectors, choose
from mom_core._model.options import Options
from mom_core._rules.pack import Pack
from mom_core._rules.pack_file import fields_in_file
from mom_core._workspace.config import Config, at_key, config_in, read_config
from mom_core._workspace.keep_file import NAME, read_keeps
from mom_core._workspace.walk import Globs


class Root(NamedTuple):
    """A project's folder and its configuration file."""

    folder: Path | None = None
    config: Path | None = None


class Project:
    """`given` takes the place of all configuration."""

    def __init__(
        self, root: Root, flags: Options, plugins: Plugins, given: Pipeline | None = None
    ) -> None:
        self.folder = folder = root.folder
        config = read_config(root.config) if root.config else Config()
        if given:
            self.pipeline = attrs.evolve(given, fail_on=flags.fail_on or given.fail_on)
        else:
            rules = _rule_set(config, flags, [*plugins.packs, *_local_packs(folder)], plugins)
            fail_on = flags.fail_on or config.options.fail_on or "warning"
            self.pipeline = Pipeline(rules, read_keeps(folder / NAME) if folder else None, fail_on)
        with at_key(root.config, "include"):
            self.includes = (
                [Globs(config.options.include, folder)] if config.options.include and folder else []
            )
        with at_key(root.config, "exclude"):
            self.excludes = (
                [Globs(config.options.exclude, folder)] if config.options.exclude and folder else []
            )

    def relative(self, path: str) -> str:
        return Path(os.path.relpath(path, self.folder or ".")).as_posix()


class Projects:
    """Finds the project of each path. It looks at a folder, and reads a configuration, only once."""

    def __init__(self, flags: Options, plugins: Plugins, given: Pipeline | None = None) -> None:
        self._arguments = flags, plugins, given
        self._fixed = Root() if flags.isolated or given else None
        if flags.config and not given:
            self._fixed = Root(Path(flags.config).parent, Path(flags.config))
        self._roots: dict[str, Root] = {}
        self._projects: dict[Root, Project | MomError] = {}

    def of(self, path: str) -> Project:
        root = self._fixed or self._root_above(
            os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path))
        )
        root = root if root.folder or self._fixed else Root(Path())
        if root not in self._projects:
            try:
                self._projects[root] = Project(root, *self._arguments)
            except MomError as error:
                self._projects[root] = error
        if isinstance(found := self._projects[root], MomError):
            raise MomError(str(found))
        return found

    def found(self) -> list[Project]:
        return [each for each in self._projects.values() if isinstance(each, Project)]

    def _root_above(self, folder: str) -> Root:
        if folder not in self._roots:
            here, parent = Path(_near(folder)), os.path.dirname(folder)
            if config := config_in(here):
                self._roots[folder] = Root(here, config)
            else:
                outer = self._root_above(parent) if parent != folder else Root()
                self._roots[folder] = (
                    Root(here) if not outer.config and (here / ".git").exists() else outer
                )
        return self._roots[folder]


def _near(folder: str) -> str:
    """The shorter way to write a path, for messages."""
    return min(os.path.relpath(folder), folder, key=len) if os.name == "posix" else folder


def _local_packs(root: Path | None) -> list[Pack]:
    packs = []
    for path in sorted(root.glob(".sprint/linter-overrides/[!.]*.toml")) if root else []:
        fields = fields_in_file(path)
        fields.setdefault("default", False)
        with located(path):
            packs.append(pack := Pack(**fields))
            if pack.name != path.stem:
                raise MomError(
                    f"a local pack is named by its file, so remove name = '{pack.name}' or rename the file"
                )
    return packs


def _rule_set(config: Config, flags: Options, available: list[Pack], plugins: Plugins) -> RuleSet:
    own, written = [config.pack] if config.pack else [], config.options
    selectors = Selectors([*available, *own], plugins.checks)
    for key, names in (("packs", written.packs), ("no-packs", written.no_packs)):
        with at_key(config.path, key):
            choose(available, names, ())
    for key, names in (("select", written.select), ("ignore", written.ignore)):
        with at_key(config.path, key):
            selectors.resolve(names)
    off = [*(name for name in written.no_packs if name not in flags.packs), *flags.no_packs]
    chosen = choose(available, [*written.packs, *flags.packs], off)
    # --select starts afresh, as it does in Ruff. --ignore adds.
    ignore = flags.ignore if flags.select else [*written.ignore, *flags.ignore]
    if not (flags.advice or flags.select or written.select):
        ignore = [*ignore, *(each.name for each in plugins.checks if each.severity == "advice")]
    return RuleSet(
        Choice(
            [*chosen, *own],
            [*available, *own],
            plugins.checks,
            flags.select or written.select,
            ignore,
        )
    )
