"""What holds for a file because of where it is: the configuration, local packs and keeps."""

import os
from pathlib import Path
from typing import NamedTuple

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.plugins import Plugins
from mom_core._model.options import Options
from mom_core._workspace.config import Config, at_key, config_in, read_config
from mom_core._workspace.globs import Globs
from mom_core._workspace.keep_file import NAME, read_keeps
from mom_core._workspace.project_rules import local_packs, rule_set


class Root(NamedTuple):
    """A project's folder and its configuration file."""

    folder: Path | None = None
    config: Path | None = None


class Project:
    """The settings for the files under one root. A `given` pipeline replaces all configuration."""

    def __init__(
        self, root: Root, flags: Options, plugins: Plugins, given: Pipeline | None = None
    ) -> None:
        self.folder = root.folder
        config = read_config(root.config) if root.config else Config()
        if given:
            self.pipeline = attrs.evolve(given, fail_on=flags.fail_on or given.fail_on)
        else:
            self.pipeline = self._configured_pipeline(config, flags, plugins)
        with at_key(root.config, "include"):
            self.includes = self._globs(config.options.include)
        with at_key(root.config, "exclude"):
            self.excludes = self._globs(config.options.exclude)

    def relative(self, path: str) -> str:
        """The path from the project's folder, as mom-keep.toml writes it."""
        return Path(os.path.relpath(path, self.folder or ".")).as_posix()

    def _configured_pipeline(self, config: Config, flags: Options, plugins: Plugins) -> Pipeline:
        packs = list(plugins.packs)
        if self.folder:
            packs += local_packs(self.folder)
        rules = rule_set(config, flags, packs, plugins)
        keeps = read_keeps(self.folder / NAME) if self.folder else None
        fail_on = flags.fail_on or config.options.fail_on or "warning"
        return Pipeline(rules, keeps, fail_on)

    def _globs(self, patterns: tuple[str, ...]) -> list[Globs]:
        if patterns and self.folder:
            return [Globs(patterns, self.folder)]
        return []


class Projects:
    """Finds the project of each path. No folder is looked at twice, nor a configuration read."""

    def __init__(self, flags: Options, plugins: Plugins, given: Pipeline | None = None) -> None:
        self._flags = flags
        self._plugins = plugins
        self._given = given
        self._root_for_all = _root_for_all(flags, given)
        self._roots: dict[str, Root] = {}
        self._projects: dict[Root, Project | MomError] = {}

    def of(self, path: str) -> Project:
        root = self._root_of(path)
        if root not in self._projects:
            try:
                self._projects[root] = Project(root, self._flags, self._plugins, self._given)
            except MomError as error:
                self._projects[root] = error
        project = self._projects[root]
        if isinstance(project, MomError):
            raise MomError(str(project))
        return project

    def found(self) -> list[Project]:
        """The projects that have been asked for so far, apart from the broken ones."""
        return [project for project in self._projects.values() if isinstance(project, Project)]

    def _root_of(self, path: str) -> Root:
        if self._root_for_all is not None:
            return self._root_for_all
        folder = path if os.path.isdir(path) else os.path.dirname(path)
        root = self._nearest_root(os.path.abspath(folder))
        # A file outside any project takes its keeps and local packs from the working folder.
        return root if root.folder else Root(Path())

    def _nearest_root(self, folder: str) -> Root:
        if folder not in self._roots:
            self._roots[folder] = self._search_upwards(folder)
        return self._roots[folder]

    def _search_upwards(self, folder: str) -> Root:
        """The nearest folder with a configuration, or else the nearest top of a repository."""
        here = Path(_shorter_spelling(folder))
        if config := config_in(here):
            return Root(here, config)
        parent = os.path.dirname(folder)
        outer = Root() if parent == folder else self._nearest_root(parent)
        if not outer.config and (here / ".git").exists():
            return Root(here)
        return outer


def _root_for_all(flags: Options, given: Pipeline | None) -> Root | None:
    """The root that every path gets, or None if each path's own is to be searched for."""
    if given:
        return Root()
    if flags.config:
        config = Path(flags.config)
        return Root(config.parent, config)
    if flags.isolated:
        return Root()
    return None


def _shorter_spelling(folder: str) -> str:
    """The relative path or the absolute one, whichever is shorter to read in a message."""
    # On Windows, no relative path leads to another drive.
    if os.name != "posix":
        return folder
    return min(os.path.relpath(folder), folder, key=len)
