"""A table that is a form's export: the questions run across the top, with the answers below."""

from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._script.columns import kind_of
from mom_core._script.passages import ANSWER, Passage, merged
from mom_core._script.tables.grid import COLUMN_HEADER, Row, Table, lists_questions

_ROWS_SEARCHED = 10
"""The questions may stand under a title, or under codes such as Q1, but no further down."""
_MORE_THAN_A_TURN_ASKS = 3
"""A turn asks in one cell of its row, or in two if a summary stands beside it."""

# People sometimes answer with a question, so up to this share of the answers may ask. A column of
# timestamps is good evidence of a form, so with one the share may be larger.
_ANSWERS_THAT_MAY_ASK = 0.3
_TIMESTAMPED_ANSWERS_THAT_MAY_ASK = 0.7


def find_row_of_questions(table: Table, language: Language) -> Row | None:
    """The first row that asks anything, if what is under it looks like answers."""
    for index, row in enumerate(table.body[:_ROWS_SEARCHED]):
        if len(row) > 1 and any(cell.asks for cell in row.values()):
            below = table.body[index + 1 :]
            is_form = _is_answered(row, below, language, has_header=bool(table.header))
            return row if is_form else None
    return None


def is_unmistakable(table: Table, questions: Row, language: Language) -> bool:
    """Whether the row cannot be the first turn of a transcript, which also asks above answers."""
    if sum(cell.asks for cell in questions.values()) >= _MORE_THAN_A_TURN_ASKS:
        return True
    return not table.header and _has_timestamps(questions, language)


def read(table: Table, questions: Row) -> Iterator[Passage]:
    for row in table.body:
        for cell in row.values():
            if row is not questions:
                yield merged(cell.lines, skip=ANSWER, sure=not cell.asks)
            elif cell.asks:
                yield merged(cell.lines, role="field", level=0)
            else:
                yield merged(cell.lines, skip=COLUMN_HEADER, sure=True)


def _is_answered(row: Row, below: list[Row], language: Language, *, has_header: bool) -> bool:
    asking_columns = [column for column, cell in row.items() if cell.asks]
    has_timestamps = _has_timestamps(row, language)
    # A lone question that is under a header, or above other questions, is the first of a guide.
    may_start_guide = len(asking_columns) == 1 and not has_timestamps
    if may_start_guide and (has_header or _asks_you_anywhere(below, language)):
        return False
    if _has_questions_under_details(row, below):
        return False
    answers = []
    for later_row in below:
        answers += [later_row[column] for column in asking_columns if column in later_row]
    if not answers:
        return False
    asking_answers = [answer for answer in answers if answer.asks]
    share = _TIMESTAMPED_ANSWERS_THAT_MAY_ASK if has_timestamps else _ANSWERS_THAT_MAY_ASK
    return len(asking_answers) <= share * len(answers)


def _has_timestamps(row: Row, language: Language) -> bool:
    return any(kind_of(cell.text, language) == "time" for cell in row.values())


def _has_questions_under_details(row: Row, below: list[Row]) -> bool:
    """A guide may open with "Name | Recorded? | Consent given?", and list its questions below."""
    asking_columns = {column for column, cell in row.items() if cell.asks}
    other_columns = {column for later_row in below for column in later_row} - asking_columns
    return any(lists_questions(below, column) for column in other_columns)


def _asks_you_anywhere(rows: list[Row], language: Language) -> bool:
    return any(language.asks_you(cell.text) for row in rows for cell in row.values())
