"""A guide's table that was filled in during an interview, with each answer beside its question."""

from collections.abc import Iterator
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._model.text import joined
from mom_core._script.passages import NOTE, Passage, merged
from mom_core._script.tables.grid import Cell, Column, Row, Table, lists_questions

_PERSONAL_NOTES = 0.25
"""A guide has notes beside its questions too, but fewer than this share are about a person."""


class Columns(NamedTuple):
    question: Column
    answer: Column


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
    return Columns(asking[0], answering[0]) if asking and answering else None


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
        if _is_cover_row(row, language):
            yield _cover_line(row)
            continue
        for column, cell in row.items():
            if column == columns.answer:
                yield from as_answers(cell.lines)
            elif column == columns.question or len(row) == 1:
                yield as_question(cell.lines)
            else:
                yield merged(cell.lines, skip=NOTE, sure=True)


def as_question(lines: list[Passage]) -> Passage:
    """The later steps know a bold question over a list of answers."""
    return merged(lines, role="paragraph", bold=True, address=(), follows=False)


def as_answers(lines: list[Passage]) -> list[Passage]:
    return [line._replace(role="item", bold=False, address=()) for line in lines]


def _is_cover_row(row: Row, language: Language) -> bool:
    """Whether it is a label such as "Interviewee", and its value."""
    return len(row) == 2 and bool(language.cover_field.match(_label_of(row).text.rstrip(":") + ":"))


def _cover_line(row: Row) -> Passage:
    label, value = (merged(cell.lines) for cell in row.values())
    text = joined([label.text.stripped(" :"), value.text], ": ")
    return label._replace(text=text, role="paragraph", bold=False, address=(), follows=False)


def _label_of(row: Row) -> Cell:
    return next(iter(row.values()))
