"""From mom's places to the protocol's.

mom counts lines and characters from 1. The protocol counts from 0, and along a line it counts in
units that the editor chooses, which are usually those of UTF-16.
"""

import re
from pathlib import PurePath

from lsprotocol import types
from pygls.workspace import PositionCodec

from mom_core import Location, Position, Range


class Page:
    """The text of one open document."""

    def __init__(self, path: str, text: str, codec: PositionCodec) -> None:
        self.suffix = PurePath(path).suffix.lower()
        self._codec = codec
        self._lines = re.split(r"\r\n|\r|\n", text)

    def line(self, number: int) -> str:
        """The line of that number, or the last if there are fewer."""
        return self._lines[min(number, len(self._lines)) - 1]

    def before(self, position: Position) -> str:
        """What stands before a position, on its line."""
        return self.line(position.line)[: position.column - 1]

    def words_in(self, text_range: Range) -> list[str]:
        """The words of a range as they are written, with any markup."""
        lines = self._lines[text_range.start.line - 1 : text_range.end.line]
        # The end is cut first, because the first line may also be the last.
        lines[-1] = lines[-1][: text_range.end.column - 1]
        lines[0] = lines[0][text_range.start.column - 1 :]
        return " ".join(lines).split()

    def position(self, position: Position) -> types.Position:
        units_before = self._codec.client_num_units(self.before(position))
        return types.Position(position.line - 1, units_before)

    def range(self, text_range: Range | None, place: Location | None = None) -> types.Range:
        """Without a range, this gives the whole line of `place`, or else the first line."""
        if text_range is None:
            number = place.line if place and place.line else 1
            line_end = Position(number, len(self.line(number)) + 1)
            text_range = Range(Position(number, 1), line_end)
        return types.Range(self.position(text_range.start), self.position(text_range.end))

    def with_insertion(self, edit: types.TextEdit) -> str:
        """The whole text, after an edit that removes nothing."""
        lines = list(self._lines)
        position = edit.range.start
        line = lines[position.line]
        if position.character < self._codec.client_num_units(line):
            index = self._codec.position_from_client_units(lines, position).character
        else:
            index = len(line)
        lines[position.line] = line[:index] + edit.new_text + line[index:]
        return "\n".join(lines)
