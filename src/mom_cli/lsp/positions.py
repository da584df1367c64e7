"""From mom's places to the protocol's.

mom counts lines and characters from 1. The protocol counts from 0, and along a line it counts in
units that the editor chooses, which are usually those of UTF-16.
"""

import re

from lsprotocol import types
from pygls.workspace import PositionCodec

from mom_core import Location, Position, Range

_BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n|\r|\n")


class Page:
    """The text of one open document."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._codec = codec
        self._lines = _LINE_END.split(text.removeprefix(_BYTE_ORDER_MARK))
        self._mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        """mom does not count it, but to the editor it is the first character."""
        self._line_end = "\r\n" if "\r\n" in text else "\n"

    def line(self, number: int) -> str:
        """The line of that number, or the last if there are fewer."""
        return self._lines[min(number, len(self._lines)) - 1]

    def before(self, position: Position) -> str:
        """What stands before a position, on its line."""
        return self.line(position.line)[: position.column - 1]

    def position(self, position: Position) -> types.Position:
        mark = self._mark if position.line == 1 else ""
        units_before = self._codec.client_num_units(mark + self.before(position))
        return types.Position(position.line - 1, units_before)

    def range(self, text_range: Range | None, place: Location | None = None) -> types.Range:
        """Without a range, this gives the whole line of `place`, or else the first line."""
        if text_range is None:
            number = place.line if place and place.line else 1
            line_end = Position(number, len(self.line(number)) + 1)
            text_range = Range(Position(number, 1), line_end)
        return types.Range(self.position(text_range.start), self.position(text_range.end))

    def edit_into(self, new: str) -> types.TextEdit:
        """The one edit that turns its text into this, leaving the start and the end alone."""
        old = "\n".join(self._lines)
        new = _LINE_END.sub("\n", new)
        start = _shared_length(old, new)
        same_end = _shared_length(old[start:][::-1], new[start:][::-1])
        changed = Range(_position_at(start, old), _position_at(len(old) - same_end, old))
        words = new[start : len(new) - same_end]
        return types.TextEdit(self.range(changed), words.replace("\n", self._line_end))


def _shared_length(one: str, other: str) -> int:
    """How many characters both start with."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def _position_at(offset: int, text: str) -> Position:
    return Position(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
