"""Follows the headings of a guide, to know when its items are bad examples or the team's own goals."""

from collections.abc import Iterator

import attrs

from mom_core._readers.model import Block
from mom_core._script.lists import TAG_LEVEL
from mom_core._script.passages import ASKED
from mom_core._script.wording import (
    AVOID_SENTENCE,
    AVOID_TITLE,
    BAD_MARKS,
    EXAMPLE,
    GOOD_MARKS,
    GOOD_TITLE,
    PLANNING_TITLE,
    RESEARCH_TITLE,
    SECTION,
    SELF_TITLE,
    YOU,
    Phrase,
    asks,
    bare_title,
    is_finished,
    sentences,
)

_FOR_THE_TEAM = "a question for the team, not for the interviewee"
_THIRD_PERSON = Phrase(
    r"\b(?:they|their|people|we|our|participants?|users?|customers?|(?:do|are|would|will|can) \w+s)\b"
)
_TO_THEM = Phrase(r"\b(?:your?|me)\b")
_PLANNING = "a goal of the research, not a question to the interviewee"


@attrs.define
class _Section:
    title: Block
    reason: str
    last: Block | None = None
    undecided: list[Block] = attrs.field(factory=list)
    """The items under a title such as "Research questions": the team's own, unless one of them says "you"."""


def resolve(blocks: list[Block]) -> Iterator[Block]:
    section: _Section | None = None
    for block in blocks:
        if section is None and block.text[-1] == "?":
            yield block
            continue
        if block.role == "speech":
            # Only a tag shows for sure where a bad sample dialogue ends.
            shown = section and section.reason == EXAMPLE and section.title.level == TAG_LEVEL
            yield attrs.evolve(block, skip=EXAMPLE) if shown else block
            continue
        opened = None if section and section.reason == EXAMPLE and not _ends(section, block) else _opens(block)
        if section and (opened or _ends(section, block)):
            yield from _skipped(section.undecided)
            section = None
        elif section and section.reason == _PLANNING and asks(block.text) and _TO_THEM.re.search(block.text):
            yield from section.undecided
            section = None
        if opened:
            section = _Section(block, opened)
            yield attrs.evolve(block, skip="a heading")
        else:
            yield from _within(section, block) if section and block.text[0] not in GOOD_MARKS else [block]
    yield from _skipped(section.undecided if section else [])


def _skipped(undecided: list[Block]) -> Iterator[Block]:
    return (attrs.evolve(block, skip=_PLANNING) for block in undecided)


def _within(section: _Section, block: Block) -> Iterator[Block]:
    text = block.text
    # Among goals, a question is plainly the team's own if it speaks about people, not to them.
    if section.reason != _PLANNING or not (YOU.re.search(text) or (asks(text) and not _THIRD_PERSON.re.search(text))):
        yield attrs.evolve(block, skip=section.reason)
    elif YOU.re.search(text) or block.role != "item" or not RESEARCH_TITLE.re.fullmatch(bare_title(section.title.text)):
        yield block
        return
    else:
        section.undecided.append(block)
    section.last = block if block.role == "item" or asks(text) else section.last


def looks_like_title(block: Block) -> bool:
    text = block.text
    if block.role == "heading":
        return True
    if len(text) > 80 or block.role == ASKED or (is_finished(text) and text[-1] != ":"):
        return False
    return not asks(text) and (text[-1] == ":" or text.count(" ") < 7 or text.isupper() or bool(SECTION.re.match(text)))


def _opens(block: Block) -> str | None:
    text = block.text
    if len(text) > 300 or "?" in text:
        return None
    if text.endswith(".") and text.count(" ") > 4 and block.role != "heading":
        return None
    title = bare_title(text)
    # "Bad question." is a verdict on the line above.
    short = len(text) <= 80 and not (text.endswith(".") and title.endswith("question"))
    if (short or text.endswith(":")) and SELF_TITLE.re.fullmatch(title):
        return _FOR_THE_TEAM
    if short and AVOID_TITLE.re.fullmatch(title):
        return EXAMPLE
    if block.role == "heading" or text.endswith(":"):
        last = text[sentences(text)[-1][0] :]
        if text[0] in BAD_MARKS or AVOID_TITLE.re.fullmatch(bare_title(last)):
            return EXAMPLE
        if AVOID_SENTENCE.re.match(last) and (text.endswith(":") or "question" in title) and ", ask" not in last:
            return EXAMPLE
    return _PLANNING if short and (PLANNING_TITLE.re.fullmatch(title) or RESEARCH_TITLE.re.fullmatch(title)) else None


def _ends(section: _Section, block: Block) -> bool:
    title, last = section.title, section.last
    if block.address[: len(title.address)] != title.address:  # A title in a cell or a value holds only there.
        return True
    if block.role == "heading":
        return title.role != "heading" or block.level <= title.level or _turns_good(block)
    if title.role == "heading":
        return _turns_good(block)
    if title.role == "item":
        return block.level <= title.level and (block.role == "item" or (last is not None and last.role == "item"))
    if looks_like_title(block) and (block.role != "item" or last is None or block.level < last.level):
        return last is not None or _turns_good(block) or section.reason != EXAMPLE
    # Without a real heading, the section is one list or one run of lines.
    if last is None:
        return False
    if last.role == "item":
        if block.role == "item" and block.level // 4 == last.level // 4 and not block.follows:
            return block.level != last.level  # Bullets give way to numbers, or numbers to bullets.
        return block.level < last.level or (block.role != "item" and block.level <= last.level)
    return block.role == "item" or (last.follows and not block.follows and not block.address)


def _turns_good(block: Block) -> bool:
    return looks_like_title(block) and (
        block.text[0] in GOOD_MARKS or bool(GOOD_TITLE.re.match(bare_title(block.text)))
    )
