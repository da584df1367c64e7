"""What an OpenDocument style makes of text, with the styles that it is based on."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mom_core._readers.stretches import is_bold_weight, is_italic_style
from mom_core._readers.xml_stream import number

# A style's name has `_20_` in place of a space.
_HEADING_NAME = re.compile(r"Heading(?:_20_)?(?P<rank>\d)|Title")
_LONGEST_LINEAGE = 20
"""A style may be based on itself, so the search for its ancestors has to stop somewhere."""


class Look(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_hidden: bool = False
    """Text that is struck out counts as hidden."""


class Styles:
    def __init__(self) -> None:
        self._definitions: dict[str | None, Element] = {}

    def add(self, style: Element) -> None:
        if style.get("family") in ("paragraph", "text"):
            self._definitions[style.get("name")] = style

    def heading_rank(self, name: str | None) -> int:
        """It is 0 for a style that is not a heading's."""
        for ancestor in self._lineage(name):
            if heading := _HEADING_NAME.fullmatch(ancestor):
                return number(heading["rank"], 1)
        return 0

    def look(self, name: str | None, outer: Look) -> Look:
        """Whatever the style says nothing about stays as in the text around it."""
        properties = self._text_properties(name)
        weight = properties.get("font-weight")
        slant = properties.get("font-style")
        display = properties.get("display")
        line_through = properties.get("text-line-through-style")

        is_bold = outer.is_bold if weight is None else is_bold_weight(weight)
        is_italic = outer.is_italic if slant is None else is_italic_style(slant)
        if display is None and line_through is None:
            return Look(is_bold, is_italic, outer.is_hidden)
        is_struck = line_through not in (None, "none")
        return Look(is_bold, is_italic, is_hidden=display == "none" or is_struck)

    def _text_properties(self, name: str | None) -> dict[str, str]:
        properties: dict[str, str] = {}
        for ancestor in reversed(self._lineage(name)):
            if ancestor not in self._definitions:
                continue
            own = self._definitions[ancestor].find("text-properties")
            if own is not None:
                properties.update(own.attrib)
        return properties

    def _lineage(self, name: str | None) -> list[str]:
        """The style's name, then that of the style that it is based on, and so on."""
        names: list[str] = []
        while name and len(names) < _LONGEST_LINEAGE:
            names.append(name)
            if name not in self._definitions:
                break
            name = self._definitions[name].get("parent-style-name")
        return names
