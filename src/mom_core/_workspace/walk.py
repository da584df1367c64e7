"""Finds the files to read in a folder and the folders inside it."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mom_core._base.errors import MomError, describe
from mom_core._model.report import Messages
from mom_core._readers.choice import DOCUMENTS, advice, by_suffix
from mom_core._readers.model import Reader
from mom_core._workspace.gitignore import GitIgnore, gitignore_in, gitignores_above
from mom_core._workspace.globs import Globs

_READABLE_AS_TEXT = (".rst", ".adoc", ".org")
_HIDDEN_PREFIXES = (".", "~$")
"""`~$` starts the name of the lock file that Microsoft Office keeps beside an open document."""


class Filters(NamedTuple):
    """The globs that hold in a folder."""

    includes: list[Globs]
    excludes: list[Globs]


class Walk:
    """Walks a folder in sorted order."""

    def __init__(
        self, readers: Sequence[Reader], filters_in: Callable[[str], Filters], messages: Messages
    ) -> None:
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
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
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
        web_pages = []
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
                reader = by_suffix(path, self._readers)
                is_read_by_default = reader is not None and reader.in_folders
                if is_read_by_default or _matches(filters.includes, path, is_folder=False):
                    yield path
                elif reader is None:
                    self._mention_if_document(path)
                elif reader.name == "html":
                    web_pages.append(path)
        self._mention_web_pages(web_pages)

    def _mention_if_document(self, path: str) -> None:
        """A document that no reader takes may still hold questions, so the user is warned."""
        if path.lower().endswith((*DOCUMENTS, *_READABLE_AS_TEXT)):
            what_to_do = advice(path) or "name it to have it read as text"
            self._messages.doubt(path, f"passed over: {what_to_do}")

    def _mention_web_pages(self, pages: Sequence[str]) -> None:
        """A folder gets one mere notice, as most pages are a web site's or mom's own reports."""
        if not pages:
            return
        first, *others = pages
        beside_it = f", with {len(others)} more beside it" if others else ""
        pattern = f"*{Path(first).suffix}"
        self._messages.notice(
            first, f"passed over{beside_it}: HTML in a folder needs --include '{pattern}'"
        )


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
