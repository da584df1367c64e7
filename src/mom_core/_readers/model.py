"""What a reader is, and what it is given."""

import os
import sys
from collections.abc import Callable, Iterable

import attrs
from attrs.validators import instance_of, is_callable

from mom_core._base.errors import MomError
from mom_core._base.files import decode, read_bytes
from mom_core._model.blocks import Block

STDIN = "-"
BUILT_IN = "mom-core"
"""The `Reader.source` of the readers that do not come from a plugin."""


def shown_path(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


@attrs.define
class Source:
    """A file as a reader gets it."""

    path: str
    data: bytes
    notices: list[str] = attrs.field(factory=list)
    unread: list[str] = attrs.field(factory=list)
    """One line for each part that may hold questions and could not be read.

    A file with any such part is never called clean.
    """

    @classmethod
    def of(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a file, or standard input for `-`, within the size limit."""
        if path == STDIN:
            if sys.stdin is None:
                raise MomError("standard input is closed")
            return cls(shown_path(path), read_bytes(sys.stdin.buffer))
        if _is_text_in_place_of_a_name(os.fspath(path)):
            raise MomError(
                "no such file; this takes a file's name, and text goes in a file or through a pipe"
            )
        return cls(shown_path(path), read_bytes(path))

    def text(self) -> str:
        """The decoded text, with LF line ends."""
        text, notice, _ = decode(self.data)
        if notice and notice not in self.notices:
            self.notices.append(notice)
        return text


def _is_text_in_place_of_a_name(name: str) -> bool:
    """Whether somebody has passed a question, or some JSON, where a file's name belongs."""
    return name.endswith(("?", "}")) and not os.path.exists(name)


def _normalised_suffixes(suffixes: str | Iterable[str]) -> tuple[str, ...]:
    """A plugin may give one suffix or several, in either case, with or without the dot."""
    if isinstance(suffixes, str):
        suffixes = [suffixes]
    return tuple("." + suffix.lower().lstrip(".") for suffix in suffixes)


@attrs.frozen
class Reader:
    """Turns one file format into blocks. `read` raises MomError for a file that it cannot read."""

    name: str = attrs.field(validator=instance_of(str))
    suffixes: tuple[str, ...] = attrs.field(converter=_normalised_suffixes)
    read: Callable[[Source], Iterable[Block]] = attrs.field(validator=is_callable())
    in_folders: bool = True
    """Whether a walk through a folder picks these files up without `--include`."""
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""
    kind: str | None = attrs.field(default=None, kw_only=True)
    """If set, it serves only the runs that have this `Options.kind`."""
