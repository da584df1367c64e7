"""Reads the list markers, headings and bold type that were typed as text.

Anything that is pasted from Word or Google Docs has them, and so does a prompt.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._script.passages import Passage

_MARKER = re.compile(
    r"""
      (?P<heading> \#{1,6} ) [ ]+
    | (?P<number>
          \(? \d{1,3} (?:\.\d{1,3})* [a-z]?               # 1, (1, 1.2 or 1a, and then
          (?: [.)]\)?(?=\D) | :(?=\s) | [ ]?[-–](?=[ ]) | (?=\t) )  # what sets it off.
        | \d{1,3} (?:\.\d{1,3})+ (?=\s+[A-Z])             # 1.2 with only a capital after it
        | (?:Q|Question[ ]) \d{1,3} [a-z]? (?: [.):] | (?=[ ][A-Z]) )
        | [A-HJ-O] \d{1,2} [a-z]? [.)] (?=\s)             # B2. but no speaker such as I1. or P2.
      ) \s*
    | (?: \d \ufe0f? \u20e3 )+ \s*                        # Digits as emoji
    | (?P<letter> \(? (?: [a-zA-Z] | [ivx]{2,4} | [IVX]{2,4} ) [.)] ) \s+
    | (?: [-*+–—>]
        | o (?= \t | [ ]{2} | [ ][A-Z“"(\[] )             # Word's hollow bullet, pasted
        | [§Øü] (?=\s)                                    # Bullets in Wingdings, pasted
        | \[ [ xX]? \]                                    # A box to tick
      ) \s+
    | [•◦▪▫‣⁃·●○■□◆◇►▶➢➤→☐☑☒\uf000-\uf8ff] \s*
    """,
    re.VERBOSE,
)
_EMPTY_BOXES = ("[ ]", "[]", "☐", "□")
_LONGEST_CHOICE = 49

_DIVIDER_CHARACTERS = "-=_*~─—"
_DIVIDER = re.compile(rf"(?:[{_DIVIDER_CHARACTERS}] ?){{3,}}")

_BOLD_MARK = re.compile(r"\*\*")
_ALL_BOLD = re.compile(r"\*\*[^*]+\*\*\W*")
# Chat programs and Typst write bold with single stars: *Q1: How do you plan?*
_STARRED_LINE = re.compile(r"\*(?P<inside>[QA]\d*:[^*]*)\*\\?")

_VERDICT_ATTRIBUTE = r' [\w-]+="(?P<verdict>bad|good)"'
_OTHER_ATTRIBUTES = r" [\w-]+=[^<>]*"
_OPENING_TAG = rf"<(?P<name>[a-z][\w-]*)(?:{_VERDICT_ATTRIBUTE})?(?:{_OTHER_ATTRIBUTES})?>"
_TAG = re.compile(rf"{_OPENING_TAG}|</[a-z][\w-]*>")
_ELEMENT = re.compile(rf"{_OPENING_TAG}(?P<inside>.{{1,2000}}?)</(?P=name)>")
TAG_LEVEL = 7
"""The rank of a heading that was a tag, such as <examples>. It is below all of Markdown's."""

_LINE_NUMBER = re.compile(r"(?P<number>\d{1,5})\s+(?=\S)")
_FEWEST_NUMBERED_LINES = 6
_MOSTLY_COUNTING = 0.7
"""Lines are numbered if this share of them have a number that is one more than the last."""

_INITIAL = re.compile(r"^(?P<letter>[A-Z])\.(?=\s+[^\s_.])")
_SPEAKER_INITIALS = ({"Q", "A"}, {"I", "R"}, {"I", "P"})


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def resolve(passages: list[Passage], language: Language) -> Iterator[Passage]:
    passages = _without_line_numbers(passages)
    passages = _with_initials_as_labels(passages)
    for passage in passages:
        text = passage.text
        if passage.role == "speech":
            yield passage
        elif language.footer.match(text) and not language.asks(text):
            yield passage._replace(skip="a footer")
        elif text[0] in _DIVIDER_CHARACTERS and _DIVIDER.fullmatch(text):
            continue  # A divider holds no words, so there is nothing to report as skipped.
        elif text[0] == "<":
            for part in _without_tags(passage):
                yield _without_markup(part, language)
        else:
            yield _without_markup(passage, language)


def _without_line_numbers(passages: list[Passage]) -> list[Passage]:
    """An archive's transcript numbers every line in the margin, perhaps afresh on each page."""
    if len(passages) < _FEWEST_NUMBERED_LINES:
        return passages
    middle = passages[len(passages) // 2]
    if not middle.text[0].isdigit():
        return passages
    numbers = [_LINE_NUMBER.match(passage.text) for passage in passages]
    counting_up = 0
    for above, below in pairwise(numbers):
        if above and below and int(below["number"]) == int(above["number"]) + 1:
            counting_up += 1
    if counting_up < _MOSTLY_COUNTING * len(passages):
        return passages
    return [
        passage.rest(number.end()) if number else passage
        for passage, number in zip(passages, numbers, strict=True)
    ]


def _with_initials_as_labels(passages: list[Passage]) -> list[Passage]:
    """If "Q." and "A." each recur, they are speakers and not a lettered list.

    They become "Q:" and "A:", which a later step reads as labels.
    """
    initials = [passage.text[0] for passage in passages if _INITIAL.match(passage.text)]
    if set(initials) not in _SPEAKER_INITIALS or min(Counter(initials).values()) < 2:
        return passages
    return [passage.saying(passage.text.substitute(_INITIAL, _as_label)) for passage in passages]


def _as_label(initial: re.Match[str]) -> str:
    return f"{initial['letter']}:"


def _without_tags(passage: Passage) -> list[Passage]:
    """A prompt marks its parts with tags. One that is alone on its line works as a heading."""
    text = passage.text
    tag = _TAG.fullmatch(text)
    if tag and "?" not in text:
        title = text.replaced_by(_title_for(tag))
        return [passage._replace(text=title, role="heading", level=TAG_LEVEL)]
    has_text_outside_tags = bool(_ELEMENT.sub("", text).strip())
    if has_text_outside_tags:
        return [passage]
    parts = []
    for element in _ELEMENT.finditer(text):
        inside = text.slice(*element.span("inside")).stripped()
        if inside:
            parts.append(passage.saying(inside))
    return parts


def _title_for(tag: re.Match[str]) -> str:
    """The heading that a tag stands for: "bad example" for <example type="bad">."""
    is_closing = tag["name"] is None
    if is_closing:
        # Brackets make it an aside, so this heading ends a section without opening another.
        return f"({tag[0]})"
    if tag["verdict"]:
        return f"{tag['verdict']} {tag['name']}"
    return tag["name"]


def _without_markup(passage: Passage, language: Language) -> Passage:
    # A line can have several markers, as in "- [ ] 1. How do you plan?".
    while marker := _MARKER.match(passage.text):
        if marker.end() == len(passage.text):
            break
        passage = _without_marker(passage, marker)
        if marker[0].strip() in _EMPTY_BOXES and _is_a_choice(passage.text, language):
            passage = passage._replace(skip="a box to tick")
    if "*" in passage.text:
        return _without_bold_marks(passage)
    return passage


def _without_marker(passage: Passage, marker: re.Match[str]) -> Passage:
    if marker["heading"]:
        return passage.rest(marker.end(), role="heading", level=len(marker["heading"]))
    if passage.role in ("paragraph", "quote"):
        return passage.rest(marker.end(), role="item", level=passage.level + _depth_of(marker))
    return passage.rest(marker.end())


def _depth_of(marker: re.Match[str]) -> int:
    """Pasting often loses the indent, so letters nest under numbers, and bullets under both."""
    if marker["number"]:
        return 0
    if marker["letter"]:
        return 1
    return 2


def _is_a_choice(text: str, language: Language) -> bool:
    """Whether the text beside a box is an answer to tick, and not an item of a list to say."""
    if len(text) > _LONGEST_CHOICE:
        return False
    if language.asks(text) or language.is_finished(text):
        return False
    return not language.spoken_statement.match(text)


def _without_bold_marks(passage: Passage) -> Passage:
    text = passage.text
    if starred := _STARRED_LINE.fullmatch(text):
        return passage.saying(text.slice(*starred.span("inside")), bold=True)
    if "**" not in text:
        return passage
    is_bold = passage.bold or bool(_ALL_BOLD.fullmatch(text))
    unmarked = text.substitute(_BOLD_MARK, "").stripped()
    return passage.saying(unmarked or text, bold=is_bold)
