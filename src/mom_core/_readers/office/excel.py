"""Excel workbooks, read as a stream of cells."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block, Location
from mom_core._readers.lines import lines_of
from mom_core._readers.model import Source
from mom_core._readers.office.archive import Package
from mom_core._readers.office.excel_values import Values, lacks_value
from mom_core._readers.xml_stream import number

_REFERENCE = re.compile(r"([A-Z]{1,3})(\d{1,9})")
_NAMED_AT_MOST = 5


def read(source: Source) -> Iterator[Block]:
    package = Package(source.data, "Excel")
    book = package.linked("", "officeDocument", "xl/workbook.xml")
    events = list(package.events(book))
    if events[0][0] != "workbook":
        raise MomError(
            "this is an Office file, but not an Excel workbook; export it as .xlsx, .docx or PDF"
        )
    from_1904 = any(element.get("date1904") in ("1", "true") for _, element in events)
    links, values = package.links(book), Values(package, book, from_1904=from_1904)
    for entry in (element for tag, element in events if tag == "sheet"):
        name, link = entry.get("name", ""), links.get(entry.get("id", ""))
        if entry.get("state", "visible") != "visible":
            blocks = _cells(package, link.part, name, values, []) if link else ()
            yield from (
                Block(each.text, each.location, skip="on a hidden sheet") for each in blocks
            )
        elif link:
            yield from _cells(package, link.part, name, values, source.unread)
            yield from _text_boxes(package, link.part, name, source.unread)
        else:
            source.unread.append(f"the sheet {name} is missing from the file")


def _cells(
    package: Package, part: str, sheet: str, values: Values, unread: list[str]
) -> Iterator[Block]:
    formulas = []
    for row, column, cell in _placed(package, part):
        place, (shown, struck) = Location(f"{sheet}!{_letters(column)}{row}"), values.of(cell)
        package.spend(
            len(shown) + len(struck) if cell.get("t") == "s" else 0
        )  # A shared string counts each time.
        yield from lines_of(shown, place, "cell", (sheet, row, column))
        if struck:
            yield Block(struck, place, skip="struck out")
        if lacks_value(cell):
            formulas.append(place.label)
    if formulas:
        more = f" and {len(formulas) - _NAMED_AT_MOST} more" * (len(formulas) > _NAMED_AT_MOST)
        where = ", ".join(formulas[:_NAMED_AT_MOST]) + more
        unread.append(
            f"no value is stored for the formula in {where}; open the file in Excel and save it"
        )


def _placed(package: Package, part: str) -> Iterator[tuple[int, int, Element]]:
    """Each cell that holds anything, with its row and column. One that names no place comes after the last."""
    row = column = 0
    for tag, element in package.events(part, {"c"}):
        if tag == "row":
            row, column = number(element.get("r"), row + 1), 0
        elif tag == "c":
            column += 1
            if reference := _REFERENCE.fullmatch(element.get("r", "")):
                row = int(reference[2])
                column = sum(
                    (ord(each) - 64) * 26**power
                    for power, each in enumerate(reversed(reference[1]))
                )
            if len(element):
                yield row, column, element


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def _text_boxes(package: Package, part: str, sheet: str, unread: list[str]) -> Iterator[Block]:
    links = package.links(part).values()
    if any(link.kind in ("oleObject", "package") for link in links):
        unread.append(f"an embedded object on the sheet {sheet} could not be read")
    for drawing in (link.part for link in links if link.kind == "drawing"):
        for tag, element in package.events(drawing, {"txBody", "Fallback"}):
            if tag == "relIds":
                unread.append(f"a SmartArt diagram on the sheet {sheet} could not be read")
            for paragraph in element.iter("p") if tag == "txBody" else ():
                parts = ("\n" if each.tag == "br" else each.findtext("t", "") for each in paragraph)
                yield from lines_of("".join(parts), Location(f"{sheet}!text box"))
