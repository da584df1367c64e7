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
    r"|(?:\d\ufe0f?\u20e3)+\s*"
    r"|(?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)])\s+"
    r"|(?:[-*+–—>]|o(?=\t|  | [A-Z“\"(\[])|[§Øü](?=\s)|\[[ xX]?\])\s+|[•◦▪▫‣⁃·●○■□◆◇►▶➢➤→☐☑☒\uf000-\uf8ff]\s*"
)
_OPENING = r'<(?P<name>[a-z][\w-]*)(?: [\w-]+="(?P<sort>bad|good)")?(?: [\w-]+=[^<>]*)?>'
_TAG = re.compile(rf"{_OPENING}|</[a-z][\w-]*>")
_ELEMENT = re.compile(rf"{_OPENING}(?P<inside>.{{1,2000}}?)</(?P=name)>")
_EMPTY_BOXES = ("[ ]", "[]", "☐", "□")
_STARRED_LABEL = re.compile(r"\*([QA]\d*:[^*]*)\*\\?")  # Bold, as chat programs and Typst write it.
_BOLD = re.compile(r"\*\*")
_RULE = re.compile(r"(?:[-=_*~─—] ?){3,}")
TAG_LEVEL = 7
"""The rank of a heading that was a tag, such as <examples>."""
_LINE_NUMBER = re.compile(r"(\d{1,5})\s+(?=\S)")
_INITIAL = re.compile(r"^([A-Z])\.(?=\s+[^\s_.])")
_SPEAKER_INITIALS = ({"Q", "A"}, {"I", "R"}, {"I", "P"})


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    for passage in _initials_as_labels(_without_line_numbers(passages)):
        if passage.role == "speech":
            yield passage
        elif words.footer.match(passage.text) and not words.asks(passage.text):
            yield passage._replace(skip="a footer")
        elif not (
            passage.text[0] in "-=_*~─—" and _RULE.fullmatch(passage.text)
        ):  # A rule holds no words.
            yield from (_unmarked(each, words) for each in _untagged(passage))


def _untagged(passage: Passage) -> list[Passage]:
    """A prompt marks its parts with tags. One alone on a line opens or closes a section."""
    text = passage.text
    if text[0] != "<":
        return [passage]
    if (tag := _TAG.fullmatch(text)) and "?" not in text:
        title = f"{tag['sort'] or ''} {tag['name'] or f'({text})'}".strip()
        return [passage._replace(text=text.replaced_by(title), role="heading", level=TAG_LEVEL)]
    if _ELEMENT.sub("", text).strip():
        return [passage]
    insides = (text.slice(*each.span("inside")).stripped() for each in _ELEMENT.finditer(text))
    return [passage.saying(inside) for inside in insides if inside]


def _unmarked(passage: Passage, words: Language) -> Passage:
    while (marker := _MARKER.match(passage.text)) and marker.end() < len(passage.text):
        passage = _without(marker, passage)
        if marker[0].strip() in _EMPTY_BOXES and _is_a_choice(passage.text, words):
            passage = passage._replace(skip="a box to tick")
    if starred := passage.text[0] == "*" and _STARRED_LABEL.fullmatch(passage.text):
        return passage.saying(passage.text.slice(*starred.span(1)), bold=True)
    if "**" not in passage.text:
        return passage
    return passage.saying(
        passage.text.substitute(_BOLD, "").stripped() or passage.text, bold=_is_bold(passage)
    )


def _is_a_choice(text: str, words: Language) -> bool:
    """A guide may also be a checklist of what to say."""
    return (
        not (words.asks(text) or words.is_finished(text) or words.spoken_statement.match(text))
        and len(text) < 50
    )


def _is_bold(passage: Passage) -> bool:
    return passage.bold or bool(re.fullmatch(r"\*\*[^*]+\*\*\W*", passage.text))


def _without_line_numbers(passages: list[Passage]) -> list[Passage]:
    """An archive's transcript numbers every line in the margin, counting up or starting again on each page."""
    if len(passages) < 6 or not passages[len(passages) // 2].text[0].isdigit():
        return passages
    found = [_LINE_NUMBER.match(passage.text) for passage in passages]
    counting = sum(
        int(second[1]) == int(first[1]) + 1 for first, second in pairwise(found) if first and second
    )
    if counting < 0.7 * len(passages):
        return passages
    return [
        passage.rest(number.end()) if number else passage
        for passage, number in zip(passages, found, strict=True)
    ]


def _initials_as_labels(passages: list[Passage]) -> list[Passage]:
    """`Q.` and `A.` that take turns are speakers, and no lettered list."""
    initials = Counter(passage.text[0] for passage in passages if _INITIAL.match(passage.text))
    if initials.keys() not in _SPEAKER_INITIALS or min(initials.values()) < 2:
        return passages
    return [
        passage.saying(passage.text.substitute(_INITIAL, lambda found: f"{found[1]}:"))
        for passage in passages
    ]


def _without(marker: re.Match[str], passage: Passage) -> Passage:
    role, level = passage.role, passage.level
    if marker["heading"]:
        role, level = "heading", len(marker["heading"])
    elif role in ("paragraph", "quote"):
        # Pasting often loses the indent, so letters count as deeper than numbers, and bullets as deeper still.
        role, level = "item", level + (0 if marker["number"] else 1 if marker["letter"] else 2)
    return passage.rest(marker.end(), role=role, level=level)
