"""Follows the headings of a guide, to know when its items are bad examples or the team's own goals."""

from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._script.lists import TAG_LEVEL
from mom_core._script.passages import ASKED, EXAMPLE, Passage, bare_title

_FOR_THE_TEAM = "a question for the team, not for the interviewee"
_PLANNING = "a goal of the research, not a question to the interviewee"


@attrs.define
class _Section:
    title: Passage
    reason: str
    last: Passage | None = None
    undecided: list[Passage] = attrs.field(factory=list)
    """The items under a title such as "Research questions": the team's own, unless one of them says "you"."""


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    section: _Section | None = None
    for block in blocks:
        if section is None and block.text[-1] == "?":
            yield block
            continue
        if block.role == "speech":
            # Only a tag shows for sure where a bad sample dialogue ends.
            shown = section and section.reason == EXAMPLE and section.title.level == TAG_LEVEL
            yield block._replace(skip=EXAMPLE) if shown else block
            continue
        opened = (
            None if section and section.reason == EXAMPLE and not _ends(section, block, words) else _opens(block, words)
        )
        if section and (opened or _ends(section, block, words)):
            yield from _skipped(section.undecided)
            section = None
        elif section and section.reason == _PLANNING and words.asks(block.text) and words.to_them.search(block.text):
            yield from section.undecided
            section = None
        if opened:
            section = _Section(block, opened)
            yield block._replace(skip="a heading")
        else:
            yield from _within(section, block, words) if section and not words.good_mark.match(block.text) else [block]
    yield from _skipped(section.undecided if section else [])


def _skipped(undecided: list[Passage]) -> Iterator[Passage]:
    return (block._replace(skip=_PLANNING) for block in undecided)


def _within(section: _Section, block: Passage, words: Language) -> Iterator[Passage]:
    text = block.text
    # Among goals, a question is plainly the team's own if it speaks about people, not to them.
    if section.reason != _PLANNING or not (
        words.says_you.search(text) or (words.asks(text) and not words.about_people.search(text))
    ):
        yield block._replace(skip=section.reason)
    elif (
        words.says_you.search(text)
        or block.role != "item"
        or not words.research_heading.fullmatch(bare_title(section.title.text, words))
    ):
        yield block
        return
    else:
        section.undecided.append(block)
    section.last = block if block.role == "item" or words.asks(text) else section.last


def looks_like_title(block: Passage, words: Language) -> bool:
    text = block.text
    if block.role == "heading":
        return True
    if len(text) > 80 or block.role == ASKED or (words.is_finished(text) and text[-1] != ":"):
        return False
    return not words.asks(text) and (
        text[-1] == ":" or text.count(" ") < 7 or text.isupper() or bool(words.section_name.match(text))
    )


def _opens(block: Passage, words: Language) -> str | None:
    text = block.text
    if len(text) > 300 or "?" in text:
        return None
    if text.endswith(".") and text.count(" ") > 4 and block.role != "heading":
        return None
    title = bare_title(text, words)
    # "Bad question." is a verdict on the line above.
    short = len(text) <= 80 and not (text.endswith(".") and words.verdict.fullmatch(title))
    if (short or text.endswith(":")) and words.team_headings.fullmatch(title):
        return _FOR_THE_TEAM
    if short and words.avoid_headings.fullmatch(title):
        return EXAMPLE
    if block.role == "heading" or text.endswith(":"):
        last = text[words.sentences(text)[-1][0] :]
        if words.bad_mark.match(text) or words.avoid_headings.fullmatch(bare_title(last, words)):
            return EXAMPLE
        if (
            words.avoid_sentence.match(last)
            and (text.endswith(":") or words.question_word.search(title))
            and not words.then_ask.search(last)
        ):
            return EXAMPLE
    return (
        _PLANNING
        if short and (words.planning_heading.fullmatch(title) or words.research_heading.fullmatch(title))
        else None
    )


def _ends(section: _Section, block: Passage, words: Language) -> bool:
    title, last = section.title, section.last
    if block.address[: len(title.address)] != title.address:  # A title in a cell or a value holds only there.
        return True
    if block.role == "heading":
        return title.role != "heading" or block.level <= title.level or _turns_good(block, words)
    if title.role == "heading":
        return _turns_good(block, words)
    if title.role == "item":
        return block.level <= title.level and (block.role == "item" or (last is not None and last.role == "item"))
    if looks_like_title(block, words) and (block.role != "item" or last is None or block.level < last.level):
        return last is not None or _turns_good(block, words) or section.reason != EXAMPLE
    # Without a real heading, the section is one list or one run of lines.
    if last is None:
        return False
    if last.role == "item":
        if block.role == "item" and block.level // 4 == last.level // 4 and not block.follows:
            return block.level != last.level  # Bullets give way to numbers, or numbers to bullets.
        return block.level < last.level or (block.role != "item" and block.level <= last.level)
    return block.role == "item" or (last.follows and not block.follows and not block.address)


def _turns_good(block: Passage, words: Language) -> bool:
    return looks_like_title(block, words) and bool(
        words.good_mark.match(block.text) or bool(words.good_heading.match(bare_title(block.text, words)))
    )
