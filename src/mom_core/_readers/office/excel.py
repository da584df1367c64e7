"""Excel workbooks, read as a stream of cells."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mom_core._base.errors import MomError, first_few
from mom_core._model.blocks import Block, Location
from mom_core._readers.lines import lines_of
from mom_core._readers.model import Source
from mom_core._readers.office.archive import Package
from mom_core._readers.office.excel_values import Values, lacks_value
from mom_core._readers.xml_stream import number

_CELL_REFERENCE = re.compile(r"(?P<column>[A-Z]{1,3})(?P<row>\d{1,9})")
_MOST_FORMULAS_NAMED = 5


def read(source: Source) -> Iterator[Block]:
    package = Package(source.data, "Excel")
    workbook = package.main_part("xl/workbook.xml")
    events = list(package.events(workbook))
    root_tag, _ = events[0]
    if root_tag != "workbook":
        raise MomError(
            "this is an Office file, but not an Excel workbook; export it as .xlsx, .docx or PDF"
        )
    from_1904 = any(element.get("date1904") in ("1", "true") for _, element in events)
    links = package.links(workbook)
    values = Values(package, workbook, from_1904=from_1904)
    for tag, element in events:
        if tag != "sheet":
            continue
        name = element.get("name", "")
        is_visible = element.get("state", "visible") == "visible"
        link = links.get(element.get("id", ""))
        if link is None:
            if is_visible:
                source.unread.append(f"the sheet {name} is missing from the file")
            continue
        sheet = _Sheet(package, link.part, name, values)
        if is_visible:
            yield from sheet.blocks()
            source.unread.extend(sheet.unread)
        else:
            for block in sheet.cells():
                yield Block(block.text, block.location, skip="on a hidden sheet")


class _Cell(NamedTuple):
    row: int
    column: int
    element: Element


class _Sheet:
    def __init__(self, package: Package, part: str, name: str, values: Values) -> None:
        self._package = package
        self._part = part
        self._name = name
        self._values = values
        self.unread: list[str] = []

    def blocks(self) -> Iterator[Block]:
        yield from self.cells()
        links = self._package.links(self._part).values()
        if any(link.kind in ("oleObject", "package") for link in links):
            self._report_unread("an embedded object")
        for link in links:
            if link.kind == "drawing":
                yield from self._text_boxes(link.part)

    def cells(self) -> Iterator[Block]:
        formulas_without_value = []
        for row, column, element in self._filled_cells():
            place = Location(f"{self._name}!{_column_letters(column)}{row}")
            shown, struck = self._values.of(element)
            yield from lines_of(shown, place, "cell", (self._name, row, column))
            if struck:
                yield Block(struck, place, skip="struck out")
            if lacks_value(element):
                formulas_without_value.append(place.label)
        if formulas_without_value:
            self.unread.append(_no_value_stored(formulas_without_value))

    def _filled_cells(self) -> Iterator[_Cell]:
        """A row or a cell that does not say where it is comes straight after the one before."""
        row = 0
        column = 0
        for tag, element in self._package.events(self._part, {"c"}):
            if tag == "row":
                row = number(element.get("r"), row + 1)
                column = 0
            elif tag == "c":
                if reference := _CELL_REFERENCE.fullmatch(element.get("r", "")):
                    row = int(reference["row"])
                    column = _column_number(reference["column"])
                else:
                    column += 1
                if len(element):
                    yield _Cell(row, column, element)

    def _text_boxes(self, drawing: str) -> Iterator[Block]:
        place = Location(f"{self._name}!text box")
        # A Fallback repeats a shape for older programs. Taking it whole passes over its text.
        for tag, element in self._package.events(drawing, {"txBody", "Fallback"}):
            if tag == "relIds":
                self._report_unread("a SmartArt diagram")
            elif tag == "txBody":
                for paragraph in element.iter("p"):
                    yield from lines_of(_paragraph_text(paragraph), place)

    def _report_unread(self, what: str) -> None:
        self.unread.append(f"{what} on the sheet {self._name} could not be read")


def _paragraph_text(paragraph: Element) -> str:
    return "".join("\n" if run.tag == "br" else run.findtext("t", "") for run in paragraph)


def _no_value_stored(cells: Sequence[str]) -> str:
    where = first_few(cells, _MOST_FORMULAS_NAMED)
    return f"no value is stored for the formula in {where}; open the file in Excel and save it"


def _column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    column = 0
    for letter in letters:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column


def _column_letters(column: int) -> str:
    letters = ""
    while column:
        column, index = divmod(column - 1, len(ascii_uppercase))
        letters = ascii_uppercase[index] + letters
    return letters
