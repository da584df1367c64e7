"""CSV and TSV. `csv` gives no positions and limits the size of a field, so a scan of the fields stands in for it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._model.text import MappedText
from mom_core._readers.lines import block_of, lines_of, mapped_text
from mom_core._readers.model import Source

_ONE_COLUMN = "\x1f"
_DOUBLED_QUOTE = re.compile('""')
_SAMPLE_ROWS = 300
_TABULAR = (
    0.3  # The share of rows that must hold the delimiter. Prose has a tight comma far less often.
)
_Row = list[re.Match[str]]


def read(source: Source) -> Iterator[Block]:
    text = mapped_text(source)
    if declared := re.match(r'"?sep=([^\w"\n])"?\n', text):
        text = text.slice(declared.end())
    delimiter, width = _dialect(text, declared[1] if declared else "\t;,|")
    last_quote = text.rfind('"')
    for number, row in enumerate(_rows(text, delimiter)):
        for field in row:
            # Tab-separated files are seldom quoted, so there a quotation mark is just that.
            if field["bare"] and field.start("bare") == last_quote and delimiter != "\t":
                line = block_of(text.slice(last_quote)).location.line
                raise MomError(
                    f"the quote that opens on line {line} is never closed; the file may be cut short"
                )
        for column, cell in enumerate(_cells(text, row, width)):
            yield from lines_of(cell, role="cell", address=(0, number, column))


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    mark = re.escape(delimiter)
    quoted, bare = r'"(?P<quoted>(?:[^"]++|"")*+)" *', rf'(?P<bare>(?:"[^"\n]*")?[^{mark}\n]*)'
    row = []
    for field in re.finditer(rf"(?P<space> *+)(?:{quoted}|{bare})(?:(?P<more>{mark})|\n|\Z)", text):
        row.append(field)
        if not field["more"]:
            if len(row) > 1 or field[0].strip():
                yield row
            row = []


def _dialect(text: str, candidates: str) -> tuple[str, int]:
    """The delimiter that gives the most even rows, and their width. A comma before a space is usually prose."""
    best = (0.0, _ONE_COLUMN, 1)
    for delimiter in candidates:
        rows = list(islice(_rows(text, delimiter), _SAMPLE_ROWS))
        if widths := Counter(len(row) for row in rows if len(row) > 1):
            width, even = max(widths.items(), key=lambda pair: (pair[1], -pair[0]))
            tight = re.compile(
                rf"{re.escape(delimiter)}(?! |\d{{3}}\b)"
                if delimiter == ","
                else re.escape(delimiter)
            )
            tabular = sum(
                bool(tight.search(text, row[0].start(), row[-1].end())) for row in rows
            ) / len(rows)
            header = len(rows[0]) == width and all(
                len(each[0].split()) <= 3 and "?" not in each[0] for each in rows[0]
            )
            if (tabular >= _TABULAR or header) and (score := even / len(rows) + tabular) > best[0]:
                best = (score, delimiter, width)
    return best[1:]


def _cells(text: MappedText, row: _Row, width: int) -> Iterator[MappedText]:
    spans, extra = list[tuple[int, int, bool]](), len(row) - width
    for field in row:
        if field["bare"] is None:
            spans.append((*field.span("quoted"), True))
        elif extra > 0 and field["space"] and spans and not spans[-1][2]:
            # A row that is too wide has a comma in a sentence that nobody quoted.
            spans[-1], extra = (spans[-1][0], field.end("bare"), False), extra - 1
        else:
            spans.append((*field.span("bare"), False))
    for start, end, quoted in spans:
        yield (
            text.slice(start, end).substitute(_DOUBLED_QUOTE, '"')
            if quoted
            else text.slice(start, end)
        )
