"""What an Excel cell shows, and what is struck out in it.

In a cell's XML, `t` is its type and `s` its style. It holds a value `v`, a formula `f` or an
inline string `is`.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mom_core._base.files import with_lf_line_ends
from mom_core._readers.lines import paired
from mom_core._readers.office.archive import Package
from mom_core._readers.xml_stream import is_on, number

_NUMBER_TYPE = "n"
_BOOLEAN_TYPE = "b"
_SHARED_STRING_TYPE = "s"
_FORMULA_TEXT_TYPE = "str"

_SECONDS_IN_A_DAY = 86_400
_ESCAPED_CHARACTER = re.compile(r"_x([0-9A-Fa-f]{4})_")
_BUILT_IN_DATE_FORMATS = {*range(14, 23), 45, 46, 47}
_DATE_FORMAT_CODE = re.compile(
    r"""
    (?: "[^"]*"             # quoted text
      | \[ [^\]]* \]        # a colour, a condition or a locale
      | [\\_*] .            # an escaped character, or one that is used as padding
      | [^"\[\\_*dmyhs]     # anything else that is no part of a date
    )*+
    [dmyhs]                 # a day, a month or minute, a year, an hour or a second
    """,
    re.IGNORECASE | re.VERBOSE,
)


class CellText(NamedTuple):
    shown: str
    struck: str


class _Run(NamedTuple):
    """A piece of a cell's text that has one font."""

    text: str
    is_struck: bool | None = None
    """None leaves that to the style of the cell."""


class Values:
    """Reads cells with the help of a workbook's shared strings and styles."""

    def __init__(self, package: Package, workbook: str, *, from_1904: bool) -> None:
        self._package = package
        self._day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

        strings_part = package.linked(workbook, "sharedStrings", "xl/sharedStrings.xml")
        self._shared_strings = [_runs(string) for string in package.elements(strings_part, "si")]

        styles_part = package.linked(workbook, "styles", "xl/styles.xml")
        sections = {
            section.tag: list(section)
            for section in package.elements(styles_part, "fonts", "numFmts", "cellXfs")
        }
        styles = sections.get("cellXfs", [])
        self._struck_styles = set(_struck_styles(styles, sections.get("fonts", [])))
        self._date_styles = set(_date_styles(styles, sections.get("numFmts", [])))

    def of(self, cell: Element) -> CellText:
        style = number(cell.get("s"))
        shown = ""
        struck = ""
        for text, is_struck in self._content(cell, style):
            if is_struck is None:
                is_struck = style in self._struck_styles
            if is_struck:
                struck += text
            else:
                shown += text
        if cell.get("t") == _SHARED_STRING_TYPE:
            # It is stored once, but it counts towards the size limit in each cell that uses it.
            self._package.count_unpacked(len(shown) + len(struck))
        return CellText(shown, struck)

    def _content(self, cell: Element, style: int) -> list[_Run]:
        inline_string = cell.find("is")
        if inline_string is not None:
            return _runs(inline_string)
        cell_type = cell.get("t", _NUMBER_TYPE)
        stored = cell.findtext("v", "")
        if cell_type == _SHARED_STRING_TYPE:
            return self._shared_string(stored)
        if cell_type == _BOOLEAN_TYPE:
            return [_Run("True" if stored == "1" else "False")]
        if cell_type == _NUMBER_TYPE and style in self._date_styles:
            return [_Run(self._date(stored))]
        return [_Run(_unescaped(stored))]

    def _shared_string(self, stored: str) -> list[_Run]:
        if not stored:
            return []
        count = len(self._shared_strings)
        index = number(stored.strip(), default=count)
        if index >= count:
            raise self._package.damaged("the text of some cells is missing")
        return self._shared_strings[index]

    def _date(self, stored: str) -> str:
        """Excel stores a date as a number of days, and a time of day as a fraction of one."""
        try:
            seconds = round(float(stored) * _SECONDS_IN_A_DAY)
            moment = self._day_zero + timedelta(seconds=seconds)
        except (ValueError, OverflowError):
            return stored
        if moment.date() == self._day_zero.date():
            return str(moment.time())
        return str(moment)


def lacks_value(cell: Element) -> bool:
    """Whether the cell has a formula that the program which wrote it never worked out."""
    formula = cell.findtext("f")
    if formula is None or cell.find("is") is not None:
        return False
    stored = cell.findtext("v")
    if stored is None:
        return True
    if stored == "":
        return cell.get("t") != _FORMULA_TEXT_TYPE
    # Some programs store a zero for every formula, even one that plainly builds a question.
    return stored == "0" and '?"' in formula


def _struck_styles(styles: Iterable[Element], fonts: Iterable[Element]) -> Iterator[int]:
    struck_fonts = {index for index, font in enumerate(fonts) if is_on(font.find("strike"))}
    for index, style in enumerate(styles):
        if number(style.get("fontId")) in struck_fonts:
            yield index


def _date_styles(styles: Iterable[Element], number_formats: Iterable[Element]) -> Iterator[int]:
    date_formats = set(_BUILT_IN_DATE_FORMATS)
    for number_format in number_formats:
        if _DATE_FORMAT_CODE.match(number_format.get("formatCode", "")):
            date_formats.add(number(number_format.get("numFmtId")))
    for index, style in enumerate(styles):
        if number(style.get("numFmtId")) in date_formats:
            yield index


def _runs(string: Element) -> list[_Run]:
    """A string holds plain text `t` and runs `r`. Anything else is a guide to pronunciation."""
    runs = []
    for child in string:
        if child.tag == "t":
            runs.append(_Run(_unescaped(child.text or "")))
        elif child.tag == "r":
            # A run with a font of its own takes nothing from the cell's.
            font = child.find("rPr")
            is_struck = None if font is None else is_on(font.find("strike"))
            runs.append(_Run(_unescaped(child.findtext("t", "")), is_struck))
    return runs


def _unescaped(text: str) -> str:
    """Excel writes a character that XML cannot hold by its code, as in `_x000D_`."""
    if "_x" in text:
        text = _ESCAPED_CHARACTER.sub(lambda escape: chr(int(escape[1], 16)), text)
        text = paired(text)
    return with_lf_line_ends(text)
