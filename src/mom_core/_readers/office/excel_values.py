"""What an Excel cell shows, and what is struck out in it."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from mom_core._readers.lines import paired
from mom_core._readers.office.archive import Package
from mom_core._readers.xml_stream import is_on, number

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DATE_FORMATS = {*range(14, 23), 45, 46, 47}
_DATE_CODE = re.compile(r'(?:"[^"]*"|\[[^\]]*\]|[\\_*].|[^"\[\\_*dmyhs])*+[dmyhs]', re.IGNORECASE)
_Runs = list[tuple[str, bool | None]]
"""Text, and whether it is struck out. None leaves that to the cell."""


class Values:
    def __init__(self, package: Package, book: str, *, from_1904: bool) -> None:
        self._package = package
        self._epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self._strings = [_runs(each) for each in _elements(package, book, "sharedStrings", "si")]
        parts = {
            each.tag: each
            for each in _elements(package, book, "styles", "fonts", "numFmts", "cellXfs")
        }
        fonts, codes, formats = (
            list(parts.get(tag, ())) for tag in ("fonts", "numFmts", "cellXfs")
        )
        struck = {index for index, font in enumerate(fonts) if is_on(font.find("strike"))}
        dated = {
            number(each.get("numFmtId"))
            for each in codes
            if _DATE_CODE.match(each.get("formatCode", ""))
        }
        dated |= _DATE_FORMATS
        self._struck = {
            index for index, each in enumerate(formats) if number(each.get("fontId")) in struck
        }
        self._dated = {
            index for index, each in enumerate(formats) if number(each.get("numFmtId")) in dated
        }

    def of(self, cell: Element) -> tuple[str, str]:
        style, texts = number(cell.get("s")), ["", ""]
        for text, is_struck in self._content(cell, style):
            texts[style in self._struck if is_struck is None else is_struck] += text
        return texts[0], texts[1]

    def _content(self, cell: Element, style: int) -> _Runs:
        kind, stored = cell.get("t", "n"), cell.findtext("v", "")
        if (inline := cell.find("is")) is not None:
            return _runs(inline)
        if kind == "s":
            index = number(stored.strip(), len(self._strings))
            if stored and index >= len(self._strings):
                raise self._package.damaged("the text of some cells is missing")
            return self._strings[index] if stored else []
        if kind == "b":
            return [(str(stored == "1"), None)]
        return [
            (
                self._date(stored) if kind == "n" and style in self._dated else _unescaped(stored),
                None,
            )
        ]

    def _date(self, stored: str) -> str:
        try:
            moment = self._epoch + timedelta(seconds=round(float(stored) * 86_400))
        except (ValueError, OverflowError):
            return stored
        return str(moment.time() if moment.date() == self._epoch.date() else moment)


def lacks_value(cell: Element) -> bool:
    """Programs that write formulas without working them out store nothing, or a zero even where text is due."""
    formula, stored = cell.findtext("f"), cell.findtext("v")
    if formula is None or cell.find("is") is not None:
        return False
    return (
        stored is None
        or (not stored and cell.get("t") != "str")
        or (stored == "0" and '?"' in formula)
    )


def _elements(package: Package, book: str, kind: str, *tags: str) -> Iterator[Element]:
    part = package.linked(book, kind, f"xl/{kind}.xml")
    if part in package:
        yield from (element for tag, element in package.events(part, tags) if tag in tags)


def _runs(string: Element) -> _Runs:
    """A run with a font of its own takes nothing from the cell's. A phonetic guide is no part of the text."""
    runs = _Runs()
    for part in string:
        if part.tag == "t":
            runs.append((_unescaped(part.text or ""), None))
        elif part.tag == "r":
            font = part.find("rPr")
            runs.append(
                (
                    _unescaped(part.findtext("t", "")),
                    None if font is None else is_on(font.find("strike")),
                )
            )
    return runs


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = paired(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))
    return text.replace("\r\n", "\n").replace("\r", "\n")
