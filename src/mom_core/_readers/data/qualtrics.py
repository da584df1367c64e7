"""A Qualtrics survey file (.qsf): the questions, in the order in which a respondent meets them.

Qualtrics puts questions in what it calls blocks, and a flow puts those in order. Here they are
called groups, because a `Block` is a line of text.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mom_core._model.blocks import MAY_BE_SHOWN, Block
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.data.qualtrics_loops import Merger, rows_of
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

_ONLY_PIPED_TEXT = re.compile(r"(?:\$\{\w+://[^{}]*\}[\s?.:]*)+")  # "${e://Field/question}"

_FROM_A_LIBRARY = ""
"""Stands in the flow for the id of a group that is not in the file."""


class _Listing(NamedTuple):
    """A group's mention of a question. `skip` says why no respondent sees that group."""

    question_id: str
    skip: str | None
    rows: list[Record]
    """The table that the group loops over."""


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

    questions = _Questions(unread)
    unlisted = _questions_by_id(survey)
    for question_id, skip, rows in _listings(groups, flow, unlisted):
        if question_id in unlisted:
            yield from questions.blocks(unlisted.pop(question_id), skip, rows)
    for question in unlisted.values():
        yield from questions.blocks(question, None, [])
    if questions.merger.is_exhausted:
        unread.append("the survey's Loop & Merge tables are too long, so not every row was read")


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


def _listings(
    groups: list[Record], flow: list[str], questions: dict[str | int, Record]
) -> list[_Listing]:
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
        rows = [] if skip else rows_of(group, questions)
        for member in _members(group.get("BlockElements")):
            listings.append(_Listing(text_at(member, "QuestionID"), skip, rows))
    return sorted(listings, key=lambda listing: listing.skip is not None)


class _Questions:
    """Makes the blocks of each question, in every wording that a loop gives it."""

    def __init__(self, unread: list[str]) -> None:
        self._unread = unread
        self.merger = Merger()

    def blocks(self, question: Record, skip: str | None, rows: list[Record]) -> Iterator[Block]:
        kind = question.get("QuestionType")
        if kind in _NEVER_SHOWN:
            return
        for html in self.merger.wordings(text_at(question, "QuestionText"), rows):
            yield from self._text_blocks(html, skip, is_asked=kind != _INSTRUCTIONS)
        for column in _members(question.get("AdditionalQuestions")):
            # Each column of a side-by-side question repeats its rows, which are read once, below.
            yield from self.blocks(column | {"Choices": None}, skip, rows)
        if skip:
            return
        if kind in _WITH_ROWS:
            yield from self._choice_blocks(question.get("Choices"), None, rows)
        else:
            yield from self._choice_blocks(question.get("Choices"), CHOICE, [])
        yield from self._choice_blocks(question.get("Answers"), CHOICE, [])

    def _choice_blocks(self, choices: Any, skip: str | None, rows: list[Record]) -> Iterator[Block]:
        for choice in _members(choices):
            for html in self.merger.wordings(text_at(choice, "Display"), rows):
                yield from self._text_blocks(html, skip, is_asked=True)

    def _text_blocks(
        self, html: MappedText, skip: str | None, *, is_asked: bool
    ) -> Iterator[Block]:
        # What cannot be read does not matter in a text that is not checked.
        unread = [] if skip else self._unread
        parts = list(blocks_in(html, unread))
        lines = [single_spaced(part.text) for part in parts if is_shown(part)]
        if not is_asked:
            for line in lines:
                yield block_of(line, skip=skip)
        elif lines:
            block = block_of(joined(lines, " "), "field", skip=skip)
            if _ONLY_PIPED_TEXT.fullmatch(block.text):
                unread.append(
                    f"the question on line {block.location.label} is filled in "
                    "while the survey runs, so its words were not checked"
                )
            yield block
        for part in parts:
            if part.skip:
                yield block_of(single_spaced(part.text), skip=skip or MAY_BE_SHOWN)
