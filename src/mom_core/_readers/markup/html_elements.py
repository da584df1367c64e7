"""The HTML elements that are open at a point, and how they show the text inside them.

People leave end tags out, so this supplies them much as a browser does.
"""

from collections import deque
from typing import NamedTuple

from mom_core._model.blocks import MAY_BE_SHOWN, Role
from mom_core._readers.flow import Tables
from mom_core._readers.lines import INDENT
from mom_core._readers.markup.css import Style, Styles
from mom_core._readers.stretches import HIDDEN, is_bold_weight, is_italic_style
from mom_core._readers.xml_stream import number


def _tags(names: str) -> set[str]:
    return set(names.split())


_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_LISTS = _tags("ul ol menu")
_CELLS = _tags("td th")
_TABLE_PARTS = _tags("tr thead tbody") | _CELLS
_TABLE_OR_CELL = {"table"} | _CELLS
_OTHER_BLOCKS = _tags(
    "address article aside blockquote body button caption center dd details div dl dt fieldset "
    "dialog figcaption figure footer form header hr html legend li main nav option p pre section "
    "summary table template textarea tr"
)
BLOCKS = _HEADINGS | _LISTS | _CELLS | _OTHER_BLOCKS
"""The elements whose start tag or end tag ends a paragraph."""
_BLOCKS_OUTSIDE_TABLES = BLOCKS - _TABLE_OR_CELL - _TABLE_PARTS
_WITHOUT_END_TAG = _tags("area base col embed frame hr img input link meta param source wbr")
_UNSEEN = _tags("script style title xml rt")

_DEEPEST = 256
"""Old pages never close `<font>`, so past this depth the outermost elements are forgotten."""


class _Ending(NamedTuple):
    """Ends the nearest open element with one of `tags`, but looks no further out than `stop_at`."""

    tags: set[str]
    stop_at: set[str]


_PARAGRAPH_ENDING = _Ending({"p"}, stop_at=BLOCKS)
_ENDED_BY_START_TAG = {
    "li": _Ending({"li"}, stop_at=_LISTS | _TABLE_OR_CELL),
    "dd": _Ending({"dd", "dt"}, stop_at={"dl"} | _TABLE_OR_CELL),
    "dt": _Ending({"dd", "dt"}, stop_at={"dl"} | _TABLE_OR_CELL),
    "tr": _Ending({"tr"}, stop_at={"table"}),
    "td": _Ending(_CELLS, stop_at={"table"}),
    "th": _Ending(_CELLS, stop_at={"table"}),
    "option": _Ending({"option"}, stop_at={"select"}),
}


def _ended_by_end_tag(tag: str) -> _Ending:
    """A stray end tag inside a table never ends anything outside it."""
    if tag == "table":
        return _Ending({tag}, stop_at=set())
    if tag in _TABLE_PARTS:
        return _Ending({tag}, stop_at={"table"})
    if tag in _HEADINGS:
        return _Ending(_HEADINGS, stop_at=_TABLE_OR_CELL)
    return _Ending({tag}, stop_at=_TABLE_OR_CELL)


class Element(NamedTuple):
    """An open element, with all that it inherits from those around it."""

    tag: str
    attributes: dict[str, str]
    role: Role = "paragraph"
    level: int = 0
    list_depth: int = 0
    is_bold: bool = False
    is_italic: bool = False
    skip: str | None = None
    """Why its text is set aside, if it is hidden or struck out."""
    keeps_lines: bool = False
    is_unseen: bool = False
    """What is inside is no text of the page at all, as with a script."""
    is_in_form: bool = False


_ROOT = Element("", {})


class OpenElements:
    def __init__(self) -> None:
        self.tables = Tables()
        self.styles = Styles()
        self._open: deque[Element] = deque(maxlen=_DEEPEST)

    @property
    def innermost(self) -> Element:
        return self._open[-1] if self._open else _ROOT

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in BLOCKS and tag not in ("button", "template"):
            self._end(_PARAGRAPH_ENDING)
        if tag in _ENDED_BY_START_TAG:
            self._end(_ENDED_BY_START_TAG[tag])
        if tag == "table":
            self.tables.open()
        elif tag == "tr":
            self.tables.start_row()
        elif tag in _CELLS:
            columns = number(attributes.get("colspan"), 1)
            rows = number(attributes.get("rowspan"), 1)
            self.tables.start_cell(columns, rows)
        if tag not in _WITHOUT_END_TAG:
            self._push(tag, attributes)

    def close(self, tag: str) -> None:
        left_open = self._end(_ended_by_end_tag(tag))
        if tag in BLOCKS or tag in _UNSEEN or tag == "noscript":
            return
        # In `<b><p>Name</b>: words` the paragraph goes on, so it is opened again without the bold.
        for element in left_open:
            if element.tag in _BLOCKS_OUTSIDE_TABLES:
                self._push(element.tag, element.attributes)

    def _end(self, ending: _Ending) -> list[Element]:
        """Ends an element, and returns those that were still open inside it, outermost first."""
        count = self._count_ended(ending)
        if not count:
            return []
        inside = [self._open.pop() for _ in range(count - 1)]
        ended = self._open.pop()
        if ended.tag == "table":
            self.tables.close()
        inside.reverse()
        return inside

    def _count_ended(self, ending: _Ending) -> int:
        """How many elements an ending closes: the one that it names, and all inside that."""
        tags, stop_at = ending
        for count, element in enumerate(reversed(self._open), 1):
            if element.tag in tags:
                return count
            if element.tag in stop_at:
                break
        return 0

    def _push(self, tag: str, attributes: dict[str, str]) -> None:
        outer = self.innermost
        style = self.styles.of(tag, attributes) if attributes else {}
        role, level = _role_and_level(tag, outer)
        element = Element(
            tag,
            attributes,
            role,
            level,
            list_depth=outer.list_depth + 1 if tag in _LISTS else outer.list_depth,
            is_bold=_is_bold(tag, style, outer),
            is_italic=_is_italic(tag, style, outer),
            skip=outer.skip or _why_set_aside(tag, attributes, style, outer),
            keeps_lines=outer.keeps_lines or _keeps_lines(tag, style),
            is_unseen=outer.is_unseen or tag in _UNSEEN,
            is_in_form=outer.is_in_form or tag == "form",
        )
        self._open.append(element)


def _role_and_level(tag: str, outer: Element) -> tuple[Role, int]:
    if tag in _HEADINGS:
        return "heading", int(tag.removeprefix("h"))
    if tag == "li":
        return "item", INDENT * max(outer.list_depth - 1, 0)
    if tag == "blockquote":
        return "quote", outer.level
    return outer.role, outer.level


def _is_bold(tag: str, style: Style, outer: Element) -> bool:
    if "font-weight" in style:
        return is_bold_weight(style["font-weight"])
    return outer.is_bold or tag in ("b", "strong")


def _is_italic(tag: str, style: Style, outer: Element) -> bool:
    if "font-style" in style:
        return is_italic_style(style["font-style"])
    return outer.is_italic or tag in ("i", "em")


def _why_set_aside(
    tag: str, attributes: dict[str, str], style: Style, outer: Element
) -> str | None:
    if _is_struck(tag, style):
        return HIDDEN
    if _is_hidden(tag, attributes, style):
        # A form of several steps hides all but the first until their turn comes.
        return MAY_BE_SHOWN if outer.is_in_form or tag == "form" else HIDDEN
    return MAY_BE_SHOWN if tag == "noscript" else None


def _is_struck(tag: str, style: Style) -> bool:
    return tag in ("s", "del", "strike") or "line-through" in " ".join(style.values())


def _is_hidden(tag: str, attributes: dict[str, str], style: Style) -> bool:
    if tag in ("html", "body"):
        return False  # A page that hides its whole body does so only while it loads.
    return (
        "hidden" in attributes
        or style.get("display") == "none"
        or style.get("visibility") == "hidden"
    )


def _keeps_lines(tag: str, style: Style) -> bool:
    return tag in ("pre", "textarea") or style.get("white-space", "").startswith("pre")
