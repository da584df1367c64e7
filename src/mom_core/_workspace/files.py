"""Which files a run reads: those that were named, and those in the folders that were named."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from mom_core._base.errors import MomError
from mom_core._model.document import Reading
from mom_core._model.options import Options
from mom_core._model.report import Messages
from mom_core._readers.model import STDIN, Reader
from mom_core._readers.reading import open_source
from mom_core._workspace.globs import ANY_NAME, Globs
from mom_core._workspace.project import Projects
from mom_core._workspace.walk import Filters, Walk, is_excluded


@attrs.frozen
class FileFinder:
    projects: Projects
    options: Options
    readers: Sequence[Reader]
    messages: Messages
    is_review: bool = False
    """A review looks for calls, and so takes in more of a folder than linting does."""

    def files(self, paths: Iterable[str]) -> list[str]:
        """Each file once, however many ways it was named."""
        by_absolute_path: dict[str, str] = {}
        for path in paths:
            for file in self._files_at(path):
                by_absolute_path[os.path.abspath(file)] = file
        return list(by_absolute_path.values())

    def _files_at(self, path: str) -> Iterator[str]:
        if path == STDIN:
            yield path
        elif os.path.isdir(path):
            if self._passes_excludes(path):
                filters_in = partial(self._filters_in_walk, path)
                walk = Walk(self.readers, filters_in, self.messages, is_review=self.is_review)
                found = list(walk.files(path))
                yield from self._without_repeated_calls(found) if self.is_review else found
        elif not self.options.force_exclude or self._passes_excludes(path):
            yield path

    def _without_repeated_calls(self, found: list[str]) -> list[str]:
        """Whisper, for one, saves a call in five formats at once."""
        from mom_core._workspace.same_call import repeats_among

        repeats = repeats_among(found, self._read)
        for repeat, better in repeats.items():
            self.messages.leave_out(repeat, f"it says the same as {better}")
        return [path for path in found if path not in repeats]

    def _read(self, path: str) -> Reading:
        source = open_source(path, self.readers, self.options.as_format)
        return self.projects.of(path).pipeline.read(source, self.readers, self.options)

    def _passes_excludes(self, named: str) -> bool:
        """Whether a named path is to be read. If not, this tells the user why."""
        try:
            filters = self._filters(named, named, flag_bases=[Path()])
        except MomError as error:
            self.messages.problem(None, error)
            return False
        if not is_excluded(filters.excludes, named):
            return True
        # With --force-exclude, the user expects named paths to be dropped.
        if not self.options.force_exclude:
            self.messages.notice(
                named, "passed over: an exclude covers this folder; name its files to lint them"
            )
        return False

    def _filters_in_walk(self, named: str, folder: str) -> Filters:
        """A flag's glob may be relative to the working folder, or to the folder that was named."""
        return self._filters(named, folder, flag_bases=[Path(), Path(named)])

    def _filters(self, named: str, path: str, flag_bases: Sequence[Path]) -> Filters:
        """Those of the configuration and then those of the flags, for a path under `named`."""
        project = self.projects.of(path)
        configured_excludes = project.excludes
        # A folder of calls is often excluded from linting, and a review that names it wants it.
        if self.is_review and _excludes_whole_folder(configured_excludes, named):
            configured_excludes = []
        return Filters(
            includes=project.includes + _flag_globs(self.options.include, flag_bases),
            excludes=configured_excludes + _flag_globs(self.options.exclude, flag_bases),
        )


def _flag_globs(patterns: Sequence[str], bases: Sequence[Path]) -> list[Globs]:
    if not patterns:
        return []
    return [Globs(patterns, base) for base in bases]


def _excludes_whole_folder(excludes: list[Globs], folder: str) -> bool:
    """Whether they exclude the folder, or all that could be in it, as `calls/*` does."""
    if not os.path.isdir(folder):
        return False
    return is_excluded(excludes, folder) or is_excluded(excludes, os.path.join(folder, ANY_NAME))
