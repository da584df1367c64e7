"""CSV and TSV.

The `csv` module gives no positions and limits the size of a field, so a pattern finds the fields.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._model.text import MappedText
from mom_core._readers.lines import block_of, lines_of, mapped_text
from mom_core._readers.model import Source

_Row = list[re.Match[str]]
"""The matches of `_field_pattern` for one row."""

_USUAL_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(?P<delimiter>[^\w"\n])"?\n')  # Excel's first line.
_DOUBLED_QUOTE = re.compile('""')
# In prose, a comma comes before a space, or before the thousands of a number.
_COMMA_BETWEEN_FIELDS = r",(?! |\d{3}\b)"

_SAMPLE_ROWS = 300
_LEAST_DELIMITED_SHARE = 0.3
"""The share of the rows that must hold a delimiter, if there is no header. Prose has far fewer."""
_MOST_WORDS_IN_A_TITLE = 3
_NARROWEST_GRID = 3
_SHORTEST_GRID = 4


class _Dialect(NamedTuple):
    delimiter: str
    width: int
    score: float
    """How much the text looks like a table when it is cut at this delimiter."""


# No text holds the unit separator, so with it each line is one field.
_ONE_COLUMN = _Dialect("\x1f", width=1, score=0.0)


class Cell(NamedTuple):
    start: int
    end: int
    is_quoted: bool


def read(source: Source) -> Iterator[Block]:
    text = mapped_text(source)
    _, rows = table_in(text)
    for row_index, row in enumerate(rows):
        for column, cell in enumerate(row):
            content = text.slice(cell.start, cell.end)
            if cell.is_quoted:
                content = content.substitute(_DOUBLED_QUOTE, '"')
            yield from lines_of(content, role="cell", address=(0, row_index, column))


def table_in(text: MappedText) -> tuple[str, Iterator[list[Cell]]]:
    """Its delimiter, and the cells of each row."""
    declared = _DECLARED_DELIMITER.match(text)
    start = declared.end() if declared else 0
    dialect = _best_dialect(text[start:], declared["delimiter"] if declared else _USUAL_DELIMITERS)
    last_quote = text.rfind('"')

    def rows() -> Iterator[list[Cell]]:
        for row in _rows(text, dialect.delimiter, start):
            # Tab-separated files are seldom quoted, so there a lone quotation mark is only text.
            if dialect.delimiter != "\t":
                _refuse_unclosed_quote(text, row, last_quote)
            yield _cells(row, dialect.width)

    return dialect.delimiter, rows()


def _refuse_unclosed_quote(text: MappedText, row: _Row, last_quote: int) -> None:
    """If the file's last quotation mark opens a field, then nothing closes it."""
    for field in row:
        if field["bare"] and field.start("bare") == last_quote:
            line = block_of(text.slice(last_quote)).location.line
            raise MomError(
                f"the quote that opens on line {line} is never closed; the file may be cut short"
            )


def _field_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    quoted = r'"(?P<quoted>(?:[^"]++|"")*+)" *'
    # A field that is not quoted may still open with a quotation, and that may hold the delimiter.
    bare = rf'(?P<bare>(?:"[^"\n]*")?[^{mark}\n]*)'
    ending = rf"(?P<delimiter>{mark})|\n|\Z"
    return re.compile(rf"(?P<space> *+)(?:{quoted}|{bare})(?:{ending})")


def _rows(text: str, delimiter: str, start: int = 0) -> Iterator[_Row]:
    """The rows, without the blank lines."""
    row: _Row = []
    for field in _field_pattern(delimiter).finditer(text, start):
        row.append(field)
        if field["delimiter"]:
            continue
        if len(row) > 1 or field[0].strip():
            yield row
        row = []


def _best_dialect(text: str, candidates: str) -> _Dialect:
    best = _ONE_COLUMN
    for delimiter in candidates:
        dialect = _dialect(text, delimiter)
        if dialect and dialect.score > best.score:
            best = dialect
    return best


def _dialect(text: str, delimiter: str) -> _Dialect | None:
    """How the first rows look when they are cut at this delimiter, or None if not like a table."""
    rows = list(islice(_rows(text, delimiter), _SAMPLE_ROWS))
    rows_by_width = Counter(len(row) for row in rows if len(row) > 1)
    if not rows_by_width:
        return None
    # Of two widths that are as common, this takes the narrower.
    width = max(sorted(rows_by_width), key=lambda width: rows_by_width[width])
    delimited_share = _delimited_share(text, rows, delimiter)
    has_shape_of_table = _is_header(rows[0], width) or _is_even_grid(rows, width)
    if delimited_share < _LEAST_DELIMITED_SHARE and not has_shape_of_table:
        return None
    even_share = rows_by_width[width] / len(rows)
    return _Dialect(delimiter, width, score=even_share + delimited_share)


def _delimited_share(text: str, rows: list[_Row], delimiter: str) -> float:
    """The share of the rows that hold the delimiter in a way that prose would not."""
    pattern = re.compile(_COMMA_BETWEEN_FIELDS if delimiter == "," else re.escape(delimiter))
    delimited = [row for row in rows if pattern.search(text, row[0].start(), row[-1].end())]
    return len(delimited) / len(rows)


def _is_header(row: _Row, width: int) -> bool:
    return len(row) == width and all(_is_title(field[0]) for field in row)


def _is_even_grid(rows: list[_Row], width: int) -> bool:
    """A form's header holds questions, but prose never has as many commas on every line."""
    if width < _NARROWEST_GRID or len(rows) < _SHORTEST_GRID:
        return False
    first_field = rows[0][0]
    return _is_title(first_field[0]) and all(len(row) == width for row in rows)


def _is_title(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS_IN_A_TITLE and "?" not in text


def _cells(row: _Row, width: int) -> list[Cell]:
    """A row that is too wide has a comma in a sentence that nobody quoted, so that is rejoined."""
    cells: list[Cell] = []
    surplus = len(row) - width
    for field in row:
        if field["bare"] is None:
            cells.append(Cell(*field.span("quoted"), is_quoted=True))
        elif surplus > 0 and field["space"] and cells and not cells[-1].is_quoted:
            cells[-1] = cells[-1]._replace(end=field.end("bare"))
            surplus -= 1
        else:
            cells.append(Cell(*field.span("bare"), is_quoted=False))
    return cells
