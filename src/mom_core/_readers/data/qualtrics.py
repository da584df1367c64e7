"""A Qualtrics survey file (.qsf): the questions, in the order in which a respondent meets them.

Qualtrics puts questions in what it calls blocks, and a flow puts those in order. Here they are
called groups, because a `Block` is a line of text.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mom_core._model.blocks import MAY_BE_SHOWN, Block
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.data.qualtrics_word import CHOICE
from mom_core._readers.json_tree import Record, records, text_at, value_at
from mom_core._readers.lines import block_of
from mom_core._readers.markup.html import blocks_in, is_shown

# The kinds of element in a survey.
_QUESTION = "SQ"
_GROUPS = "BL"
_FLOW = "FL"

# The types of question.
_INSTRUCTIONS = "DB"
_NEVER_SHOWN = ("Timing", "Meta")
_WITH_ROWS = ("Matrix", "SBS", "Slider", "TE")
"""The `Choices` of these are not answers but rows, each of which is asked."""

_FROM_A_LIBRARY = ""
"""Stands in the flow for the id of a group that is not in the file."""


class _Listing(NamedTuple):
    """A group's mention of a question. `skip` says why no respondent sees that group."""

    question_id: str
    skip: str | None


def is_survey(document: Any) -> bool:
    return bool(records(document, "SurveyElements"))


def blocks(survey: Any, unread: list[str]) -> Iterator[Block]:
    flow: list[str] = []
    for element in _elements(survey, _FLOW):
        flow.extend(_group_ids(element.get("Payload")))
    if _FROM_A_LIBRARY in flow:
        unread.append(
            "the survey's flow takes in a block from a library, "
            "whose questions are not in this file"
        )
    groups: list[Record] = []
    for element in _elements(survey, _GROUPS):
        groups.extend(_members(element.get("Payload")))

    unlisted = _questions_by_id(survey)
    for listing in _listings(groups, flow):
        if listing.question_id in unlisted:
            yield from _question_blocks(unlisted.pop(listing.question_id), listing.skip, unread)
    for question in unlisted.values():
        yield from _question_blocks(question, None, unread)


def _elements(survey: Any, kind: str) -> list[Record]:
    elements = records(survey, "SurveyElements")
    return [element for element in elements if element.get("Element") == kind]


def _members(collection: Any) -> list[Record]:
    """The objects in a list. Qualtrics writes a list as an object once its indexes have a gap."""
    if isinstance(collection, dict):
        return records(list(collection.values()))
    return records(collection)


def _questions_by_id(survey: Any) -> dict[str | int, Record]:
    """A question that has no id goes under a number, so that it is still read."""
    questions: dict[str | int, Record] = {}
    for element in _elements(survey, _QUESTION):
        question = element.get("Payload")
        if isinstance(question, dict):
            question_id = text_at(question, "QuestionID") or text_at(element, "PrimaryAttribute")
            questions[question_id or len(questions)] = question
    return questions


def _group_ids(step: Any) -> Iterator[str]:
    """The groups that a step of the flow can show, with those of the steps inside it."""
    kind = value_at(step, "Type")
    if kind == "ReferenceSurvey":
        yield _FROM_A_LIBRARY
    elif kind in ("Block", "Standard", "Default"):
        yield text_at(step, "ID")
    for inner_step in _members(value_at(step, "Flow")):
        yield from _group_ids(inner_step)


def _listings(groups: list[Record], flow: list[str]) -> list[_Listing]:
    """The questions of all groups, in the order of the flow.

    The skipped ones come last, so that a question which is listed both ways is checked.
    """
    places = {group_id: index for index, group_id in enumerate(flow)}
    has_flow = any(group_id != _FROM_A_LIBRARY for group_id in flow)

    def place_in_flow(group: Record) -> int:
        return places.get(text_at(group, "ID"), len(flow))

    listings = []
    for group in sorted(groups, key=place_in_flow):
        skip = None
        if group.get("Type") == "Trash":
            skip = "in the trash"
        elif has_flow and text_at(group, "ID") not in places:
            skip = "not in the survey's flow"
        for member in _members(group.get("BlockElements")):
            listings.append(_Listing(text_at(member, "QuestionID"), skip))
    return sorted(listings, key=lambda listing: listing.skip is not None)


def _question_blocks(question: Record, skip: str | None, unread: list[str]) -> Iterator[Block]:
    kind = question.get("QuestionType")
    if kind in _NEVER_SHOWN:
        return
    # What cannot be read does not matter in a question that nobody sees.
    lines = _shown_lines(text_at(question, "QuestionText"), [] if skip else unread)
    if kind == _INSTRUCTIONS:
        for line in lines:
            yield block_of(line, skip=skip)
    elif lines:
        yield block_of(joined(lines, " "), "field", skip=skip)
    elif not skip:
        yield from _hidden_text(text_at(question, "QuestionText"))
    for column in _members(question.get("AdditionalQuestions")):
        # Each column of a side-by-side question repeats its rows, which are read once, below.
        yield from _question_blocks(column | {"Choices": None}, skip, unread)
    if not skip:
        choices_skip = None if kind in _WITH_ROWS else CHOICE
        yield from _choice_blocks(question.get("Choices"), choices_skip, unread)
        yield from _choice_blocks(question.get("Answers"), CHOICE, unread)


def _choice_blocks(choices: Any, skip: str | None, unread: list[str]) -> Iterator[Block]:
    for choice in _members(choices):
        text = joined(_shown_lines(text_at(choice, "Display"), unread), " ")
        if text:
            yield block_of(text, "field", skip=skip)


def _hidden_text(html: MappedText) -> Iterator[Block]:
    """If a live question shows no text at all, its own script may be what shows it."""
    for block in blocks_in(html, []):
        if block.skip:
            yield block_of(single_spaced(block.text), "field", skip=MAY_BE_SHOWN)


def _shown_lines(html: MappedText, unread: list[str]) -> list[MappedText]:
    return [single_spaced(block.text) for block in blocks_in(html, unread) if is_shown(block)]
