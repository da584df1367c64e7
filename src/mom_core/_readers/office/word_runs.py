"""The text of a Word paragraph, run by run."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mom_core._readers.office.word_styles import Style, Styles
from mom_core._readers.stretches import DELETED, HIDDEN, Stretch

REMOVED = ("del", "moveFrom")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CODE = re.compile(r"[0-9A-Fa-f]{1,5}")
# These fonts put their pictures where letters would be. Ticks and crosses matter, as they mark examples.
_PICTURES = {
    "wingdings": {
        0xFB: "✗",
        0xFC: "✓",
        0xFD: "✗",
        0xFE: "✓",
        0x6F: "☐",
        0xA8: "☐",
        0xA7: "•",
        0xE0: "→",
    },
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x52: "✓", 0xA3: "☐"},
    "symbol": {0x2D: "-", 0x3F: "?", 0xAE: "→", 0xB7: "•"},
}
_PICTURE_BASE = 0xF000


def stretches(
    parent: Element, style: Style, styles: Styles, skip: str | None = None
) -> Iterator[Stretch]:
    """Through links, insertions, content controls and other wrappers."""
    for child in parent:
        if not len(child):
            continue
        if child.tag == "r":
            switches = styles.switches(child, style)
            yield Stretch(
                _text(child), "b" in switches, skip or (HIDDEN if switches - {"b"} else None)
            )
        elif child.tag not in ("pPr", "Fallback"):
            yield from stretches(child, style, styles, DELETED if child.tag in REMOVED else skip)


def _text(run: Element) -> str:
    return "".join(map(_characters, run))


def _characters(part: Element) -> str:
    match part.tag:
        case "t" | "delText":
            return part.text or ""
        case "sym" | "symEx":
            return _symbol(part.get("font", "").lower(), part.get("char", ""))
        case "AlternateContent":
            return next(filter(None, map(_text, part)), "")
        case "ruby":
            return "".join(map(_text, part.iterfind("rubyBase/r")))
    return _CHARACTERS.get(part.tag, "")


def _symbol(font: str, written: str) -> str:
    code = int(written, 16) if _CODE.fullmatch(written) else 0
    if font in _PICTURES:
        return _PICTURES[font].get(code % _PICTURE_BASE, " ")
    return chr(code) if chr(code).isprintable() else " "
