"""Which spans of one text overlap."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from mom_core._model.text import Span


class SpanSet:
    """Tells whether a span overlaps any of many, without looking at each."""

    def __init__(self, spans: Sequence[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._furthest_ends = list(accumulate([end for _, end in ordered], max))

    def overlaps(self, span: Span) -> bool:
        start, end = span
        starting_before = bisect_left(self._starts, end)
        return starting_before > 0 and self._furthest_ends[starting_before - 1] > start


def outside(spans: list[Span], others: Sequence[Span]) -> list[Span]:
    """The spans that overlap none of the others."""
    if not (spans and others):
        return spans
    taken = SpanSet(others)
    return [span for span in spans if not taken.overlaps(span)]


def earlier_then_longer(span: Span) -> tuple[int, int]:
    return span[0], -span[1]


def tidied(spans: list[Span], text: str) -> list[Span]:
    """Spans in order, with no space at either end.

    Of two that overlap, the earlier stays, or the longer if they start together.
    """
    if len(spans) > 1:
        spans = sorted(spans, key=earlier_then_longer)
    tidy = []
    done = 0
    for start, end in spans:
        if start < end and text[start] == " ":
            start += 1
        if start < end and text[end - 1] == " ":
            end -= 1
        if done <= start < end:
            tidy.append((start, end))
            done = end
    return tidy
