"""What a Word paragraph or run is, by its own properties and by the styles that it is based on."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mom_core._base.limits import NESTING
from mom_core._readers.xml_stream import is_on, number

_SWITCHES = ("b", "strike", "dstrike", "vanish")
_HEADING = re.compile(r"heading ?(\d?)\b|title$")
_LIST = re.compile(r"list ?(?:bullet|number) ?(\d?)")
_BODY_TEXT = 9  # The outline level that means none.


class Style(NamedTuple):
    name: str = ""
    switches: frozenset[str] = frozenset()
    outline: int = _BODY_TEXT
    is_numbered: bool = False
    depth: int = 0


def value(element: Element, *path: str) -> str | None:
    """The `val` of a descendant. Single steps are many times faster than a path."""
    found: Element | None = element
    for tag in path:
        found = None if found is None else found.find(tag)
    return None if found is None else found.get("val")


class Styles:
    def __init__(self, definitions: Iterable[Element]) -> None:
        self._definitions = {each.get("styleId"): each for each in definitions}
        self._named = cache(self._resolved)

    def of_paragraph(self, paragraph: Element) -> Style:
        return _with_layout(self._named(value(paragraph, "pPr", "pStyle")), paragraph)

    def switches(self, run: Element, paragraph: Style) -> frozenset[str]:
        """In Word, a switch that both a character style and a paragraph style turn on is off."""
        return _switched(
            paragraph.switches ^ self._named(value(run, "rPr", "rStyle")).switches, run
        )

    def _resolved(self, style_id: str | None) -> Style:
        chain, link = list[Element](), style_id
        while (
            link and link in self._definitions and len(chain) < NESTING
        ):  # A style may be based on itself.
            chain.append(self._definitions[link])
            link = value(chain[-1], "basedOn")
        style = Style(((value(chain[0], "name") if chain else None) or style_id or "").lower())
        for each in reversed(chain):
            style = _with_layout(style, each)._replace(switches=_switched(style.switches, each))
        return style


def role_of(style: Style) -> tuple[str, int]:
    if heading := _HEADING.match(style.name):
        return "heading", number(heading[1], 1)
    if style.outline < _BODY_TEXT:
        return "heading", style.outline + 1
    listed = _LIST.match(style.name)
    if style.is_numbered or listed:
        return "item", 4 * (style.depth or (number(listed[1], 1) - 1 if listed else 0))
    return "paragraph", 0


def _with_layout(style: Style, owner: Element) -> Style:
    if (own := owner.find("pPr")) is None:
        return style
    return style._replace(
        outline=number(value(own, "outlineLvl"), style.outline),
        is_numbered=bool(number(value(own, "numPr", "numId"), style.is_numbered)),
        depth=number(value(own, "numPr", "ilvl"), style.depth),
    )


def _switched(inherited: frozenset[str], owner: Element) -> frozenset[str]:
    properties = owner.find("rPr")
    own = [] if properties is None else [each for each in properties if each.tag in _SWITCHES]
    return (
        inherited - {each.tag for each in own} | {each.tag for each in own if is_on(each)}
        if own
        else inherited
    )
