"""Edits plain text and Markdown, in which a question is on a line or in a table's row."""

import re
from collections.abc import Sequence

from mom_core._editing.edit import Placed
from mom_core._editing.markers import Markers, is_only_a_marker
from mom_core._editing.markup import MARKDOWN_MARKS, in_place_of
from mom_core._editing.syntax import Syntax, span_of
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import Span

_BAR = re.compile(r"(?<!\\)\|")
_KEEP = re.compile(r"<!--\s*mom:.*?-->|\[mom:.*\]")
_SPECIAL_IN_MARKDOWN = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|^[#>+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_FENCE = re.compile(r"^[ >]*(?:```|~~~)", re.MULTILINE)


class PlainText(Syntax):
    _numbers_itself = False

    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        super().__init__(text, staying)
        self._markers = Markers(may_repeat=self._numbers_itself)

    def removal(self, question: Span) -> list[Splice] | None:
        start = self.line_start(question[0])
        end = self.line_end(question[1])
        # Without its bullet, what is indented under it would belong to the question above.
        if self.questions_in(start, end) or self._end_of_item(question) > end:
            return None
        rest = self.text[start : question[0]] + self.text[question[1] : end]
        if not (self._is_row(start) or is_only_a_marker(_KEEP.sub("", rest))):
            return None
        is_set_apart = self.text.startswith("\n\n", end) and self._is_under_a_blank_line(start)
        return [self.with_its_lines(start, end + 1 if is_set_apart and end > start else end)]

    def insertion(self, neighbour: Span, placed: Placed) -> list[Splice]:
        start = self.line_start(neighbour[0])
        is_after = placed.edit.insert == "after"
        words = self.spelled(placed.edit.new, neighbour[0])
        if placed.directive:
            words += self._keep_text(placed.directive, neighbour[0])
        if self._is_row(start):
            line = self._row_with(words, neighbour[0])
            gap = "\n"
            end = self.line_end(neighbour[1])
        else:
            lead = self.text[start : neighbour[0]]
            rest = self.text[neighbour[1] :]
            marker = self._markers.beside(lead, rest, is_after=is_after)
            line = marker + words
            end = self._end_of_item(neighbour)
            gap = self._gap_around(start, end, has_marker=bool(marker.strip(" \t>")))
        return self.new_line(line, (start, end), placed, gap)

    def keep(self, question: Span, directive: str) -> list[Splice]:
        end = self.line_end(question[1])
        bar = _BAR.search(self.text, question[1], end)
        if bar and self._is_row(self.line_start(question[0])):
            end = bar.start()
        end = question[1] + len(self.text[question[1] : end].rstrip().removesuffix("\\"))
        return [Splice(end, end, self._keep_text(directive, end))]

    def _keep_text(self, directive: str, at: int) -> str:
        return f" [mom: {directive}]"

    def _gap_around(self, start: int, end: int, *, has_marker: bool) -> str:
        """A new line is set apart by a blank one if its neighbour is."""
        has_blank_below = self.text.startswith("\n\n", end) or not self.text[end:].strip()
        is_set_apart = self._is_under_a_blank_line(start) and has_blank_below
        return "\n\n" if is_set_apart else "\n"

    def _end_of_item(self, question: Span) -> int:
        """Where its line ends, or the last of the lines that are indented under it."""
        start = self.line_start(question[0])
        indent = _indent_of(self.text[start : self.line_end(start)])
        end = below = self.line_end(question[1])
        while below < len(self.text):
            line = self.text[below + 1 : self.line_end(below + 1)]
            below += len(line) + 1
            if line.strip():
                if _indent_of(line) <= indent:
                    break
                end = below
        return end

    def _is_under_a_blank_line(self, line_start: int) -> bool:
        return self.text.endswith("\n\n", 0, line_start)

    def _is_row(self, line_start: int) -> bool:
        return self.text[line_start : self.line_end(line_start)].lstrip().startswith("|")

    def _row_with(self, words: str, in_column_at: int) -> str:
        """A row of the same table, whose other cells are empty."""
        start = self.line_start(in_column_at)
        row = self.text[start : self.line_end(start)]
        cells = [" " for _ in _BAR.split(row.strip().removesuffix("|"))[1:]]
        column = len(_BAR.findall(self.text, start, in_column_at)) - 1
        cells[column] = f" {words} "
        return f"{row[: row.index('|')]}|{'|'.join(cells)}|"


class Markdown(PlainText):
    _numbers_itself = True

    def replacement(self, pieces: Sequence[Span], new: str) -> list[Splice]:
        start, end = span_of(pieces)
        written = in_place_of(pieces, self.spelled(new, start), self.text, MARKDOWN_MARKS)
        return [Splice(start, end, written)]

    def spelled(self, words: str, at: int) -> str:
        return words if self._is_code(at) else _SPECIAL_IN_MARKDOWN.sub(r"\\\g<0>", words)

    def _keep_text(self, directive: str, at: int) -> str:
        """A comment is out of sight, but it cannot hold every reason."""
        if self._is_code(at) or "--" in directive or "|" in directive:
            return f" [mom: {self.spelled(directive, at)}]"
        return f" <!-- mom: {directive} -->"

    def _gap_around(self, start: int, end: int, *, has_marker: bool) -> str:
        """Without a marker or a blank line, it would be part of its neighbour's paragraph."""
        if has_marker or self._is_code(start):
            return super()._gap_around(start, end, has_marker=has_marker)
        return "\n\n"

    def _is_code(self, at: int) -> bool:
        is_fenced = len(_FENCE.findall(self.text, 0, at)) % 2
        return bool(is_fenced or self.text.count("`", self.line_start(at), at) % 2)


def _indent_of(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
