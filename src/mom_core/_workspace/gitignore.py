"""What one `.gitignore` says of a path. The walk asks at each level, as git does, so no pattern covers children."""

import os
import re
from pathlib import Path


class GitIgnore:
    def __init__(self, lines: list[str], base: Path) -> None:
        from wcmatch import glob

        self._base = os.path.abspath(base)
        self._rules = []
        for line in lines:
            pattern = re.sub(r"(?<!\\) +$", "", line).removeprefix("!")
            body = pattern.removesuffix("/")
            # Git matches nothing with a bracket that is never closed.
            if not body or line.startswith("#") or re.search(r"(?<!\\)\[[^\]]*$", body):
                continue
            body = body.removeprefix("/") if "/" in body else f"**/{body}"
            # In a range that runs backwards, git still matches the first character.
            body = re.sub(
                r"\[([!^]?)(.)-(.)\]", lambda e: e[0] if e[2] <= e[3] else f"[{e[1]}{e[2]}]", body
            )
            matcher = glob.compile(
                re.sub(r"/\*\*$", "/**/*", body),
                flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX,
            )
            self._rules.append((matcher, pattern.endswith("/"), not line.startswith("!")))

    def verdict(self, path: str, *, is_folder: bool = False) -> bool | None:
        """True if it is ignored, False if a `!` brings it back, and None if nothing is said."""
        relative = os.path.relpath(path, self._base).replace(os.sep, "/")
        return next(
            (
                ignores
                for matcher, folders_only, ignores in reversed(self._rules)
                if (is_folder or not folders_only) and matcher.match(relative)
            ),
            None,
        )


def gitignore_in(folder: Path) -> list[GitIgnore]:
    try:
        lines = (
            (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace").splitlines()
        )
    except OSError:
        return []
    return [GitIgnore(lines, folder)]
