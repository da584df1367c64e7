"""Text that knows where it came from, however it is cut, joined and rewritten."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

Span = tuple[int, int]
_Run = tuple[int, int, int, int]
"""A span of the text and the span of the source that it stands for: letter for letter, if they are of one length."""

_RUN_END = itemgetter(1)


@dataclass(frozen=True, slots=True)
class Position:
    """From 1, in code points."""

    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Range:
    """Where some words are in a file. `end` is just past the last of them."""

    start: Position
    end: Position


class Origin(NamedTuple):
    """The way back from a text to its source. What no run covers, such as the space in a join, came from nowhere."""

    runs: tuple[_Run, ...] = ()
    line_starts: Sequence[int] = ()

    def within(self, start: int, end: int) -> list[_Run]:
        """The runs of a part of the text, counted from its start."""
        found = []
        for index in range(bisect_right(self.runs, start, key=_RUN_END), len(self.runs)):
            first, last, source_first, source_last = self.runs[index]
            if first >= end or start >= end:
                break
            low, high = max(first, start), min(last, end)
            if last - first == source_last - source_first:
                source_first, source_last = source_first + low - first, source_first + high - first
            found.append((low - start, high - start, source_first, source_last))
        return found

    def source_span(self, span: Span) -> Span | None:
        runs = self.within(*span)
        return (runs[0][2], runs[-1][3]) if runs else None

    def position(self, offset: int) -> Position:
        line = bisect_right(self.line_starts, offset)
        return Position(line, offset - self.line_starts[line - 1] + 1)

    def start(self) -> Position | None:
        return self.position(self.runs[0][2]) if self.runs else None

    def range(self, span: Span) -> Range | None:
        found = self.source_span(span)
        return found and Range(self.position(found[0]), self.position(found[1]))


NOWHERE = Origin()


class MappedText(str):
    """A string with an origin. The methods here keep the origin; those of `str` give plain strings, for looking."""

    __slots__ = ("origin",)
    origin: Origin

    def __new__(cls, text: str = "", origin: Origin = NOWHERE) -> "MappedText":
        self = str.__new__(cls, text)
        self.origin = origin
        return self

    @classmethod
    def source(cls, text: str) -> "MappedText":
        """The whole of a source, with LF line ends."""
        line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        return cls(text, Origin(((0, len(text), 0, len(text)),), line_starts))

    def slice(self, start: int, end: int | None = None) -> "MappedText":
        end = len(self) if end is None else end
        if not start and end == len(self):
            return self
        if not self.origin.runs:
            return MappedText(self[start:end])
        return MappedText(
            self[start:end], Origin(tuple(self.origin.within(start, end)), self.origin.line_starts)
        )

    def stripped(self, characters: str | None = None) -> "MappedText":
        start = len(self) - len(self.lstrip(characters))
        return self.slice(start, max(start, len(self.rstrip(characters))))

    def replaced_by(self, text: str) -> "MappedText":
        """Other words that stand for all of these."""
        if not (text and (span := self.origin.source_span((0, len(self))))):
            return MappedText(text)
        return MappedText(text, Origin(((0, len(text), *span),), self.origin.line_starts))

    def substitute(
        self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
    ) -> "MappedText":
        """`re.sub`, with `new` taken literally. Mapped text that a function returns keeps its own origin."""
        parts, done = [], 0
        for found in pattern.finditer(self):
            text = new if isinstance(new, str) else new(found)
            if text != found[0]:
                placed = (
                    text
                    if isinstance(text, MappedText)
                    else self.slice(*found.span()).replaced_by(text)
                )
                parts += [self.slice(done, found.start()), placed]
                done = found.end()
        return joined([*parts, self.slice(done)]) if parts else self

    def pieces(self, separator: re.Pattern[str]) -> Iterator["MappedText"]:
        done = 0
        for found in separator.finditer(self):
            yield self.slice(done, found.start())
            done = found.end()
        yield self.slice(done)


def mapped(text: str) -> MappedText:
    return text if isinstance(text, MappedText) else MappedText(text)


def joined(parts: Iterable[str], separator: str = "") -> MappedText:
    """Parts of one source, and plain strings between them."""
    parts = list(parts)
    runs: list[_Run] = []
    offset, line_starts = 0, NOWHERE.line_starts
    for part in parts:
        if isinstance(part, MappedText) and part.origin.runs:
            runs += [
                (start + offset, end + offset, first, last)
                for start, end, first, last in part.origin.runs
            ]
            line_starts = part.origin.line_starts
        offset += len(part) + len(separator)
    return MappedText(separator.join(parts), Origin(tuple(runs), line_starts))


_SPACES = re.compile(r"\s{2,}|[^\S ]")


def single_spaced(text: MappedText) -> MappedText:
    return text.stripped().substitute(_SPACES, " ")
