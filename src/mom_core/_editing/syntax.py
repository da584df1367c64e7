"""What the text formats share: each says how an edit becomes splices of the file's text."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from mom_core._editing.edit import Placed, UnplacedError
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question, origin_of
from mom_core._model.text import Span


class Syntax:
    """A format overrides what it does differently. `staying` are the questions not removed."""

    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        self.text = text
        spans = (origin_of(question).source_span((0, len(question.text))) for question in staying)
        self._starts = sorted(span[0] for span in spans if span)

    def splices(self, placed: Placed) -> list[Splice]:
        whole = span_of(pieces_of(placed.question))
        if placed.edit.insert:
            return self.insertion(whole, placed)
        if placed.is_removal:
            return self.removal(whole) or self.replacement(pieces_of(placed.question), "")
        splices = []
        if placed.is_rewording:
            span, new = placed.difference()
            splices += self.replacement(pieces_of(placed.question, span), new)
        if placed.directive:
            splices += self.keep(whole, placed.directive)
        return splices

    def replacement(self, pieces: Sequence[Span], new: str) -> list[Splice]:
        """The new words take the place of the first piece, and the other pieces go.

        What stands between two pieces is not asked aloud. It stays if it is a note, and goes if it
        is only where a line was wrapped.
        """
        start, end = span_of(pieces)
        notes = [gap.strip() for gap in self.gaps(pieces) if any(map(str.isalpha, gap))]
        return [Splice(start, end, " ".join(filter(None, [self.spelled(new, start), *notes])))]

    def spelled(self, words: str, at: int) -> str:
        """The words as they must be written at this offset."""
        return words

    def removal(self, question: Span) -> list[Splice] | None:
        """Takes out its whole line, row or record. With None, only its words go."""
        return None

    def insertion(self, neighbour: Span, placed: Placed) -> list[Splice]:
        raise UnplacedError("a question cannot be added to this kind of file")

    def keep(self, question: Span, directive: str) -> list[Splice]:
        end = question[1]
        return [Splice(end, end, self.spelled(f" [mom: {directive}]", end))]

    def gaps(self, pieces: Sequence[Span]) -> list[str]:
        return [self.text[one[1] : other[0]] for one, other in pairwise(pieces)]

    def questions_in(self, start: int, end: int) -> int:
        """How many of those that stay start in this span."""
        return bisect_left(self._starts, end) - bisect_left(self._starts, start)

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def new_line(self, line: str, beside: Span, placed: Placed, gap: str = "\n") -> list[Splice]:
        """It goes at the start of a line, so that it is whole even if its neighbour is removed."""
        start = self.line_start(beside[0])
        end = self.line_end(beside[1])
        if placed.edit.insert == "before":
            return [Splice(start, start, line + gap)]
        if end == len(self.text):
            return [Splice(end, end, gap + line)]
        return [Splice(end + 1, end + 1, f"{gap[1:]}{line}\n")]

    def with_its_lines(self, start: int, end: int) -> Splice:
        """Removes a span, and its lines too if nothing else is on them."""
        first = self.line_start(start)
        last = self.line_end(end)
        if self.text[first:start].strip() or self.text[end:last].strip():
            return Splice(start, end, "")
        return Splice(first, min(last + 1, len(self.text)), "")


def with_inline_keep(placed: Placed) -> str:
    """The words of a new question, followed by its keep if it has one."""
    keep = f" [mom: {placed.directive}]" if placed.directive else ""
    return placed.edit.new + keep


def pieces_of(question: Question, span: Span | None = None) -> list[Span]:
    """Where in the file each piece of these words is written."""
    runs = origin_of(question).within(*(span or (0, len(question.text))))
    pieces = [(start, end) for _, _, start, end in runs]
    is_in_order = all(one[1] <= other[0] for one, other in pairwise(pieces))
    if not pieces or not is_in_order:
        raise UnplacedError("its words are not written in one place")
    return pieces


def span_of(pieces: Sequence[Span]) -> Span:
    return pieces[0][0], pieces[-1][1]
