"""List markers and headings that were typed as text, as in anything pasted from Word or Google Docs."""

import re
from collections.abc import Iterator

import attrs

from mom_core._matching.memo import compiled
from mom_core._readers.model import Block

_MARKER = compiled(
    r"(?P<heading>#{1,6}) +"
    r"|(?P<number>\(?\d{1,3}(?:\.\d{1,3})*[a-z]?(?:[.)]\)?(?=\D)|:(?=\s)| ?[-–](?= )|(?=\t))"
    r"|\d{1,3}(?:\.\d{1,3})+(?=\s+[A-Z])"
    r"|(?:Q|Question )\d{1,3}[a-z]?(?:[.):]|(?= [A-Z])))\s*"
    r"|(?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)])\s+"
    r"|(?:[-*+–—>]|o(?=\t|  | [A-Z“\"])|[§Øü](?=\s)|\[[ xX]?\])\s+|[•◦▪▫‣⁃·●○■□◆◇►▶➢➤→☐☑☒\uf000-\uf8ff]\s*"
)
_TAGS = compiled(r"<(?P<name>[a-z][\w-]*)(?: [^<>]*)?>(?:(?P<inside>.+)</(?P=name)>)?|</[a-z][\w-]*>")
_RULE = compiled(r"(?:[-=_*~─—] ?){3,}")


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def resolve(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.role == "speech":
            yield block
        elif block.text[0] == "<" and (tags := _TAGS.fullmatch(block.text)):
            # A prompt marks its parts with tags. One alone on a line opens or closes a section.
            inside = (tags["inside"] or "").strip()
            yield (
                attrs.evolve(block, text=inside)
                if inside
                else attrs.evolve(block, text=tags["name"] or f"({block.text})", role="heading", level=7)
            )
        elif not (block.text[0] in "-=_*~─—" and _RULE.fullmatch(block.text)):
            while (marker := _MARKER.match(block.text)) and marker.end() < len(block.text):
                block = _without(marker, block)
            yield attrs.evolve(block, text=block.text.replace("**", "").strip() or "*") if "**" in block.text else block


def _without(marker: re.Match[str], block: Block) -> Block:
    place, role, level = block.location, block.role, block.level
    if place.column:
        place = attrs.evolve(place, column=place.column + marker.end())
    if marker["heading"]:
        role, level = "heading", len(marker["heading"])
    elif role in ("paragraph", "quote"):
        # Pasting often loses the indent, so letters count as deeper than numbers, and bullets as deeper still.
        role, level = "item", level + (0 if marker["number"] else 1 if marker["letter"] else 2)
    return attrs.evolve(block, text=block.text[marker.end() :], location=place, role=role, level=level)
