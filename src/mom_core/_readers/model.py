"""What a reader gets and what it gives."""

import os
import sys
from collections.abc import Callable, Iterable

import attrs

from mom_core._base.errors import MomError
from mom_core._base.files import decode, read_bytes
from mom_core._model.blocks import Block

STDIN = "-"


def shown_path(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


@attrs.define
class Source:
    """A file as a reader gets it."""

    path: str
    data: bytes
    notices: list[str] = attrs.field(factory=list)
    unread: list[str] = attrs.field(factory=list)
    """One line for each part that may hold questions and could not be read. The file is then never called clean."""

    @classmethod
    def of(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a file, or standard input for `-`, within the size limit."""
        if path == STDIN and sys.stdin is None:
            raise MomError("standard input is closed")
        if (name := os.fspath(path)).endswith(("?", "}")) and not os.path.exists(name):
            raise MomError(
                "no such file; this takes a file's name, and text goes in a file or through a pipe"
            )
        return cls(shown_path(path), read_bytes(sys.stdin.buffer if path == STDIN else path))

    def text(self) -> str:
        """The decoded text, with LF line ends."""
        text, notice = decode(self.data)
        if notice and notice not in self.notices:
            self.notices.append(notice)
        return text


def _suffixes(value: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(
        "." + each.lower().lstrip(".") for each in ([value] if isinstance(value, str) else value)
    )


@attrs.frozen
class Reader:
    """Turns one file format into blocks. `read` raises MomError for a file that it cannot read."""

    name: str = attrs.field(validator=attrs.validators.instance_of(str))
    suffixes: tuple[str, ...] = attrs.field(converter=_suffixes)
    read: Callable[[Source], Iterable[Block]] = attrs.field(
        validator=attrs.validators.is_callable()
    )
    in_folders: bool = True
    """Whether a walk through a folder picks these files up without `--include`."""
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""
