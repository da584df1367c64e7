"""List markers and headings that were typed as text, as in anything pasted from Word or Google Docs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._script.passages import Passage

_MARKER = re.compile(
    r"(?P<heading>#{1,6}) +"
    r"|(?P<number>\(?\d{1,3}(?:\.\d{1,3})*[a-z]?(?:[.)]\)?(?=\D)|:(?=\s)| ?[-–](?= )|(?=\t))"
    r"|\d{1,3}(?:\.\d{1,3})+(?=\s+[A-Z])"
    r"|(?:Q|Question )\d{1,3}[a-z]?(?:[.):]|(?= [A-Z]))|[A-HJ-O]\d{1,2}[a-z]?[.)](?=\s))\s*"
    r"|(?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)])\s+"
    r"|(?:[-*+–—>]|o(?=\t|  | [A-Z“\"(\[])|[§Øü](?=\s)|\[[ xX]?\])\s+|[•◦▪▫‣⁃·●○■□◆◇►▶➢➤→☐☑☒\uf000-\uf8ff]\s*"
)
_TAGS = re.compile(
    r'<(?P<name>[a-z][\w-]*)(?: [\w-]+="(?P<sort>bad|good)")?(?: [^<>]*)?>'
    r"(?:(?P<inside>.+)</(?P=name)>)?|</[a-z][\w-]*>"
)
_BOLD = re.compile(r"\*\*")
_RULE = re.compile(r"(?:[-=_*~─—] ?){3,}")
TAG_LEVEL = 7
"""The rank of a heading that was a tag, such as <examples>."""
_LINE_NUMBER = re.compile(r"(\d{1,5})\s+(?=\S)")
_INITIAL = re.compile(r"^([A-Z])\.(?=\s+[^\s_.])")
_SPEAKER_INITIALS = ({"Q", "A"}, {"I", "R"}, {"I", "P"})


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    for block in _initials_as_labels(_without_line_numbers(blocks)):
        if block.role == "speech":
            yield block
        elif block.text[0] == "<" and (tags := _TAGS.fullmatch(block.text)):
            # A prompt marks its parts with tags. One alone on a line opens or closes a section.
            title = f"{tags['sort'] or ''} {tags['name'] or f'({block.text})'}".strip()
            inside = block.text.slice(*tags.span("inside")).stripped() if tags["inside"] else None
            yield (
                block.saying(inside)
                if inside
                else block._replace(text=block.text.replaced_by(title), role="heading", level=TAG_LEVEL)
            )
        elif not (block.text[0] in "-=_*~─—" and _RULE.fullmatch(block.text)):
            while (marker := _MARKER.match(block.text)) and marker.end() < len(block.text):
                block = _without(marker, block)
            yield (
                block.saying(block.text.substitute(_BOLD, "").stripped() or block.text) if "**" in block.text else block
            )


def _without_line_numbers(blocks: list[Passage]) -> list[Passage]:
    """An archive's transcript numbers every line in the margin, counting up or starting again on each page."""
    if len(blocks) < 6 or not blocks[len(blocks) // 2].text[0].isdigit():
        return blocks
    found = [_LINE_NUMBER.match(block.text) for block in blocks]
    counting = sum(int(second[1]) == int(first[1]) + 1 for first, second in pairwise(found) if first and second)
    if counting < 0.7 * len(blocks):
        return blocks
    return [block.rest(number.end()) if number else block for block, number in zip(blocks, found, strict=True)]


def _initials_as_labels(blocks: list[Passage]) -> list[Passage]:
    """`Q.` and `A.` that take turns are speakers, and no lettered list."""
    initials = Counter(block.text[0] for block in blocks if _INITIAL.match(block.text))
    if initials.keys() not in _SPEAKER_INITIALS or min(initials.values()) < 2:
        return blocks
    return [block.saying(block.text.substitute(_INITIAL, lambda found: f"{found[1]}:")) for block in blocks]


def _without(marker: re.Match[str], block: Passage) -> Passage:
    role, level = block.role, block.level
    if marker["heading"]:
        role, level = "heading", len(marker["heading"])
    elif role in ("paragraph", "quote"):
        # Pasting often loses the indent, so letters count as deeper than numbers, and bullets as deeper still.
        role, level = "item", level + (0 if marker["number"] else 1 if marker["letter"] else 2)
    return block.rest(marker.end(), role=role, level=level)
