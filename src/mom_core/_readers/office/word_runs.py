"""The text of a Word paragraph. It is stored as runs, each of which has one look."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mom_core._readers.office.word_styles import BOLD, HIDING_SWITCHES, ITALIC, Style, Styles
from mom_core._readers.stretches import DELETED, HIDDEN, Stretch

REMOVED = ("del", "moveFrom")
"""The elements around text that a tracked change took away."""

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEXADECIMAL_CODE = re.compile(r"[0-9A-Fa-f]{1,5}")
# These fonts have pictures in place of letters. Ticks and crosses matter, as they mark examples.
_PICTURE_FONTS = {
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
_PICTURE_OFFSET = 0xF000
"""Word may add this to the code of a picture."""


def stretches(
    parent: Element, paragraph_style: Style, styles: Styles, skip: str | None = None
) -> Iterator[Stretch]:
    """A stretch for each run, even one inside a link, an insertion or another wrapper."""
    for child in parent:
        if len(child) == 0:
            continue
        if child.tag == "r":
            switches = styles.switches(child, paragraph_style)
            hidden = HIDDEN if switches & HIDING_SWITCHES else None
            yield Stretch(_run_text(child), BOLD in switches, skip or hidden, ITALIC in switches)
        elif child.tag in REMOVED:
            yield from stretches(child, paragraph_style, styles, DELETED)
        elif child.tag not in ("pPr", "Fallback"):
            yield from stretches(child, paragraph_style, styles, skip)


def _run_text(run: Element) -> str:
    return "".join(map(_piece_text, run))


def _piece_text(piece: Element) -> str:
    match piece.tag:
        case "t" | "delText":
            return piece.text or ""
        case "sym" | "symEx":
            return _symbol(piece)
        case "AlternateContent":
            return _first_alternative(piece)
        case "ruby":
            # The rest of this element is a guide to pronunciation.
            return "".join(map(_run_text, piece.iterfind("rubyBase/r")))
    return _CHARACTERS.get(piece.tag, "")


def _first_alternative(alternatives: Element) -> str:
    """The same thing is written in several ways for different programs, so one is enough."""
    for alternative in alternatives:
        if text := _run_text(alternative):
            return text
    return ""


def _symbol(symbol: Element) -> str:
    """A symbol that is not known becomes a space."""
    font = symbol.get("font", "").lower()
    written_code = symbol.get("char", "")
    if not _HEXADECIMAL_CODE.fullmatch(written_code):
        return " "
    code = int(written_code, 16)
    if font in _PICTURE_FONTS:
        return _PICTURE_FONTS[font].get(code % _PICTURE_OFFSET, " ")
    character = chr(code)
    return character if character.isprintable() else " "
