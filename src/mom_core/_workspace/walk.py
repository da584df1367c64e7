"""From the paths on the command line to the files to read."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from mom_core._base.errors import MomError, describe
from mom_core._model.report import Messages
from mom_core._readers.choice import DOCUMENTS, advice, by_suffix
from mom_core._readers.model import Reader
from mom_core._workspace.gitignore import GitIgnore, gitignore_in

_PLAIN_ENOUGH = (".rst", ".adoc", ".org")


class Globs:
    """Patterns as `.gitignore` writes them, relative to a folder. Unlike in `GitIgnore`, they cover children too."""

    def __init__(self, patterns: Sequence[str], base: Path) -> None:
        import pathspec

        self._base = os.path.abspath(base)
        try:
            self._spec = pathspec.GitIgnoreSpec.from_lines(
                [pattern.removeprefix("./") for pattern in patterns]
            )
        except (ValueError, re.error) as error:
            raise MomError(f"not a valid glob: {error}") from None

    def verdict(self, path: str, *, is_folder: bool = False) -> bool | None:
        """True for a match, False for a `!` match, and None for neither."""
        relative = os.path.relpath(path, self._base).replace(os.sep, "/")
        return self._spec.check_file(relative + "/" * is_folder).include


class Walk:
    """Walks a folder in sorted order. `globs` gives the includes and the excludes that hold in a folder."""

    def __init__(
        self,
        readers: Sequence[Reader],
        globs: Callable[[str], tuple[list[Globs], list[Globs]]],
        messages: Messages,
    ) -> None:
        self._readers = readers
        self._globs = globs
        self._messages = messages
        self._seen: set[str] = set()

    def files(self, folder: str) -> Iterator[str]:
        above = list(Path(folder).resolve().parents)
        inside_git = (
            []
            if Path(folder, ".git").exists()
            else [at for at, each in enumerate(above) if (each / ".git").exists()]
        )
        ignores = [
            globs
            for each in reversed(above[: inside_git[0] + 1] if inside_git else [])
            for globs in gitignore_in(each)
        ]
        # A folder that was named is wanted, even if it is ignored.
        return self._walk(
            folder, [each for each in ignores if not each.verdict(folder, is_folder=True)]
        )

    def _walk(self, folder: str, ignores: list[GitIgnore]) -> Iterator[str]:
        if (real := os.path.realpath(folder)) in self._seen:
            return
        self._seen.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            includes, excludes = self._globs(folder)
        except (OSError, MomError) as error:
            self._messages.problem(folder if isinstance(error, OSError) else None, describe(error))
            return
        ignores = [*ignores, *gitignore_in(Path(folder))]
        pages = []
        for entry in entries:
            path, is_folder = entry.path.removeprefix(f".{os.sep}"), os.path.isdir(entry.path)
            if (
                entry.name.startswith((".", "~$"))
                or _matches(ignores, path, is_folder)
                or _matches(excludes, path, is_folder)
            ):
                continue
            if is_folder:
                if entry.name != "node_modules" and not os.path.exists(
                    os.path.join(path, "pyvenv.cfg")
                ):
                    yield from self._walk(path, ignores)
            elif os.path.isfile(path):
                reader = by_suffix(path, self._readers)
                if (reader and reader.in_folders) or _matches(includes, path, False):
                    yield path
                elif reader and reader.name == "html":
                    pages.append(path)
                elif not reader and path.lower().endswith((*DOCUMENTS, *_PLAIN_ENOUGH)):
                    self._messages.doubt(
                        path, f"passed over: {advice(path) or 'name it to have it read as text'}"
                    )
        if (
            pages
        ):  # No doubt, and one line a folder: most pages are a web site's, or mom's own reports.
            others = f", with {len(pages) - 1} more beside it" * (len(pages) > 1)
            pattern = f"*{Path(pages[0]).suffix}"
            self._messages.notice(
                pages[0], f"passed over{others}: HTML in a folder needs --include '{pattern}'"
            )


def is_excluded(excludes: list[Globs], path: str) -> bool:
    return _matches(excludes, path, os.path.isdir(path))


def _matches(globs: Sequence[Globs | GitIgnore], path: str, is_folder: bool) -> bool:
    """The last that has a verdict decides, as with nested `.gitignore` files."""
    verdicts = (each.verdict(path, is_folder=is_folder) for each in reversed(globs))
    return next((verdict for verdict in verdicts if verdict is not None), False)
