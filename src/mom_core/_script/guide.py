"""Decides which passages of a guide are said aloud, once its notes and examples are marked."""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._script.passages import ASKED, HEADING, Passage, PassageRole
from mom_core._script.sections import looks_like_title

_LONGEST_STATEMENT = 200
"""A longer passage that asks nothing is taken for prose about the study."""
_MOSTLY_QUESTIONS = 0.7
"""If this share of a file's lines ask, it is a file of one question a line."""


@attrs.define
class _Siblings:
    """A count of the passages of one role and level under one title, such as a list's items."""

    total: int = 0
    asking: int = 0


def resolve(
    passages: list[Passage], language: Language, *, beside_speech: bool
) -> Iterator[Passage]:
    """Skips the headings, and the statements that nobody would say to the interviewee."""
    asking = [_asks(passage, language) for passage in passages]
    is_plain = not beside_speech and _is_one_question_a_line(passages, asking)
    siblings = [] if is_plain else _count_siblings(passages, asking, language)
    for index, passage in enumerate(passages):
        if asking[index] or passage.skip:
            yield passage
        elif passage.role == "heading" or _is_plainly_a_title(passage, language):
            yield passage._replace(skip=HEADING)
        elif is_plain or _is_said(passage, siblings[index], language):
            yield passage
        elif passage.role == "paragraph" and looks_like_title(passage, language):
            yield passage._replace(skip=HEADING)
        else:
            yield passage._replace(skip="not a question")


def _asks(passage: Passage, language: Language) -> bool:
    if passage.skip:
        return False
    text = passage.text
    if passage.role != "heading":
        return language.asks(text)
    # A heading such as "How often it happens" opens like a question, so it needs more to be one.
    return "?" in text or (language.asks(text) and bool(language.says_you.search(text)))


def _is_one_question_a_line(passages: list[Passage], asking: list[bool]) -> bool:
    """In such a file every line gets a verdict, however it is worded."""
    unskipped = [passage for passage in passages if not passage.skip]
    for passage in unskipped:
        if passage.role != "paragraph" or passage.address:
            return False
    if sum(asking) >= _MOSTLY_QUESTIONS * len(unskipped):
        return True
    if len(unskipped) < len(passages):
        return False
    return all(len(passage.text) <= _LONGEST_STATEMENT for passage in passages)


def _count_siblings(
    passages: list[Passage], asking: list[bool], language: Language
) -> list[_Siblings]:
    """The siblings of each passage. Siblings share one object, so it counts the later ones too."""
    under_this_title: dict[tuple[PassageRole, int], _Siblings] = defaultdict(_Siblings)
    of_each_passage = []
    for passage, asks in zip(passages, asking, strict=True):
        may_be_title = passage.role == "paragraph" and not asks and not passage.skip
        if passage.role == "heading" or (may_be_title and looks_like_title(passage, language)):
            under_this_title.clear()
        siblings = under_this_title[passage.role, passage.level]
        if not passage.skip:
            siblings.total += 1
        if asks:
            siblings.asking += 1
        of_each_passage.append(siblings)
    return of_each_passage


def _is_plainly_a_title(passage: Passage, language: Language) -> bool:
    if not looks_like_title(passage, language):
        return False
    text = passage.text
    ends_in_colon = text.rstrip("*_").endswith(":")
    return ends_in_colon or text.isupper() or bool(language.section_name.match(text))


def _is_said(statement: Passage, siblings: _Siblings, language: Language) -> bool:
    """Whether a passage that asks nothing is said to the interviewee all the same."""
    if statement.role == ASKED or language.spoken_statement.match(statement.text):
        return True
    if statement.address or len(statement.text) >= _LONGEST_STATEMENT:
        return False
    if statement.role != "item" and looks_like_title(statement, language):
        return False
    # A statement in a list of questions is read out with them: "It saves hours every week."
    return siblings.asking > siblings.total / 2
