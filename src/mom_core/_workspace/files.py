"""Which files a run reads: those that were named, and what the walk finds in the folders that were."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from mom_core._base.errors import MomError
from mom_core._model.options import Options
from mom_core._model.report import Messages
from mom_core._readers.model import STDIN, Reader
from mom_core._workspace.project import Projects
from mom_core._workspace.walk import Globs, Walk, is_excluded


@attrs.frozen
class FileFinder:
    projects: Projects
    options: Options
    readers: Sequence[Reader]
    messages: Messages
    despite_excludes: bool = False
    """A folder that is named is read even if the configuration excludes it, as calls are from linting."""

    def files(self, paths: Iterable[str]) -> list[str]:
        """Each file once, however many ways it was named."""
        return list(
            {os.path.abspath(file): file for path in paths for file in self._under(path)}.values()
        )

    def _under(self, path: str) -> Iterator[str]:
        is_folder = path != STDIN and os.path.isdir(path)
        try:
            subject = is_folder or (self.options.force_exclude and path != STDIN)
            excluded = subject and is_excluded(self._globs(path, path, bases=[Path()])[1], path)
        except MomError as error:
            self.messages.problem(None, error)
            return
        if excluded and not self.options.force_exclude:
            self.messages.notice(
                path, "passed over: an exclude covers this folder; name its files to lint them"
            )
        elif not excluded:
            yield from (
                Walk(self.readers, partial(self._globs, path), self.messages).files(path)
                if is_folder
                else [path]
            )

    def _globs(
        self, top: str, path: str, bases: Sequence[Path] = ()
    ) -> tuple[list[Globs], list[Globs]]:
        """The includes and the excludes. A flag's glob is relative to here, or to the folder that was named."""
        project, bases = self.projects.of(path), bases or [Path(), Path(top)]
        include, exclude = self.options.include, self.options.exclude
        configured = (
            [] if self.despite_excludes and _covers(project.excludes, top) else project.excludes
        )
        return (
            [*project.includes, *(Globs(include, base) for base in bases if include)],
            [*configured, *(Globs(exclude, base) for base in bases if exclude)],
        )


def _covers(excludes: list[Globs], folder: str) -> bool:
    """Whether they exclude the folder, or all that could be in it, as `calls/*` does."""
    return os.path.isdir(folder) and (
        is_excluded(excludes, folder) or is_excluded(excludes, os.path.join(folder, "_"))
    )
