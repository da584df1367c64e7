"""Decides which cells of a table are asked.

By what it holds, a table is a transcript, the answers to a form, or a guide. In a review, it may
also be a guide that was filled in.
"""

from collections.abc import Iterator
from itertools import groupby

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.columns import kind_of
from mom_core._script.passages import EXAMPLE, Passage, merged
from mom_core._script.tables import answers, forms, guides, transcripts
from mom_core._script.tables.grid import COLUMN_HEADER, Table, tables_in


def resolve(
    passages: list[Passage], language: Language, *, is_interview: bool
) -> Iterator[Passage]:
    for sheet, lines in groupby(passages, _sheet_of):
        if not sheet:
            yield from lines
        elif _is_sheet_of_bad_examples(sheet, language):
            for line in lines:
                yield line._replace(skip=EXAMPLE, sure=True)
        else:
            for table in tables_in(lines, language):
                for cell in table.header.values():
                    yield merged(cell.lines, skip=COLUMN_HEADER)
                yield from _read_body(table, language, is_interview=is_interview)


def _sheet_of(passage: Passage) -> Address:
    """A sheet's name or a table's number. It is empty for a passage that is in no table."""
    return passage.address[:1] if passage.role == "cell" else ()


def _is_sheet_of_bad_examples(sheet: Address, language: Language) -> bool:
    name = sheet[0]
    return isinstance(name, str) and kind_of(name, language) == "forbidden"


def _read_body(table: Table, language: Language, *, is_interview: bool) -> Iterator[Passage]:
    questions = forms.find_row_of_questions(table, language)
    if questions and forms.is_unmistakable(table, questions, language):
        return forms.read(table, questions)
    dialogue = transcripts.find_dialogue(table, language)
    if dialogue:
        return transcripts.read(table, dialogue)
    columns = answers.find_columns(table, language) if is_interview else None
    if columns:
        return answers.read(table, columns, language)
    if questions:
        return forms.read(table, questions)
    return guides.read(table, language)
