"""List markers and headings that were typed as text, as in anything pasted from Word or Google Docs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import attrs

from mom_core._matching.memo import compiled
from mom_core._readers.model import Block

_MARKER = compiled(
    r"(?P<heading>#{1,6}) +"
    r"|(?P<number>\(?\d{1,3}(?:\.\d{1,3})*[a-z]?(?:[.)]\)?(?=\D)|:(?=\s)| ?[-–](?= )|(?=\t))"
    r"|\d{1,3}(?:\.\d{1,3})+(?=\s+[A-Z])"
    r"|(?:Q|Question )\d{1,3}[a-z]?(?:[.):]|(?= [A-Z]))|[A-HJ-O]\d{1,2}[a-z]?[.)](?=\s))\s*"
    r"|(?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)])\s+"
    r"|(?:[-*+–—>]|o(?=\t|  | [A-Z“\"(\[])|[§Øü](?=\s)|\[[ xX]?\])\s+|[•◦▪▫‣⁃·●○■□◆◇►▶➢➤→☐☑☒\uf000-\uf8ff]\s*"
)
_TAGS = compiled(
    r'<(?P<name>[a-z][\w-]*)(?: [\w-]+="(?P<sort>bad|good)")?(?: [^<>]*)?>'
    r"(?:(?P<inside>.+)</(?P=name)>)?|</[a-z][\w-]*>"
)
_RULE = compiled(r"(?:[-=_*~─—] ?){3,}")
TAG_LEVEL = 7
"""The rank of a heading that was a tag, such as <examples>."""
_LINE_NUMBER = compiled(r"(\d{1,5})\s+(?=\S)")
_INITIAL = compiled(r"^([A-Z])\.(?=\s+[^\s_.])")
_SPEAKER_INITIALS = ({"Q", "A"}, {"I", "R"}, {"I", "P"})


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def resolve(blocks: list[Block]) -> Iterator[Block]:
    for block in _initials_as_labels(_without_line_numbers(blocks)):
        if block.role == "speech":
            yield block
        elif block.text[0] == "<" and (tags := _TAGS.fullmatch(block.text)):
            # A prompt marks its parts with tags. One alone on a line opens or closes a section.
            title = f"{tags['sort'] or ''} {tags['name'] or f'({block.text})'}".strip()
            inside = (tags["inside"] or "").strip()
            yield (
                attrs.evolve(block, text=inside)
                if inside
                else attrs.evolve(block, text=title, role="heading", level=TAG_LEVEL)
            )
        elif not (block.text[0] in "-=_*~─—" and _RULE.fullmatch(block.text)):
            while (marker := _MARKER.match(block.text)) and marker.end() < len(block.text):
                block = _without(marker, block)
            yield attrs.evolve(block, text=block.text.replace("**", "").strip() or "*") if "**" in block.text else block


def _without_line_numbers(blocks: list[Block]) -> list[Block]:
    """An archive's transcript numbers every line in the margin, counting up or starting again on each page."""
    if len(blocks) < 6 or not blocks[len(blocks) // 2].text[0].isdigit():
        return blocks
    found = [_LINE_NUMBER.match(block.text) for block in blocks]
    counting = sum(int(second[1]) == int(first[1]) + 1 for first, second in pairwise(found) if first and second)
    if counting < 0.7 * len(blocks):
        return blocks
    return [block._from(number.end()) if number else block for block, number in zip(blocks, found, strict=True)]


def _initials_as_labels(blocks: list[Block]) -> list[Block]:
    """`Q.` and `A.` that take turns are speakers, and no lettered list."""
    initials = Counter(block.text[0] for block in blocks if _INITIAL.match(block.text))
    if initials.keys() not in _SPEAKER_INITIALS or min(initials.values()) < 2:
        return blocks
    return [attrs.evolve(block, text=_INITIAL.sub(r"\1:", block.text)) for block in blocks]


def _without(marker: re.Match[str], block: Block) -> Block:
    role, level = block.role, block.level
    if marker["heading"]:
        role, level = "heading", len(marker["heading"])
    elif role in ("paragraph", "quote"):
        # Pasting often loses the indent, so letters count as deeper than numbers, and bullets as deeper still.
        role, level = "item", level + (0 if marker["number"] else 1 if marker["letter"] else 2)
    return block._from(marker.end(), role=role, level=level)
