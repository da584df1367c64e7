"""What a Word paragraph or run is, by its own properties and by the styles that it is based on.

In the XML, `pPr` holds the properties of a paragraph, and `rPr` those of a run of text.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mom_core._base.limits import NESTING
from mom_core._readers.office.paragraph_kind import LIST_INDENT, ParagraphKind
from mom_core._readers.xml_stream import is_on, number

# A switch is a property of text that is either on or off. Each is named by its tag.
BOLD = "b"
ITALIC = "i"
HIDING_SWITCHES = frozenset({"strike", "dstrike", "vanish"})
_SWITCHES = HIDING_SWITCHES | {BOLD, ITALIC}

_HEADING_NAME = re.compile(r"heading ?(?P<rank>\d?)\b|title$")
_LIST_NAME = re.compile(r"list ?(?:bullet|number) ?(?P<level>\d?)")
_BODY_TEXT_LEVEL = 9
"""Headings have the outline levels from 0 to 8."""


class Style(NamedTuple):
    name: str = ""
    """It is in lower case."""
    switches: frozenset[str] = frozenset()
    """Those that are on."""
    outline_level: int = _BODY_TEXT_LEVEL
    is_numbered: bool = False
    """To Word, a bullet is a kind of numbering too."""
    list_depth: int = 0


class Styles:
    def __init__(self, definitions: Iterable[Element]) -> None:
        self._definitions = {definition.get("styleId"): definition for definition in definitions}
        self._style = cache(self._resolve)

    def of_paragraph(self, paragraph: Element) -> Style:
        return _with_layout_of(paragraph, self._style(style_id_of(paragraph)))

    def switches(self, run: Element, paragraph_style: Style) -> frozenset[str]:
        """The switches that are on for a run."""
        character_style = self._style(_value(run, "rPr", "rStyle"))
        # In Word, a switch that both the character style and the paragraph style turn on is off.
        inherited = paragraph_style.switches ^ character_style.switches
        return _with_switches_of(run, inherited)

    def _resolve(self, style_id: str | None) -> Style:
        """A style with all that it inherits."""
        lineage = self._lineage(style_id)
        written_name = _value(lineage[0], "name") if lineage else None
        name = written_name or style_id or ""
        style = Style(name.lower())
        for definition in reversed(lineage):
            style = _with_layout_of(definition, style)
            style = style._replace(switches=_with_switches_of(definition, style.switches))
        return style

    def _lineage(self, style_id: str | None) -> list[Element]:
        """The style's definition, then that of the style that it is based on, and so on."""
        lineage: list[Element] = []
        # A style may be based on itself, so the search has to stop somewhere.
        while style_id and style_id in self._definitions and len(lineage) < NESTING:
            definition = self._definitions[style_id]
            lineage.append(definition)
            style_id = _value(definition, "basedOn")
        return lineage


def style_id_of(paragraph: Element) -> str | None:
    return _value(paragraph, "pPr", "pStyle")


def kind_of(style: Style) -> ParagraphKind:
    if heading := _HEADING_NAME.match(style.name):
        return ParagraphKind("heading", number(heading["rank"], 1))
    if style.outline_level < _BODY_TEXT_LEVEL:
        return ParagraphKind("heading", style.outline_level + 1)
    if list_name := _LIST_NAME.match(style.name):
        # The style "List Bullet 2" is one level deep.
        depth_in_name = number(list_name["level"], 1) - 1
        return ParagraphKind("item", LIST_INDENT * (style.list_depth or depth_in_name))
    if style.is_numbered:
        return ParagraphKind("item", LIST_INDENT * style.list_depth)
    return ParagraphKind("paragraph", 0)


def _with_layout_of(owner: Element, style: Style) -> Style:
    """The style, changed by what a paragraph or a definition says about outline and numbering."""
    properties = owner.find("pPr")
    if properties is None:
        return style
    # The list with the id 0 stands for no list.
    list_id = number(_value(properties, "numPr", "numId"), int(style.is_numbered))
    return style._replace(
        outline_level=number(_value(properties, "outlineLvl"), style.outline_level),
        is_numbered=list_id != 0,
        list_depth=number(_value(properties, "numPr", "ilvl"), style.list_depth),
    )


def _with_switches_of(owner: Element, inherited: frozenset[str]) -> frozenset[str]:
    """The inherited switches, changed by those that a run or a definition turns on or off."""
    properties = owner.find("rPr")
    if properties is None:
        return inherited
    own = [switch for switch in properties if switch.tag in _SWITCHES]
    if not own:
        return inherited
    mentioned = {switch.tag for switch in own}
    turned_on = {switch.tag for switch in own if is_on(switch)}
    return (inherited - mentioned) | turned_on


def _value(element: Element, *path: str) -> str | None:
    """The `val` of a descendant. One `find` for each step is many times faster than a path."""
    for tag in path:
        child = element.find(tag)
        if child is None:
            return None
        element = child
    return element.get("val")
