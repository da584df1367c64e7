"""Sums on spans of one text."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from mom_core._model.text import Span


def overlap_test(others: list[Span]) -> Callable[[Span], bool]:
    """A function that tells whether a span overlaps any of these, without looking at each."""
    others = sorted(others)
    starts, reach = (
        [start for start, _ in others],
        list(accumulate((end for _, end in others), max)),
    )
    return lambda span: bool(before := bisect_left(starts, span[1])) and reach[before - 1] > span[0]


def outside(spans: list[Span], others: list[Span]) -> list[Span]:
    if not others:
        return spans
    overlaps = overlap_test(others)
    return [span for span in spans if not overlaps(span)]


def tidied(spans: list[Span], text: str) -> list[Span]:
    """Spans in order, with no space at either end. Of two that overlap, the earlier and then the longer stays."""
    tidy: list[Span] = []
    for start, end in (
        sorted(spans, key=lambda span: (span[0], -span[1])) if len(spans) > 1 else spans
    ):
        if start < end:
            start, end = start + (text[start] == " "), end - (text[end - 1] == " ")
        if start < end and not (tidy and start < tidy[-1][1]):
            tidy.append((start, end))
    return tidy
