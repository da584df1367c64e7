"""From mom's places to the protocol's, and where a keep goes in each format."""

import re
from pathlib import PurePath

from lsprotocol import types
from pygls.workspace import PositionCodec

from mom_core import Location, Position, Range

REASON_TO_GIVE = "say why here"
_KEEPS = {
    **dict.fromkeys([".md", ".markdown"], f" <!-- mom: keep {{}}, {REASON_TO_GIVE} -->"),
    **dict.fromkeys([".txt", ".text", ".prompt"], f" [mom: keep {{}}, {REASON_TO_GIVE}]"),
}
_WITH_COMMENTS = (".yaml", ".yml", ".py")


class Page:
    """The text of one open document."""

    def __init__(self, path: str, text: str, codec: PositionCodec) -> None:
        self.suffix, self._codec = PurePath(path).suffix.lower(), codec
        self._lines = re.split(r"\r\n|\r|\n", text)

    def _line(self, number: int) -> str:
        return self._lines[min(number, len(self._lines)) - 1]

    def position(self, at: Position) -> types.Position:
        return types.Position(
            at.line - 1, self._codec.client_num_units(self._line(at.line)[: at.column - 1])
        )

    def range(self, found: Range | None, place: Location | None = None) -> types.Range:
        """With no range, the whole line; with no line either, the first."""
        line = (place and place.line) or 1
        found = found or Range(Position(line, 1), Position(line, len(self._line(line)) + 1))
        return types.Range(self.position(found.start), self.position(found.end))

    def replacing(
        self, whole: Range, question: str, suggestion: str, opening: Position
    ) -> types.TextEdit | None:
        """Only where no markup is lost with the old words, and the new ones need no escaping.

        `opening` is where the value that holds them starts.
        """
        lines = self._lines[whole.start.line - 1 : whole.end.line]
        lines[-1] = lines[-1][: whole.end.column - 1]
        lines[0] = lines[0][whole.start.column - 1 :]
        is_plain = " ".join(lines).split() == question.split()
        is_safe = self.suffix in _KEEPS or not re.search(r"""["'\\#]|: """, suggestion)
        before = self._line(opening.line)[: opening.column - 1]
        commas_divide = self.suffix == ".csv" or (
            self.suffix in (".yaml", ".yml") and not re.fullmatch(r"[^\[{]*[-:] +", before)
        )
        needs_quotes = commas_divide and "," in suggestion and not before.endswith(('"', "'"))
        return (
            types.TextEdit(self.range(whole), suggestion)
            if is_plain and is_safe and not needs_quotes
            else None
        )

    def keeping(self, whole: Range, rules: str) -> types.TextEdit | None:
        """None in a format that has no comments."""
        line, column = self._line(whole.end.line), whole.end.column
        if self.suffix in _KEEPS:
            # In a table, it stays inside the cell.
            end = line.find("|", column - 1) if line.lstrip().startswith("|") else -1
            at, text = (
                Position(whole.end.line, (end if end >= 0 else len(line.rstrip())) + 1),
                _KEEPS[self.suffix].format(rules),
            )
        elif self.suffix in _WITH_COMMENTS:
            at, text = (
                Position(whole.end.line, len(line) + 1),
                f"  # mom: keep {rules}, {REASON_TO_GIVE}",
            )
        elif self.suffix in (".json", ".jsonl") and re.search(
            r'":\s*"$', self._line(whole.start.line)[: whole.start.column - 1]
        ):
            at, text = (
                Position(whole.end.line, column + 1),
                f', "mom": "keep {rules}, {REASON_TO_GIVE}"',
            )
        else:
            return None
        return types.TextEdit(self.range(Range(at, at)), text)

    def with_edit(self, edit: types.TextEdit) -> str:
        """The text after an insertion."""
        lines, at = list(self._lines), edit.range.start
        column = (
            self._codec.position_from_client_units(lines, at).character
            if at.character < self._codec.client_num_units(lines[at.line])
            else len(lines[at.line])
        )
        lines[at.line] = lines[at.line][:column] + edit.new_text + lines[at.line][column:]
        return "\n".join(lines)
