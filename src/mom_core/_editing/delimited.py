"""Edits CSV and TSV, in which a question is in a cell of a row."""

from bisect import bisect_right
from collections.abc import Sequence

from mom_core._editing.edit import Placed
from mom_core._editing.syntax import Syntax, with_inline_keep
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import MappedText, Span
from mom_core._readers.data.delimited import Cell, table_in


class Delimited(Syntax):
    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        super().__init__(text, staying)
        self._delimiter, rows = table_in(MappedText.source(text))
        self._rows = list(rows)
        self._quoted_since: set[Cell] = set()

    def splices(self, placed: Placed) -> list[Splice]:
        """A bare cell gets its quotation marks once, however many of its edits need them."""
        splices = super().splices(placed)
        if placed.edit.insert:
            return splices
        cell = self._cell_at(splices[0].start) if splices else None
        words = "".join(splice.text for splice in splices)
        if not cell or cell.is_quoted or cell in self._quoted_since or not self._is_special(words):
            return splices
        self._quoted_since.add(cell)
        untouched = [
            offset
            for offset in range(cell.start, cell.end)
            if not any(splice.start <= offset < splice.end for splice in splices)
        ]
        doubled = [Splice(at, at, '"') for at in untouched if self.text[at] == '"']
        opening = Splice(cell.start, cell.start, '"')
        return [opening, *doubled, *splices, Splice(cell.end, cell.end, '"')]

    def spelled(self, words: str, at: int) -> str:
        return words.replace('"', '""')

    def removal(self, question: Span) -> list[Splice] | None:
        start, end = self._span_of_row(question[0])
        is_header = start <= self._rows[0][0].start and len(self._rows[0]) > 1
        if is_header or self.questions_in(start, end):
            return None
        return [self.with_its_lines(start, end)]

    def insertion(self, neighbour: Span, placed: Placed) -> list[Splice]:
        row = self._row_at(neighbour[0])
        cell = self._cell_at(neighbour[0])
        words = with_inline_keep(placed)
        if cell.is_quoted or self._is_special(words):
            words = f'"{self.spelled(words, cell.start)}"'
        line = self._delimiter.join(words if other == cell else "" for other in row)
        return self.new_line(line, self._span_of_row(neighbour[0]), placed)

    def _is_special(self, words: str) -> bool:
        """With one column, a comma would still make two in a spreadsheet."""
        delimiter = self._delimiter if self._delimiter.isprintable() else ","
        return '"' in words or (self._delimiter != "\t" and delimiter in words)

    def _row_at(self, offset: int) -> list[Cell]:
        number = bisect_right(self._rows, offset, key=lambda row: self.line_start(row[0].start))
        return self._rows[max(number - 1, 0)]

    def _cell_at(self, offset: int) -> Cell:
        row = self._row_at(offset)
        return next((cell for cell in row if offset <= cell.end), row[-1])

    def _span_of_row(self, offset: int) -> Span:
        row = self._row_at(offset)
        return self.line_start(row[0].start), self.line_end(row[-1].end)
