"""What holds for a file because of where it is: the configuration, the local packs and mom-keep.toml."""

import os
from pathlib import Path

from mom_core._config import Config, at_key, config_in, read_config
from mom_core._errors import MomError
from mom_core._keeps.file import NAME, KeepFile
from mom_core._linter import Linter, Recipe, assemble
from mom_core._options import Options
from mom_core._packs.model import Pack
from mom_core._packs.selection import Selectors, choose
from mom_core._packs.toml import read_pack
from mom_core._plugins import Plugins
from mom_core._walk import Globs

Home = tuple[Path | None, Path | None]
"""A project's folder and its configuration file."""


class Homes:
    """Finds the project of each folder, looking at a folder only once."""

    def __init__(self, options: Options) -> None:
        self._fixed: Home | None = (None, None) if options.isolated else None
        if options.config:
            self._fixed = Path(options.config).parent, Path(options.config)
        self._seen: dict[str, Home] = {}

    def of(self, folder: str) -> Home:
        root, config = self._fixed or self._above(os.path.abspath(folder))
        return (root, config) if root or self._fixed else (Path(), None)

    def _above(self, folder: str) -> Home:
        if folder not in self._seen:
            here, parent = Path(_near(folder)), os.path.dirname(folder)
            if config := config_in(here):
                self._seen[folder] = here, config
            else:
                outer = self._above(parent) if parent != folder else (None, None)
                self._seen[folder] = (here, None) if not outer[1] and (here / ".git").exists() else outer
        return self._seen[folder]


def _near(folder: str) -> str:
    """The shorter way to write a path, for messages."""
    return min(os.path.relpath(folder), folder, key=len) if os.name == "posix" else folder


class Project:
    def __init__(self, home: Home, flags: Options, plugins: Plugins, linter: Linter | None = None) -> None:
        self.root, config_path = home
        config = read_config(config_path) if config_path else Config()
        self.linter = linter or _linter(config, flags, [*plugins.packs, *_local_packs(self.root)])
        self.selectors = Selectors(rule for pack in (*plugins.packs, *self.linter.known_packs) for rule in pack.rules)
        self.fail_on = flags.fail_on or config.options.fail_on or "warning"
        self.keeps = KeepFile(self.root / NAME) if self.root else None
        with at_key(config_path, "include"):
            self.includes = [Globs(config.options.include, self.root)] if config.options.include and self.root else []
        with at_key(config_path, "exclude"):
            self.excludes = [Globs(config.options.exclude, self.root)] if config.options.exclude and self.root else []

    def relative(self, path: str) -> str:
        return Path(os.path.relpath(path, self.root or ".")).as_posix()


def _local_packs(root: Path | None) -> list[Pack]:
    paths = sorted(root.glob(".sprint/linter-overrides/[!.]*.toml")) if root else []
    packs = [read_pack(path, default=False) for path in paths]
    for path, pack in zip(paths, packs, strict=True):
        if pack.name != path.stem:
            raise MomError(
                f"{path}: a local pack is named by its file, so remove name = '{pack.name}' or rename the file"
            )
    return packs


def _linter(config: Config, flags: Options, available: list[Pack]) -> Linter:
    own, written = [config.pack] if config.pack else [], config.options
    selectors = Selectors(rule for pack in (*available, *own) for rule in pack.rules)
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
    return assemble(Recipe([*chosen, *own], [*available, *own], flags.select or written.select, ignore))
