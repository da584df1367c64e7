"""Arranges the lines of a sheet into cells and rows, and parts it into tables at its headers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.columns import ColumnKind, kind_of
from mom_core._script.passages import Passage

COLUMN_HEADER = "a column header"
_LONGEST_HEADER = 60
_MOST_WORDS_IN_ASKING_HEADER = 3
"""A header may be a short question, such as "Who asks it?"."""


class Cell(NamedTuple):
    lines: list[Passage]
    text: str
    asks: bool


Column = str | int
Row = dict[Column, Cell]
"""A row has only the cells that hold text."""


class Table(NamedTuple):
    """The rows under one header. The header is empty if there is none."""

    header: Row
    body: list[Row]
    kinds: dict[Column, ColumnKind | None]
    """What the header says of each column."""
    columns: dict[Column, list[Cell]]
    """The cells of the body, column by column."""


def lists_questions(rows: Sequence[Row], column: Column) -> bool:
    """Whether most rows ask something in this column, from its first question on down."""
    asking = [column in row and row[column].asks for row in rows]
    questions = sum(asking)
    return questions > 1 and questions > len(asking[asking.index(True) :]) / 2


def tables_in(lines: Iterable[Passage], language: Language) -> Iterator[Table]:
    """A sheet can hold several tables, one under another."""
    header: Row = {}
    body: list[Row] = []
    # A title or some notes may come first, so the top lasts until a full header or a question.
    is_at_top = True
    for row in rows_in(lines, language):
        if _is_header(row, language, is_at_top=is_at_top):
            yield _table(header, body, language)
            header = row
            body = []
            if len(row) > 1:
                is_at_top = False
        else:
            body.append(row)
        if is_at_top and any(cell.asks for cell in row.values()):
            is_at_top = False
    yield _table(header, body, language)


def rows_in(lines: Iterable[Passage], language: Language) -> Iterator[Row]:
    # The address of a cell is (table, row, column).
    for _, lines_in_row in groupby(lines, lambda line: line.address[:2]):
        row = {}
        for address, lines_in_cell in groupby(lines_in_row, lambda line: line.address):
            column = address[-1]
            row[column] = _cell(list(lines_in_cell), language)
        yield row


def _cell(lines: list[Passage], language: Language) -> Cell:
    text = " ".join(line.text for line in lines)
    return Cell(lines, text, language.asks(text))


def _table(header: Row, body: list[Row], language: Language) -> Table:
    kinds = {column: kind_of(cell.text, language) for column, cell in header.items()}
    # Among wider rows, a row of one cell is a title, which says nothing about its column.
    wide_rows = [row for row in body if len(row) > 1]
    columns: dict[Column, list[Cell]] = defaultdict(list)
    for row in wide_rows or body:
        for column, cell in row.items():
            columns[column].append(cell)
    return Table(header, body, kinds, columns)


def _is_header(row: Row, language: Language, *, is_at_top: bool) -> bool:
    for cell in row.values():
        if not _could_be_in_header(cell, language, is_at_top=is_at_top):
            return False
    kinds = [kind_of(cell.text, language) for cell in row.values()]
    if len(row) == 1:
        return is_at_top and kinds[0] in ("question", "text")
    known = [kind for kind in kinds if kind]
    if is_at_top:
        return bool(known)
    # Further down it takes more evidence: a question column, a second column of a known kind,
    # and no more unknown names than known ones.
    return "question" in known and len(known) > 1 and len(known) >= len(row) / 2


def _could_be_in_header(cell: Cell, language: Language, *, is_at_top: bool) -> bool:
    if len(cell.text) > _LONGEST_HEADER:
        return False
    if not cell.asks:
        return True
    if not is_at_top or language.says_you.search(cell.text):
        return False
    word_count = cell.text.count(" ") + 1
    return word_count <= _MOST_WORDS_IN_ASKING_HEADER or kind_of(cell.text, language) is not None
