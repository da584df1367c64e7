"""Excel workbooks, through openpyxl."""

import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl

from mom_core._model.blocks import Block, Location
from mom_core._readers.archive import opened
from mom_core._readers.lines import lines_of
from mom_core._readers.model import Source


def read(source: Source) -> list[Block]:
    # openpyxl warns about styles and extensions that have no bearing on the text.
    with opened(source.data, "Excel") as file, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        return [block for sheet in book.worksheets for block in _cells(sheet)]


def _cells(sheet: Any) -> Iterator[Block]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut the sheet short.
    for row in sheet.iter_rows():
        for cell in row:
            if cell.value is None:
                continue
            text, place = str(cell.value).replace("_x000D_", ""), Location(f"{sheet.title}!{cell.coordinate}")
            if sheet.sheet_state != "visible":
                yield Block(text, place, skip="on a hidden sheet")
            elif cell.has_style and cell.font.strike:
                yield Block(text, place, skip="struck out")
            else:
                yield from lines_of(text, place, "cell", (sheet.title, cell.row, cell.column))
