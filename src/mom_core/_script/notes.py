"""Takes the moderator's notes, labels and bad examples out of one block."""

import re
from collections.abc import Iterator

import attrs

from mom_core._readers.model import Block
from mom_core._script.sections import EXAMPLE
from mom_core._script.wording import (
    AVOID_SENTENCE,
    BAD_LABEL,
    BAD_MARKS,
    GOOD_LABEL,
    INSTRUCTION,
    NOTE_LABEL,
    SPOKEN_LABEL,
    YOU,
    Words,
    asks,
)

_NOTE = "a note to the moderator"
_MARKED = re.compile(rf"[:\[(\"“–—→{BAD_MARKS}✅✓✔👍]| - ")
_BRACKETS = re.compile(r"\[[^\[\]]+\]|\([^()]+\)")
_AFTER_QUESTION = re.compile(r"(?<=[?.])[\"”]?(\s+(?:[-–—→]+\s+)?)")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")
_DISAPPROVAL = Words(
    r"\b(?:avoid|never ask|(?:don't|do not) ask|instead of|rather than|(?:bad|leading|wrong) question)"
)


def resolve(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        text = block.text
        if block.skip or (text[-1] == "?" and not _MARKED.search(text) and not AVOID_SENTENCE.re.match(text)):
            yield block
        elif _is_example(text):
            better = GOOD_LABEL.re.search(text, 3)
            yield attrs.evolve(block, text=text[: better.start() if better else None].rstrip(" ,→"), skip=EXAMPLE)
            if better and asks(text[better.end() :]):
                yield from _trimmed(block, better.end())
        elif (NOTE_LABEL.re.match(text) and not _is_topic(text)) or INSTRUCTION.re.match(text):
            yield attrs.evolve(block, skip=_NOTE)
        else:
            label = GOOD_LABEL.re.match(text) or SPOKEN_LABEL.re.match(text)
            yield from _trimmed(block, label.end() if label and label.end() < len(text) else 0)


def _is_example(text: str) -> bool:
    if text[0] in BAD_MARKS or text.rstrip("\ufe0f")[-1:] in BAD_MARKS or BAD_LABEL.re.match(text):
        return True
    if "?" in text and _QUOTED.search(text) and "?" not in (outside := _QUOTED.sub("", text)):
        return bool(_DISAPPROVAL.re.search(outside))
    # "Instead of email, would you use chat?" is a question, and "Never ask: would you use it?" is not.
    return bool(AVOID_SENTENCE.re.match(text)) and not text.lower().startswith("instead")


def _is_topic(text: str) -> bool:
    """In "Goals: What are you aiming for?", the label is a topic and not a note."""
    return bool(
        re.match(r"(?:goals|objectives|time|why)\b", text, re.IGNORECASE) and "?" in text and YOU.re.search(text)
    )


def _trimmed(block: Block, start: int) -> Iterator[Block]:
    """The block from `start` on, with the notes in it given apart."""
    text, notes = block.text[start:], []

    def without_note(brackets: re.Match[str]) -> str:
        inner = brackets[0][1:-1].strip("*_ ")
        alone = text[max(brackets.start() - 3, 0) : brackets.start()].rstrip(' "”')[-1:] in "?.!"
        aside = (
            alone
            and (inner.count(" ") > 1 or brackets[0] == text)
            and not ((asks(inner) and YOU.re.search(inner)) or inner.endswith("?"))
        )
        if (
            aside
            or NOTE_LABEL.re.match(inner)
            or INSTRUCTION.re.match(inner)
            or re.match(r"(?i)moderator|interviewer", inner)
        ):
            notes.append(brackets[0])
            return ""
        return brackets[0]

    text = _BRACKETS.sub(without_note, text).strip()
    for gap in _AFTER_QUESTION.finditer(text):
        rest = text[gap.end() : gap.end() + 300]
        if NOTE_LABEL.re.match(rest) or (gap[1].strip() and "?" in text[: gap.start()] and not asks(rest)):
            text, notes = text[: gap.start(1)], [*notes, text[gap.end() :]]
            break
    if _QUOTED.fullmatch(text) and len(text) > 2:
        text, start, block = (
            text[1:-1],
            start + 1,
            attrs.evolve(block, role="quote" if block.role == "paragraph" else block.role),
        )
    if text.strip("*_ "):
        place = attrs.evolve(block.location, column=block.location.column and block.location.column + start)
        yield attrs.evolve(block, text=text.strip(), location=place)
    yield from (attrs.evolve(block, text=note, skip=_NOTE) for note in notes)
