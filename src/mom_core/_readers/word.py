"""Word files. python-docx opens them; its paragraph text leaves out tracked insertions, so this walks the XML."""

from collections.abc import Iterator
from typing import Any

import docx

from mom_core._model.blocks import Block, Location
from mom_core._readers.archive import opened
from mom_core._readers.model import Source
from mom_core._readers.stretches import Stretch, paragraph_blocks

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_Address = tuple[int, ...]


def read(source: Source) -> list[Block]:
    with opened(source.data, "Word") as file:
        document = docx.Document(file)
        return list(_Walk(document.styles.element).blocks(document.element.body, ()))


def _value(element: Any, path: str) -> str | None:
    """The `w:val` at a path: "" for an element without one, and None for no element."""
    found = element.find(_W + path.replace("/", f"/{_W}"))
    return None if found is None else str(found.get(f"{_W}val", ""))


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through content controls and other wrappers."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag != _FALLBACK:
            yield from _children(child, *tags)


def _why_hidden(run: Any) -> str | None:
    if any(outer.tag in (f"{_W}del", f"{_W}moveFrom") for outer in run.iterancestors()):
        return "deleted with tracked changes"
    for mark in run.iterfind(f"{_W}rPr/*"):
        if mark.tag in (f"{_W}strike", f"{_W}dstrike", f"{_W}vanish") and mark.get(f"{_W}val") not in (
            "0",
            "false",
            "off",
        ):
            return "hidden or struck out"
    return None


class _Walk:
    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iterfind(f"{_W}style")}
        self._count = 0
        self._heading: str | None = None
        self._follows = False

    def blocks(self, parent: Any, address: _Address) -> Iterator[Block]:
        for child in _children(parent, f"{_W}p", f"{_W}tbl"):
            if child.tag == f"{_W}p":
                yield from self._paragraph(child, address)
                for box in _children(child, f"{_W}txbxContent"):
                    yield from self.blocks(box, address)
            else:
                yield from self._table(child)

    def _table(self, table: Any) -> Iterator[Block]:
        name = self._count
        for number, row in enumerate(_children(table, f"{_W}tr")):
            column = 0
            for cell in _children(row, f"{_W}tc"):
                yield from self.blocks(cell, (name, number, column))
                column += int(_value(cell, "tcPr/gridSpan") or 1)

    def _paragraph(self, paragraph: Any, address: _Address) -> Iterator[Block]:
        self._count += 1
        stretches = [
            Stretch(
                "".join(
                    part.text or "" if part.tag in (f"{_W}t", f"{_W}delText") else _CHARACTERS.get(part.tag, "")
                    for part in run
                ),
                _value(run, "rPr/b") not in (None, "0", "false", "off") or _value(run, "rPr/rStyle") == "Strong",
                _why_hidden(run),
            )
            for run in _children(paragraph, f"{_W}r")
        ]
        text = "".join(each.text for each in stretches if not each.skip)
        role, level = self._role(paragraph)
        place = Location(f"¶{self._count}", heading=self._heading)
        if role == "heading" and text.strip():
            self._heading = " ".join(text.split())
        follows = self._follows and role == "paragraph" and not address
        yield from paragraph_blocks(stretches, place, role, level, address, follows=follows)
        self._follows = bool(text.strip()) and not address

    def _role(self, paragraph: Any) -> tuple[str, int]:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"), paragraph)
        name = (_value(style, "name") or "").lower()
        rank = int(name[-1]) if name[-1:].isdecimal() else 1
        outline = _value(paragraph, "pPr/outlineLvl") or _value(style, "pPr/outlineLvl")
        if name.startswith("heading") or name == "title":
            return "heading", rank
        if outline and outline != "9":
            return "heading", int(outline) + 1
        if _value(paragraph, "pPr/numPr/numId") not in (None, "0"):
            return "item", 4 * int(_value(paragraph, "pPr/numPr/ilvl") or 0)
        if name.startswith(("list bullet", "list number")):
            return "item", 4 * (rank - 1)
        return "paragraph", 0
