"""What an OpenDocument style makes of text, with the styles that it is based on."""

import re
from xml.etree.ElementTree import Element

from mom_core._readers.stretches import HIDDEN, Stretch, is_bold_weight
from mom_core._readers.xml_stream import number

_HEADING = re.compile(r"Heading(?:_20_)?(\d)|Title")
_LONGEST_CHAIN = 20  # A style may be based on itself.


class Styles:
    def __init__(self) -> None:
        self._definitions: dict[str | None, Element] = {}

    def add(self, style: Element) -> None:
        if style.get("family") in ("paragraph", "text"):
            self._definitions[style.get("name")] = style

    def rank(self, name: str | None) -> int:
        """That of a heading, or 0."""
        headings = (_HEADING.fullmatch(each) for each in self._lineage(name))
        return next((number(each[1], 1) for each in headings if each), 0)

    def look(self, name: str | None, outer: Stretch) -> Stretch:
        own: dict[str, str] = {}
        for each in reversed(self._lineage(name)):
            if (
                each in self._definitions
                and (found := self._definitions[each].find("text-properties")) is not None
            ):
                own |= found.attrib
        bold = is_bold_weight(own["font-weight"]) if "font-weight" in own else outer.bold
        hides = [own.get("display") == "none", own.get("text-line-through-style", "none") != "none"]
        is_silent = own.keys().isdisjoint(("display", "text-line-through-style"))
        return Stretch("", bold, HIDDEN if any(hides) else outer.skip if is_silent else None)

    def _lineage(self, name: str | None) -> list[str]:
        names = list[str]()
        while name and len(names) < _LONGEST_CHAIN:
            names.append(name)
            name = (
                self._definitions[name].get("parent-style-name")
                if name in self._definitions
                else None
            )
        return names
