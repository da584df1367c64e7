"""Puts text that stands side by side in a PDF into reading order, a column at a time."""

from collections.abc import Iterator
from itertools import takewhile
from statistics import median

from mom_core._readers.pdf.lines import Line

_PROSE = 3  # Words in a typical line. A column with fewer holds labels, which belong with the rest of their row.
_END_GAP = 2.5  # In line heights.


def in_reading_order(page: list[Line]) -> Iterator[Line]:
    at = 0
    while at < len(page):
        columns = _columns(page[at:])
        band = page[at : at + max(1, sum(map(len, columns)))]
        is_prose = all(
            len(each) > 1 and median(len(line.text.split()) for line in each) >= _PROSE
            for each in columns
        )
        yield from (line for each in columns for line in each) if columns and is_prose else band
        at += len(band)


def _columns(lines: list[Line]) -> list[list[Line]]:
    """If the first lines share a row: each of them with the lines below it, until one spans two or stands apart."""
    heads = list(
        takewhile(
            lambda line: abs(line.baseline - lines[0].baseline) < 1 and not line.in_margin, lines
        )
    )
    if len(heads) < 2:
        return []
    columns, lowest = [[head] for head in heads], heads[0].baseline
    for line in lines[len(heads) :]:
        overlaps = [min(line.right, head.right) - max(line.left, head.left) for head in heads]
        is_apart = not lowest - _END_GAP * line.height < line.baseline < heads[0].baseline
        if is_apart or line.in_margin or sum(each > 0 for each in overlaps) > 1:
            break
        columns[overlaps.index(max(overlaps))].append(line)
        lowest = min(lowest, line.last_baseline)
    return columns
