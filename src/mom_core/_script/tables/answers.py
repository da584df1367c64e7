"""A guide's table that was filled in during an interview, with each answer beside its question."""

from collections.abc import Iterator
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._model.text import joined
from mom_core._script.passages import NOTE, Passage, merged
from mom_core._script.tables.grid import Column, Table, lists_questions

_PERSONAL_NOTES = 0.4
"""A guide has notes beside its questions too, but fewer than this share are about a person."""


class Columns(NamedTuple):
    question: Column
    answers: list[Column]


def find_columns(table: Table, language: Language) -> Columns | None:
    asking = [
        column
        for column, cells in table.columns.items()
        if lists_questions(table.body, column)
        or (table.kinds.get(column) == "question" and any(cell.asks for cell in cells))
    ]
    answering = [
        column
        for column in table.columns
        if column not in asking and _holds_answers(table, column, language)
    ]
    return Columns(asking[0], answering) if asking and answering else None


def _holds_answers(table: Table, column: Column, language: Language) -> bool:
    header = table.header.get(column)
    if header and language.answer_column.fullmatch(header.text):
        return True
    texts = [cell.text for cell in table.columns[column]]
    if header and not language.interview_notes_column.fullmatch(header.text):
        return False
    signs = (language.first_person, language.third_person, language.past_tense)
    personal = [
        text
        for text in texts
        if any(sign.search(text) for sign in signs) and not language.instruction.match(text)
    ]
    return len(personal) >= _PERSONAL_NOTES * len(texts)


def read(table: Table, columns: Columns, language: Language) -> Iterator[Passage]:
    for row in table.body:
        label = row[columns.question].lines if columns.question in row else []
        answer = [line for column in row if column in columns.answers for line in row[column].lines]
        yield from as_notes(label, answer, language)
        for column, cell in row.items():
            if column != columns.question and column not in columns.answers:
                yield merged(cell.lines, skip=NOTE, sure=True)


def as_notes(label: list[Passage], answer: list[Passage], language: Language) -> list[Passage]:
    """A bold question over a list of answers, or fields such as "Rent: 400", as notes have them."""
    items = [line._replace(role="item", bold=False, address=()) for line in answer]
    if not label:
        return items
    title = merged(label, role="paragraph", bold=True, address=(), follows=False)
    if not items or language.asks(title.text):
        return [title, *items]
    name = str(title.text).rstrip(" :")
    if language.answer_column.fullmatch(name) or language.interview_notes_column.fullmatch(name):
        return items
    first, *others = items
    return [first._replace(text=joined([name, first.text], ": ")), *others]
