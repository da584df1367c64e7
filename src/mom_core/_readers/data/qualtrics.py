"""A Qualtrics survey file (.qsf): the questions that a respondent can be shown, in the order of the survey's flow."""

from collections.abc import Iterator
from typing import Any

from mom_core._model.blocks import Block
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.data.json_tree import Record, at, records, text_at
from mom_core._readers.data.qualtrics_word import CHOICE
from mom_core._readers.lines import block_of
from mom_core._readers.markup.html import blocks_in

_NEVER_SHOWN = ("Timing", "Meta")
_RATES_STATEMENTS = (
    "Matrix",
    "SBS",
    "Slider",
    "TE",
)  # Their `Choices` are rows, each of which is asked.
_INSTRUCTIONS = "DB"


def blocks(survey: Any, unread: list[str]) -> Iterator[Block]:
    payloads: dict[str, list[Any]] = {"SQ": [], "BL": [], "FL": []}
    questions: dict[str | int, Record] = {}
    for element in records(survey, "SurveyElements"):
        payloads.setdefault(text_at(element, "Element"), []).append(element.get("Payload"))
        if element.get("Element") == "SQ" and isinstance(payload := element.get("Payload"), dict):
            questions[
                text_at(payload, "QuestionID")
                or text_at(element, "PrimaryAttribute")
                or len(questions)
            ] = payload
    flow = [name for payload in payloads["FL"] for name in _flow(payload)]
    for name, skip in _fates(
        [each for payload in payloads["BL"] for each in _members(payload)], flow, unread
    ):
        yield from _question(questions.pop(name, {}), skip, unread)
    for question in questions.values():
        yield from _question(question, None, unread)


def _members(value: Any) -> list[Record]:
    """Qualtrics writes a list as an object once its keys have a gap."""
    return records(list(value.values()) if isinstance(value, dict) else value)


def _flow(step: Any) -> Iterator[str]:
    if at(step, "Type") in ("Block", "Standard", "Default", "ReferenceSurvey"):
        yield "" if step["Type"] == "ReferenceSurvey" else text_at(step, "ID")
    for inner in _members(at(step, "Flow")):
        yield from _flow(inner)


def _fates(
    groups: list[Record], flow: list[str], unread: list[str]
) -> list[tuple[str, str | None]]:
    """Each question's id and why it is skipped, the live ones first."""
    if "" in flow:
        unread.append(
            "the survey's flow takes in a block from a library, whose questions are not in this file"
        )
    order, fates = {name: index for index, name in enumerate(flow)}, []
    for group in sorted(groups, key=lambda each: order.get(text_at(each, "ID"), len(flow))):
        is_unused = any(flow) and text_at(group, "ID") not in order
        skip = (
            "in the trash"
            if group.get("Type") == "Trash"
            else "not in the survey's flow"
            if is_unused
            else None
        )
        fates += [
            (str(text_at(each, "QuestionID")), skip)
            for each in _members(group.get("BlockElements"))
        ]
    return sorted(fates, key=lambda fate: bool(fate[1]))


def _question(question: Record, skip: str | None, unread: list[str]) -> Iterator[Block]:
    kind = question.get("QuestionType")
    if kind in _NEVER_SHOWN:
        return
    lines = _lines(text_at(question, "QuestionText"), [] if skip else unread)
    if kind == _INSTRUCTIONS:
        yield from (block_of(line, skip=skip) for line in lines)
    elif lines:
        yield block_of(joined(lines, " "), "field", skip=skip)
    for column in _members(question.get("AdditionalQuestions")):
        yield from _question(
            column | {"Choices": None}, skip, unread
        )  # Each column repeats the rows.
    for key in ("Choices", "Answers") if not skip else ():
        is_asked = key == "Choices" and kind in _RATES_STATEMENTS
        for choice in _members(question.get(key)):
            if text := joined(_lines(text_at(choice, "Display"), unread), " "):
                yield block_of(text, "field", skip=None if is_asked else CHOICE)


def _lines(html: MappedText, unread: list[str]) -> list[MappedText]:
    shown = (each for each in blocks_in(html, unread) if not each.skip and each.role != "comment")
    return [single_spaced(each.text) for each in shown]
