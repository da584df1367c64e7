"""The patterns of `include` and `exclude`, which are written as in a `.gitignore`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from mom_core._base.errors import MomError
from mom_core._workspace.gitignore import Pattern, matcher_for, patterns_in, relative_path

ANY_NAME = "_"
"""A made-up file name, with which to ask about whatever may be in a folder."""

_CATCH_ALLS = ("*", "**", "**/*", "/**/*")
_ESCAPED_CHARACTER = r"\\[^/]"
_BRACKETS = r"\[[!^]?([^\]/]+)\]"


class Globs:
    """A list of patterns, relative to a folder.

    These are also asked about files that no walk led to. So, unlike in `GitIgnore`, a pattern
    that matches a folder covers all that is inside it.
    """

    def __init__(self, patterns: Sequence[str], base: Path) -> None:
        self._base = os.path.abspath(base)
        lines = [pattern.removeprefix("./") for pattern in patterns]
        for line in lines:
            _refuse_mistakes(line)
        self._last_first = [_Glob(pattern) for pattern in reversed(patterns_in(lines))]

    def verdict(self, path: str, *, is_folder: bool = False) -> bool | None:
        """True for a match, False for a `!` match, and None for neither.

        The last pattern that matches decides, but any for the file itself outranks those for
        its folders.
        """
        relative = relative_path(path, self._base)
        if relative == ".":
            return None
        file = _with_parents_named(relative)
        if is_folder:
            file += f"/{ANY_NAME}"
        for glob in self._last_first:
            # The name in a folder is made up, so it counts only for a pattern that takes any name.
            if is_folder and not glob.takes_everything:
                continue
            if not glob.pattern.only_folders and glob.matches_file(file):
                return not glob.pattern.is_negated
        for glob in self._last_first:
            if glob.matches_folder_of(file):
                return not glob.pattern.is_negated
        return None


class _Glob:
    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.takes_everything = pattern.body in _CATCH_ALLS or pattern.body.endswith("/**")
        glob = _with_parents_named(pattern.glob)
        self.matches_file = matcher_for(glob)
        self.matches_folder_of = matcher_for(f"{glob}/**/*")


def _with_parents_named(path: str) -> str:
    """Gives `..` an ordinary name, since no wildcard matches it and `*.md` must match `../a.md`."""
    if ".." not in path:
        return path
    return "/".join("<parent>" if part == ".." else part for part in path.split("/"))


def _refuse_mistakes(line: str) -> None:
    """Git passes over these in silence, but someone who has just typed one wants to be told."""
    if line.startswith("#"):
        return
    unescaped = re.sub(_ESCAPED_CHARACTER, "_", line)
    if line.rstrip() == "!" or "\\" in unescaped:
        raise MomError(f"not a valid glob: Invalid git pattern: {line!r}")
    for characters in re.findall(_BRACKETS, unescaped):
        for first, last in re.findall("(.)-(.)", characters):
            if first > last:
                raise MomError(f"not a valid glob: bad character range {first}-{last}")
