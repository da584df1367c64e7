"""A table that is a guide: some columns hold questions, and others numbers, notes or examples."""

import re
from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._script.cells import cell_passages
from mom_core._script.columns import holds_questions
from mom_core._script.passages import EXAMPLE, NOTE, Passage, bare_title, merged
from mom_core._script.tables.grid import Cell, Column, Row, Table, lists_questions

_LONGEST_MARK = 30
_CODE = r"[A-Za-z]{0,3}[ -]?[\d.]+[a-z]?"  # 12, 3.1, Q4b or RQ-2
_CODES = re.compile(rf"(?>{_CODE}[\s,;/&–-]*)+")
_SEARCHED_FOR_CODES = 200


def read(table: Table, language: Language) -> Iterator[Passage]:
    guide = _Guide(table, language)
    for row in table.body:
        yield from guide.read_row(row)


class _Guide:
    def __init__(self, table: Table, language: Language) -> None:
        self._table = table
        self._language = language
        self._searched_columns = _columns_to_search(table, language)
        self._question_columns = _question_columns(table, self._searched_columns)

    def read_row(self, row: Row) -> Iterator[Passage]:
        language = self._language
        is_bad_row = any(_marks_row_as_bad(cell, language) for cell in row.values())
        is_note_row = _is_labelled_note(row, language)
        # In a table of several columns, a row of one cell belongs to none of them.
        spans_table = len(row) == 1 and len(self._table.header) != 1
        for column, cell in row.items():
            if len(row) == 1 and _is_title_of_bad_examples(cell, language):
                # With the address of the whole table, the title holds for the rows below it.
                yield merged(cell.lines, role="paragraph", address=cell.lines[0].address[:1])
            elif (is_bad_row and cell.asks) or self._is_forbidden(column, spans_table=spans_table):
                yield merged(cell.lines, skip=EXAMPLE, sure=True)
            elif is_note_row and not language.says_you.search(cell.text):
                yield merged(cell.lines, skip=NOTE)
            elif _CODES.fullmatch(cell.text[:_SEARCHED_FOR_CODES]):
                yield merged(cell.lines, skip="a number or a code")
            elif spans_table:
                yield from cell_passages(cell.lines, language, asked=False)
            else:
                yield from self._read_by_column(column, cell)

    def _is_forbidden(self, column: Column, *, spans_table: bool) -> bool:
        if self._table.kinds.get(column) != "forbidden":
            return False
        # A cell that spans the table is stored in the first column, whatever that is for.
        return not (spans_table and column == min(self._table.header))

    def _read_by_column(self, column: Column, cell: Cell) -> Iterator[Passage]:
        header = self._table.header
        # If some column is named for questions, a statement in any other is not said.
        may_be_said = cell.asks or not self._question_columns
        if column in self._question_columns:
            yield from cell_passages(cell.lines, self._language, asked=True)
        elif column in self._searched_columns and may_be_said:
            yield from cell_passages(cell.lines, self._language, asked=False)
        elif column in header:
            yield merged(cell.lines, skip=f"in the column '{header[column].text}'")
        else:
            yield merged(cell.lines, skip="not in a question column")


def _columns_to_search(table: Table, language: Language) -> set[Column]:
    """All but the columns of notes and of bad examples."""
    searched = set()
    is_under_details = _is_headed_by_details(table, language)
    for column, cells in table.columns.items():
        texts = [cell.text for cell in cells]
        kind = table.kinds.get(column)
        if is_under_details and kind != "forbidden" and lists_questions(table.body, column):
            kind = None
        if holds_questions(kind, texts, language):
            searched.add(column)
    return searched


def _is_headed_by_details(table: Table, language: Language) -> bool:
    """A top row such as "Respondent | Notes" says nothing of the questions further down."""
    if "question" in table.kinds.values():
        return False
    return any(language.respondent_detail.match(cell.text) for cell in table.header.values())


def _question_columns(table: Table, searched: set[Column]) -> set[Column]:
    """The columns whose header says that they hold questions. In these, a statement is said too."""
    named = {column for column in searched if table.kinds.get(column) in ("question", "mixed")}
    asking = set()
    for column, cells in table.columns.items():
        if any(cell.asks for cell in cells):
            asking.add(column)
    # A column such as "Question ID" asks nothing, so it does not count if another one asks.
    return named & asking if asking else named


def _marks_row_as_bad(cell: Cell, language: Language) -> bool:
    """Whether it is a cell such as "Avoid" or "❌", which is a verdict on its whole row."""
    if cell.asks or len(cell.text) > _LONGEST_MARK:
        return False
    if language.avoid_cell.fullmatch(cell.text):
        return True
    if not language.bad_mark.match(cell.text):
        return False
    return bool(language.marked_heading.fullmatch(bare_title(cell.text, language)))


def _is_labelled_note(row: Row, language: Language) -> bool:
    """Whether it is a label such as "Purpose:" and its text, as on a cover sheet."""
    if len(row) != 2:
        return False
    label = row[min(row)].text.rstrip(":")
    return bool(language.note_labels.fullmatch(label))


def _is_title_of_bad_examples(cell: Cell, language: Language) -> bool:
    if cell.asks:
        return False
    return bool(language.avoid_headings.fullmatch(bare_title(cell.text, language)))
