"""Finds the files to read in a folder and the folders inside it."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mom_core._base.errors import MomError, describe
from mom_core._model.report import Messages
from mom_core._readers.choice import by_suffix
from mom_core._readers.model import BUILT_IN, Reader, Source
from mom_core._workspace.gitignore import GitIgnore, gitignore_in, gitignores_above
from mom_core._workspace.globs import Globs
from mom_core._workspace.passed_over import mention_in_lint, mention_in_review

_NUMBER = re.compile("[0-9]+")
_NUMBER_WIDTH = 20
_HIDDEN_PREFIXES = (".", "~$")
"""`~$` starts the name of the lock file that Microsoft Office keeps beside an open document."""


class Filters(NamedTuple):
    """The globs that hold in a folder."""

    includes: list[Globs]
    excludes: list[Globs]


class Walk:
    """Walks a folder in the order of its names, with 2 before 10."""

    def __init__(
        self,
        readers: Sequence[Reader],
        filters_in: Callable[[str], Filters],
        messages: Messages,
        *,
        is_review: bool,
    ) -> None:
        self._is_review = is_review
        self._readers = readers
        self._filters_in = filters_in
        self._messages = messages
        self._visited: set[str] = set()

    def files(self, folder: str) -> Iterator[str]:
        # A folder that was named is wanted, so a `.gitignore` that ignores it does not count.
        gitignores = [
            gitignore
            for gitignore in gitignores_above(Path(folder))
            if not gitignore.verdict(folder, is_folder=True)
        ]
        return self._walk(folder, gitignores)

    def _walk(self, folder: str, gitignores: list[GitIgnore]) -> Iterator[str]:
        if not self._is_first_visit(folder):
            return
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: _sort_key(entry.name))
            filters = self._filters_in(folder)
        except OSError as error:
            self._messages.problem(folder, describe(error))
            return
        except MomError as error:
            # The fault is in a configuration, and the message already names that file.
            self._messages.problem(None, describe(error))
            return
        if own_gitignore := gitignore_in(Path(folder)):
            gitignores = [*gitignores, own_gitignore]
        yield from self._files_among(entries, gitignores, filters)

    def _is_first_visit(self, folder: str) -> bool:
        """A link may lead back to a folder that the walk has already been through."""
        real_path = os.path.realpath(folder)
        if real_path in self._visited:
            return False
        self._visited.add(real_path)
        return True

    def _files_among(
        self, entries: Sequence[os.DirEntry[str]], gitignores: list[GitIgnore], filters: Filters
    ) -> Iterator[str]:
        taken = []
        passed_over = []
        for entry in entries:
            if entry.name.startswith(_HIDDEN_PREFIXES):
                continue
            path = entry.path.removeprefix(f".{os.sep}")
            is_folder = os.path.isdir(path)
            if _matches(gitignores, path, is_folder) or _matches(filters.excludes, path, is_folder):
                continue
            if is_folder and not _holds_installed_packages(path):
                yield from self._walk(path, gitignores)
            elif os.path.isfile(path):
                try:
                    is_wanted = self._is_wanted(path, filters)
                except MomError as error:
                    self._messages.doubt(path, f"passed over: {error}")
                    continue
                if is_wanted:
                    taken.append(path)
                    yield path
                else:
                    passed_over.append(path)
        if self._is_review:
            mention_in_review(passed_over, taken, self._readers, self._messages)
        else:
            mention_in_lint(passed_over, self._readers, self._messages)

    def _is_wanted(self, path: str, filters: Filters) -> bool:
        """This raises if it has to look inside a file to tell, and cannot."""
        reader = by_suffix(path, self._readers)
        if reader and reader.in_folders:
            return True
        if _matches(filters.includes, path, is_folder=False):
            return True
        is_json = reader is not None and reader.name == "json" and reader.source == BUILT_IN
        return self._is_review and is_json and _holds_speech(path)


def _holds_speech(path: str) -> bool:
    """Most JSON in a folder is settings or a report, so only its content shows a call."""
    from mom_core._readers.data.json import holds_speech

    return holds_speech(Source.of(path))


def _sort_key(name: str) -> tuple[str, str]:
    """Numbers of one width sort by their value. The name itself settles "01" against "1"."""
    padded = _NUMBER.sub(lambda number: number[0].zfill(_NUMBER_WIDTH), name)
    return padded, name


def _holds_installed_packages(folder: str) -> bool:
    if os.path.basename(folder) == "node_modules":
        return True
    return os.path.exists(os.path.join(folder, "pyvenv.cfg"))


def is_excluded(excludes: list[Globs], path: str) -> bool:
    return _matches(excludes, path, os.path.isdir(path))


def _matches(pattern_lists: Sequence[Globs | GitIgnore], path: str, is_folder: bool) -> bool:
    """The last list that has a verdict decides, as with nested `.gitignore` files."""
    for patterns in reversed(pattern_lists):
        verdict = patterns.verdict(path, is_folder=is_folder)
        if verdict is not None:
            return verdict
    return False
