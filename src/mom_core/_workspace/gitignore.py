"""The patterns that `.gitignore` files hold, and what one such file says of a path."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

Matcher = Callable[[str], bool]

_TRAILING_SPACES = r"(?<!\\) +$"
_UNCLOSED_BRACKET = r"(?<!\\)\[[^\]]*$"
_RANGE = r"\[(?P<negation>[!^]?)(?P<first>.)-(?P<last>.)\]"


class Pattern(NamedTuple):
    """One line of a `.gitignore`, taken apart."""

    body: str
    """The line without its opening `!` and its closing `/`."""
    is_negated: bool
    only_folders: bool

    @property
    def glob(self) -> str:
        """A plain glob for the same paths, relative to the folder that the pattern belongs to."""
        # A pattern without a slash matches at any depth.
        glob = self.body.removeprefix("/") if "/" in self.body else f"**/{self.body}"
        # For git, `a/**` is what is inside `a`, and not `a` itself.
        if glob.endswith("/**"):
            glob += "/*"
        return re.sub(_RANGE, _range_as_git_reads_it, glob)


def _range_as_git_reads_it(match: re.Match[str]) -> str:
    """In a range that runs backwards, such as `[z-a]`, git still matches the first character."""
    if match["first"] <= match["last"]:
        return match[0]
    return f"[{match['negation']}{match['first']}]"


def patterns_in(lines: Iterable[str]) -> list[Pattern]:
    """Leaves out blank lines and comments, and an unclosed `[`, with which git matches nothing."""
    patterns = []
    for line in lines:
        trimmed = re.sub(_TRAILING_SPACES, "", line)
        body = trimmed.removeprefix("!").removesuffix("/")
        if not body or line.startswith("#") or re.search(_UNCLOSED_BRACKET, body):
            continue
        patterns.append(
            Pattern(body, is_negated=line.startswith("!"), only_folders=trimmed.endswith("/"))
        )
    return patterns


def matcher_for(glob: str) -> Matcher:
    import wcmatch.glob

    flags = wcmatch.glob.GLOBSTAR | wcmatch.glob.DOTGLOB | wcmatch.glob.FORCEUNIX
    return wcmatch.glob.compile(glob, flags=flags).match


def relative_path(path: str, base: str) -> str:
    """Patterns are written with forward slashes on every system, so this is too."""
    return os.path.relpath(path, base).replace(os.sep, "/")


class GitIgnore:
    """One `.gitignore` file.

    A pattern that matches a folder says nothing here of what is inside it. The walk asks about
    each folder before it goes in, as git does.
    """

    def __init__(self, lines: Iterable[str], base: Path) -> None:
        self._base = os.path.abspath(base)
        self._matchers = [(pattern, matcher_for(pattern.glob)) for pattern in patterns_in(lines)]

    def verdict(self, path: str, *, is_folder: bool = False) -> bool | None:
        """True if it is ignored, False if a `!` brings it back, and None if nothing is said."""
        relative = relative_path(path, self._base)
        for pattern, matches in reversed(self._matchers):
            if pattern.only_folders and not is_folder:
                continue
            if matches(relative):
                return not pattern.is_negated
        return None


def gitignore_in(folder: Path) -> GitIgnore | None:
    try:
        text = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    return GitIgnore(text.splitlines(), folder)


def gitignores_above(folder: Path) -> list[GitIgnore]:
    """Those from the top of the folder's repository down to its parent. Outside one, none."""
    if (folder / ".git").exists():
        return []
    parents = []
    for parent in folder.resolve().parents:
        parents.append(parent)
        if (parent / ".git").exists():
            gitignores = map(gitignore_in, reversed(parents))
            return [gitignore for gitignore in gitignores if gitignore]
    return []
