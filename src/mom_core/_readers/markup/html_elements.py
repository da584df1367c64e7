"""The HTML elements that are open at a point, with the end tags that people leave out, and what they make of text."""

import re
from collections import deque
from typing import NamedTuple

from mom_core._readers.flow import Tables
from mom_core._readers.stretches import HIDDEN, Stretch, is_bold_weight
from mom_core._readers.xml_stream import number

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_LISTS, _CELLS = {"ul", "ol", "menu"}, {"td", "th"}
BLOCKS = {
    *(
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "button",
        "caption",
        "center",
        "dd",
        "details",
        "div",
    ),
    *(
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "header",
        "hr",
        "html",
        "legend",
        "li",
    ),
    *("main", "nav", "option", "p", "pre", "section", "summary", "table", "textarea", "tr"),
    *_HEADINGS,
    *_LISTS,
    *_CELLS,
}
_VOID = {
    "area",
    "base",
    "col",
    "embed",
    "frame",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "param",
    "source",
    "wbr",
}
_UNSEEN = {"script", "style", "title", "template", "noscript", "xml", "rt"}
_WALLS = {"table", *_CELLS}
# For a start tag: the open elements that it ends, and those that it does not look beyond.
_ENDS = {
    "li": ({"li"}, _LISTS | _WALLS),
    "tr": ({"tr"}, {"table"}),
    "option": ({"option"}, {"select"}),
    **dict.fromkeys(("dd", "dt"), ({"dd", "dt"}, {"dl", *_WALLS})),
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
}
_DEEPEST = 256  # Old pages never close `<font>`. Like a browser, this forgets rather than refuses.
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*:\s*([^;!]*)")
_CLASS = re.compile(r"\s*\w*\.([\w-]+)\s*")
_CSS_NOISE = re.compile(
    r"/\*.*?(?:\*/|\Z)|<!--|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})", re.DOTALL
)


class Open(NamedTuple):
    tag: str = ""
    attributes: dict[str, str] | None = None
    look: Stretch = Stretch("")
    role: tuple[str, int] = ("paragraph", 0)
    lists: int = 0
    keeps_lines: bool = False
    is_unseen: bool = False


class Classes:
    """Rules for one class, by which exports make text bold or struck. A class that hides may be undone by a script."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, str]] = {}

    def add(self, sheet: str) -> None:
        for rule in _CSS_NOISE.sub("", sheet).split("}"):
            selectors, _, body = rule.partition("{")
            kept = {
                name: value
                for name, value in _declared(body).items()
                if name not in ("display", "visibility")
            }
            for found in filter(None, map(_CLASS.fullmatch, selectors.split(","))):
                self._rules.setdefault(found[1], {}).update(kept)

    def style(self, attributes: dict[str, str]) -> dict[str, str]:
        rules = [self._rules.get(name, {}) for name in attributes.get("class", "").split()]
        return {name: value for rule in rules for name, value in rule.items()} | _declared(
            attributes.get("style", "")
        )


def _declared(body: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _DECLARATION.findall(body.lower())}


class OpenElements:
    def __init__(self) -> None:
        self.tables, self.classes = Tables(), Classes()
        self._open = deque[Open](maxlen=_DEEPEST)

    @property
    def top(self) -> Open:
        return self._open[-1] if self._open else Open()

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in BLOCKS and tag != "button":
            self._end({"p"}, BLOCKS)
        if tag in _ENDS:
            self._end(*_ENDS[tag])
        if tag == "table":
            self.tables.open()
        elif tag == "tr":
            self.tables.start_row()
        elif tag in _CELLS:
            self.tables.start_cell(
                number(attributes.get("colspan"), 1), number(attributes.get("rowspan"), 1)
            )
        if tag not in _VOID:
            self._push(tag, attributes)

    def close(self, tag: str) -> None:
        walls = (
            set()
            if tag == "table"
            else {"table"}
            if tag in ("tr", "thead", "tbody", *_CELLS)
            else _WALLS
        )
        inner = self._end(_HEADINGS if tag in _HEADINGS else {tag}, walls)
        if (
            tag not in BLOCKS and tag not in _UNSEEN
        ):  # In `<b><p>Name</b>: words`, the paragraph goes on.
            for each in (each for each in inner if each.tag in BLOCKS - _WALLS - {"tr"}):
                self._push(each.tag, each.attributes or {})

    def _end(self, tags: set[str], walls: set[str]) -> list[Open]:
        """Ends the nearest of these, and gives what was open inside it."""
        for depth, each in enumerate(reversed(self._open), 1):
            if each.tag in tags:
                ended = [self._open.pop() for _ in range(depth)]
                if each.tag == "table":
                    self.tables.close()
                return ended[-2::-1]
            if each.tag in walls:
                break
        return []

    def _push(self, tag: str, attributes: dict[str, str]) -> None:
        outer, style = self.top, self.classes.style(attributes) if attributes else {}
        is_bold = is_bold_weight(
            style.get("font-weight", "bold" if tag in ("b", "strong") or outer.look.bold else "")
        )
        is_struck = tag in ("s", "del", "strike") or any(
            "line-through" in value for value in style.values()
        )
        is_hidden = (
            "hidden" in attributes
            or style.get("display") == "none"
            or style.get("visibility") == "hidden"
        )
        # A page that hides its whole body does so only while it loads.
        skip = (
            HIDDEN if is_struck or (is_hidden and tag not in ("html", "body")) else outer.look.skip
        )
        keeps_lines = (
            outer.keeps_lines
            or tag in ("pre", "textarea")
            or style.get("white-space", "").startswith("pre")
        )
        look, lists, is_unseen = (
            Stretch("", is_bold, skip),
            outer.lists + (tag in _LISTS),
            tag in _UNSEEN,
        )
        self._open.append(
            Open(
                tag,
                attributes,
                look,
                _role(tag, outer),
                lists,
                keeps_lines,
                outer.is_unseen or is_unseen,
            )
        )


def _role(tag: str, outer: Open) -> tuple[str, int]:
    if tag in _HEADINGS:
        return "heading", int(tag[1])
    if tag == "li":
        return "item", 4 * max(outer.lists - 1, 0)
    return ("quote", outer.role[1]) if tag == "blockquote" else outer.role
