"""Puts text that stands side by side in a PDF into reading order, a column at a time."""

from collections.abc import Iterator
from statistics import median

from mom_core._readers.pdf.lines import Line

Column = list[Line]

_WORDS_IN_PROSE = 3
"""A column whose typical line has fewer words holds labels, which belong with their rows."""
_GAP_AFTER_COLUMNS = 2.5
"""A gap of this many line heights ends the columns."""
_SAME_ROW = 1
"""Baselines that are less than this many points apart are in one row."""


def in_reading_order(page: list[Line]) -> Iterator[Line]:
    start = 0
    while start < len(page):
        columns = _opening_columns(page[start:])
        end = start + sum(len(column) for column in columns)
        if all(_is_prose(column) for column in columns):
            for column in columns:
                yield from column
        else:
            yield from page[start:end]
        start = end


def _is_prose(column: Column) -> bool:
    if len(column) < 2:
        return False
    return median(len(line.text.split()) for line in column) >= _WORDS_IN_PROSE


def _opening_columns(lines: list[Line]) -> list[Column]:
    """Each line of the first row heads a column, and the lines below join the one they are under.

    The columns end at a line that spans two of them or stands apart. If the first line is alone
    in its row, it is all of the only column.
    """
    heads = _first_row(lines)
    if len(heads) < 2:
        return [[lines[0]]]
    columns = [[head] for head in heads]
    top = heads[0].baseline
    bottom = top
    for line in lines[len(heads) :]:
        is_near = bottom - _GAP_AFTER_COLUMNS * line.height < line.baseline < top
        overlaps = [_overlap(line, head) for head in heads]
        columns_touched = sum(overlap > 0 for overlap in overlaps)
        if not is_near or line.in_margin or columns_touched > 1:
            break
        nearest = overlaps.index(max(overlaps))
        columns[nearest].append(line)
        bottom = min(bottom, line.last_baseline)
    return columns


def _first_row(lines: list[Line]) -> list[Line]:
    row = []
    for line in lines:
        is_level = abs(line.baseline - lines[0].baseline) < _SAME_ROW
        if line.in_margin or not is_level:
            break
        row.append(line)
    return row


def _overlap(line: Line, other: Line) -> float:
    """The width that two lines share. It is negative if there is a gap between them."""
    return min(line.right, other.right) - max(line.left, other.left)
