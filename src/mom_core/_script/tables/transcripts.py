"""A table that is a transcript: one column says who spoke, and another what they said."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.passages import Passage, merged
from mom_core._script.tables.grid import Cell, Column, Row, Table

_FEWEST_INTERVIEWER_TURNS = 2


class Dialogue(NamedTuple):
    """The columns of a transcript."""

    speaker: Column
    speech: Column
    time: Column | None


def find_dialogue(table: Table, language: Language) -> Dialogue | None:
    if len(table.columns) < 2:
        return None
    for column in table.columns:
        if not _holds_speakers(table, column, language):
            continue
        speech = _likeliest_speech_column(table, column)
        # A guide may name who asks each question, but it has no answers among the questions.
        has_answers = not all(cell.asks for cell in table.columns[speech])
        if has_answers and table.kinds.get(speech) != "question":
            return Dialogue(column, speech, _time_column(table))
    return None


def read(table: Table, dialogue: Dialogue) -> Iterator[Passage]:
    for row in table.body:
        for column, cell in row.items():
            if column == dialogue.speech:
                yield _turn(row, dialogue)
            elif column not in (dialogue.speaker, dialogue.time):
                yield merged(cell.lines, skip="not in the dialogue column")


def _turn(row: Row, dialogue: Dialogue) -> Passage:
    speaker = _name_in(row[dialogue.speaker]) if dialogue.speaker in row else None
    time = row[dialogue.time].text if dialogue.time in row else None
    return merged(row[dialogue.speech].lines).spoken_by(speaker, time)


def _name_in(cell: Cell) -> str:
    return cell.text.rstrip(":")


def _holds_speakers(table: Table, column: Column, language: Language) -> bool:
    """Speakers are short names that recur, under a header such as "Speaker" or with a role."""
    cells = table.columns[column]
    turns_by_name = Counter(_name_in(cell) for cell in cells)
    if any(len(name) > LONGEST_NAME for name in turns_by_name):
        return False
    if any(cell.asks for cell in cells):
        return False
    # In one question and its answer, no name has had the chance to recur.
    if len(cells) > 2 and len(turns_by_name) == len(cells):
        return False
    if table.kinds.get(column) == "speaker":
        return True
    interviewer_turns = sum(
        turns for name, turns in turns_by_name.items() if language.interviewer_label.fullmatch(name)
    )
    enough = min(_FEWEST_INTERVIEWER_TURNS, len(cells) - 1)
    return len(turns_by_name) > 1 and interviewer_turns >= enough


def _likeliest_speech_column(table: Table, speaker: Column) -> Column:
    """Of the columns with a header such as "Text", or else of all, the one that holds the most."""
    others = [column for column in table.columns if column != speaker]
    named_as_text = [column for column in others if table.kinds.get(column) == "text"]

    def size(column: Column) -> int:
        return sum(len(cell.text) for cell in table.columns[column])

    return max(named_as_text or others, key=size)


def _time_column(table: Table) -> Column | None:
    for column, kind in table.kinds.items():
        if kind == "time":
            return column
    return None
