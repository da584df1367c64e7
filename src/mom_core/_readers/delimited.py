"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mom_core._errors import MomError
from mom_core._limits import too_long
from mom_core._readers.model import Block, Source, at_line, lines_of

_ONE_COLUMN = "\x1f"


def read(source: Source) -> Iterator[Block]:
    lines = [line + "\n" for line in source.text().split("\n")]
    if declared := re.fullmatch(r'"?sep=([^\w"\n])"?\n', lines[0]):
        lines[0] = "\n"
    start = 0
    try:
        delimiter, width = _dialect(lines, declared[1] if declared else "\t;,|")
        # The marker is swallowed by a quote that is never closed, and so shows that there is one.
        rows = csv.reader([*lines, "end"], delimiter=delimiter, skipinitialspace=True)
        for fields in rows:
            if rows.line_num <= len(lines):
                yield from _row(fields, "".join(lines[start : rows.line_num]), start + 1, delimiter, width)
            elif start < len(lines):
                raise MomError(f"the quote that opens on line {start + 1} is never closed; the file may be cut short")
            start = rows.line_num
    except csv.Error as error:
        raise too_long(str(start + 1)) if "limit" in str(error) else MomError(f"not valid CSV: {error}") from None


def _dialect(lines: list[str], candidates: str) -> tuple[str, int]:
    """The delimiter that gives the most even rows, and their width. A comma before a space is usually prose."""
    sample = list(islice((line for line in lines if line.strip()), 300))
    best = (0.0, _ONE_COLUMN, 1)
    for delimiter in candidates:
        rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
        if widths := Counter(len(row) for row in rows if len(row) > 1):
            width, even = max(widths.items(), key=lambda pair: (pair[1], -pair[0]))
            tight = re.compile(rf"{re.escape(delimiter)}(?! |\d{{3}}\b)" if delimiter == "," else re.escape(delimiter))
            tabular = sum(bool(tight.search(line)) for line in sample) / len(sample)
            spaced_header = len(rows[0]) == width and all(
                len(name.split()) <= 3 and "?" not in name for name in rows[0]
            )
            if (tabular >= 0.3 or spaced_header) and (score := even / len(rows) + tabular) > best[0]:
                best = (score, delimiter, width)
    return best[1:]


def _row(fields: list[str], raw: str, line: int, delimiter: str, width: int) -> Iterator[Block]:
    cells: list[tuple[str, int, int]] = []
    at, here, line_start, extra = 0, line, 0, len(fields) - width
    for field in fields:
        spaced = raw.startswith(" ", at)
        while raw.startswith(" ", at):
            at += 1
        quoted = raw.startswith('"', at)
        if extra > 0 and spaced and cells and not quoted:
            # A row that is too wide has a comma in a sentence that nobody quoted.
            cells[-1], extra = (f"{cells[-1][0]}{delimiter} {field}", *cells[-1][1:]), extra - 1
        else:
            cells.append((field, here, at - line_start + quoted + 1))
        end = at + len(field) + (field.count('"') + 2) * quoted + 1
        if "\n" in field:
            here, line_start = here + field.count("\n"), raw.rfind("\n", at, end - 1) + 1
        at = end
    for index, (text, number, column) in enumerate(cells):
        yield from lines_of(text, at_line(number, column), "cell", (0, line, index), runs_on=True)
