"""What a reader gets and what it gives."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import attrs

from mom_core._decode import decode, read_bytes
from mom_core._errors import MomError

if TYPE_CHECKING:
    from mom_core._keeps.model import Keep

STDIN = "-"


def shown_path(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


@attrs.frozen
class Location:
    """A place that a person can find again. `label` is what follows the path: `14`, `¶14`, `p2` or `Guide!C4`."""

    label: str
    line: int | None = None
    column: int | None = None
    time: str | None = None
    heading: str | None = None


@attrs.frozen
class Block:
    """One line of a file's text, without its markup."""

    text: str
    location: Location
    role: str = "paragraph"
    """heading, item, paragraph, cell, value, quote, code, comment or speech."""
    speaker: str | None = None
    level: int = 0
    """A heading's rank, or how far an item is nested or indented."""
    follows: bool = False
    """It is the line directly under the block before, so it may be the rest of that block."""
    address: tuple[str | int, ...] = ()
    """(table, row, column) for a cell, and the keys and indexes that lead to a value."""
    skip: str | None = None
    """Why this is no part of the document: struck out, deleted, a page footer."""
    _keeps: tuple["Keep", ...] = attrs.field(default=(), repr=False)

    def _from(self, start: int, **changes: Any) -> "Block":
        """The rest of the block from this offset, in its own place."""
        place = attrs.evolve(self.location, column=self.location.column and self.location.column + start)
        changes.setdefault("text", self.text[start:])
        return attrs.evolve(self, location=place, **changes)


@attrs.define
class Source:
    """A file as a reader gets it."""

    path: str
    data: bytes
    notices: list[str] = attrs.field(factory=list)

    @classmethod
    def of(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a file, or standard input for `-`, within the size limit."""
        if path == STDIN and sys.stdin is None:
            raise MomError("standard input is closed")
        if (name := os.fspath(path)).endswith(("?", "}")) and not os.path.exists(name):
            raise MomError("no such file; this takes a file's name, and text goes in a file or through a pipe")
        return cls(shown_path(path), read_bytes(sys.stdin.buffer if path == STDIN else path))

    def text(self) -> str:
        """The decoded text, with LF line ends."""
        text, notice = decode(self.data)
        if notice and notice not in self.notices:
            self.notices.append(notice)
        return text


def _suffixes(value: str | Iterable[str]) -> tuple[str, ...]:
    return tuple("." + each.lower().lstrip(".") for each in ([value] if isinstance(value, str) else value))


@attrs.frozen
class Reader:
    """Turns one file format into blocks. `read` raises MomError for a file that it cannot read."""

    name: str = attrs.field(validator=attrs.validators.instance_of(str))
    suffixes: tuple[str, ...] = attrs.field(converter=_suffixes)
    read: Callable[[Source], Iterable[Block]] = attrs.field(validator=attrs.validators.is_callable())
    in_folders: bool = True
    """Whether a walk through a folder picks these files up without `--include`."""
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""


def at_line(line: int, column: int = 1) -> Location:
    return Location(str(line), line, column)


def lines_of(
    text: str, place: Location, role: str = "paragraph", address: tuple[str | int, ...] = (), *, runs_on: bool = False
) -> Iterator[Block]:
    """A block for each line that is not blank. With `runs_on`, they are the file's own lines from `place` on."""
    follows = False
    for offset, line in enumerate(text.split("\n")):
        if stripped := line.strip():
            indent = line.index(stripped[0])
            here = place
            if runs_on and place.line and (offset or indent):
                number = place.line + offset
                here = Location(str(number), number, indent + (1 if offset else place.column or 1))
            yield Block(stripped, here, role, None, indent and len(line[:indent].expandtabs(4)), follows, address)
        follows = bool(stripped)
