"""Text that knows where it came from, however it is cut, joined and rewritten."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

Span = tuple[int, int]
"""The offset of the first character, and the offset just past the last."""

_Run = tuple[int, int, int, int]
"""(start, end, source_start, source_end): a span of the text, and the source that it stands for.

If the two are of one length, they correspond letter for letter. Otherwise every part of the one
stands for all of the other. It is a plain tuple because every slice makes some, and a named one
takes several times as long to make.
"""

_END_OF_RUN = itemgetter(1)
_LINE_END = re.compile("\n")
_ODD_SPACING = re.compile(r"\s{2,}|[^\S ]")


@dataclass(frozen=True, slots=True)
class Position:
    """A place in a file. Lines and columns count from 1, and a column is one code point."""

    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Range:
    """Where some words are in a file. `end` is just past the last of them."""

    start: Position
    end: Position


class Origin(NamedTuple):
    """The way back from a text to its source."""

    runs: tuple[_Run, ...] = ()
    """They are in order. Text that none covers, such as the space in a join, has no source."""
    line_starts: Sequence[int] = ()
    """The offset at which each line of the source starts."""

    def within(self, start: int, end: int) -> tuple[_Run, ...]:
        """The runs of a part of the text, counted from the start of that part."""
        if start >= end:
            return ()
        runs = self.runs
        found = []
        first = 0 if len(runs) == 1 else bisect_right(runs, start, key=_END_OF_RUN)
        for index in range(first, len(runs)):
            run_start, run_end, source_start, source_end = runs[index]
            if run_start >= end or run_end <= start:
                break
            # These two are max() and min(), without the cost of the calls.
            kept_start = start if start > run_start else run_start
            kept_end = end if end < run_end else run_end
            is_letter_for_letter = run_end - run_start == source_end - source_start
            if is_letter_for_letter:
                source_start += kept_start - run_start
                source_end -= run_end - kept_end
            found.append((kept_start - start, kept_end - start, source_start, source_end))
        return tuple(found)

    def source_span(self, span: Span) -> Span | None:
        """The span of the source that a span of the text stands for, if any."""
        runs = self.within(*span)
        if not runs:
            return None
        _, _, source_start, _ = runs[0]
        _, _, _, source_end = runs[-1]
        return source_start, source_end

    def position(self, source_offset: int) -> Position:
        line = bisect_right(self.line_starts, source_offset)
        return Position(line, source_offset - self.line_starts[line - 1] + 1)

    def start(self) -> Position | None:
        """Where the text starts in the source, if any of it came from there."""
        if not self.runs:
            return None
        _, _, source_start, _ = self.runs[0]
        return self.position(source_start)

    def range(self, span: Span) -> Range | None:
        source_span = self.source_span(span)
        if source_span is None:
            return None
        start, end = source_span
        return Range(self.position(start), self.position(end))


NOWHERE = Origin()


class MappedText(str):
    """A string with an origin. The methods here keep it, but those of `str` give plain strings."""

    __slots__ = ("origin",)
    origin: Origin

    def __new__(cls, text: str = "", origin: Origin = NOWHERE) -> "MappedText":
        self = str.__new__(cls, text)
        self.origin = origin
        return self

    @classmethod
    def source(cls, text: str) -> "MappedText":
        """The whole of a source, whose lines must end in LF."""
        line_starts = [0]
        for line_end in _LINE_END.finditer(text):
            line_starts.append(line_end.end())
        whole = (0, len(text), 0, len(text))
        return cls(text, Origin((whole,), line_starts))

    def slice(self, start: int, end: int | None = None) -> "MappedText":
        if end is None:
            end = len(self)
        if start == 0 and end == len(self):
            return self
        origin = self.origin
        if not origin.runs:
            return MappedText(self[start:end])
        return MappedText(self[start:end], Origin(origin.within(start, end), origin.line_starts))

    def stripped(self, characters: str | None = None) -> "MappedText":
        length = len(self.strip(characters))
        if length == len(self):
            return self
        start = len(self) - len(self.lstrip(characters))
        return self.slice(start, start + length)

    def replaced_by(self, text: str) -> "MappedText":
        """Other words that stand for all of these."""
        return self._standing_for((0, len(self)), text)

    def substitute(
        self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
    ) -> "MappedText":
        """Like `re.sub`, with `new` taken literally. Mapped text in `new` keeps its own origin."""
        parts = []
        done = 0
        for match in pattern.finditer(self):
            replacement = new if isinstance(new, str) else new(match)
            if replacement == match[0]:
                continue
            if not isinstance(replacement, MappedText):
                replacement = self._standing_for(match.span(), replacement)
            parts.append(self.slice(done, match.start()))
            parts.append(replacement)
            done = match.end()
        if not parts:
            return self
        parts.append(self.slice(done))
        return joined(parts)

    def pieces(self, separator: re.Pattern[str]) -> Iterator["MappedText"]:
        """Like `re.split`, without the separators."""
        done = 0
        for match in separator.finditer(self):
            yield self.slice(done, match.start())
            done = match.end()
        yield self.slice(done)

    def _standing_for(self, span: Span, text: str) -> "MappedText":
        """New text, which has the same source as a span of this one."""
        source_span = self.origin.source_span(span) if text else None
        if source_span is None:
            return MappedText(text)
        run = (0, len(text), *source_span)
        return MappedText(text, Origin((run,), self.origin.line_starts))


def mapped(text: str) -> MappedText:
    """The text itself if it is mapped, or else the same text with no origin."""
    return text if isinstance(text, MappedText) else MappedText(text)


def joined(parts: Iterable[str], separator: str = "") -> MappedText:
    """Like `str.join`. The parts may be plain strings, or mapped text from one source."""
    parts = list(parts)
    runs: list[_Run] = []
    line_starts = NOWHERE.line_starts
    offset = 0
    for part in parts:
        if isinstance(part, MappedText):
            for start, end, source_start, source_end in part.origin.runs:
                runs.append((start + offset, end + offset, source_start, source_end))
                line_starts = part.origin.line_starts
        offset += len(part) + len(separator)
    return MappedText(separator.join(parts), Origin(tuple(runs), line_starts))


def single_spaced(text: MappedText) -> MappedText:
    """The text with one plain space between its words, and none around them."""
    text = text.stripped()
    # The plain space is the only white space that is printable, so this spares most texts a search.
    if text.isprintable() and "  " not in text:
        return text
    return text.substitute(_ODD_SPACING, " ")
