"""A table that is a transcript: one column says who spoke, and another what they said."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.passages import Passage, merged
from mom_core._script.tables.grid import Cell, Column, Row, Table

_FEWEST_INTERVIEWER_TURNS = 2
_ANSWERED = 0.25
"""In a transcript, at least this share of the questions that end a turn get an answer."""
_ASKING_TURNS = 0.2
"""Whoever leads a conversation asks something in at least this share of their turns."""


class Dialogue(NamedTuple):
    """The columns of a transcript."""

    speaker: Column
    speech: Column
    time: Column | None


class _Turn(NamedTuple):
    speaker: str | None
    asks: bool


def find_dialogue(table: Table, language: Language) -> Dialogue | None:
    if len(table.columns) < 2:
        return None
    for column in table.columns:
        if not _holds_speakers(table, column, language):
            continue
        speech = _likeliest_speech_column(table, column)
        dialogue = Dialogue(column, speech, _time_column(table))
        if _is_conversation(table, dialogue, language):
            return dialogue
    return None


def read(table: Table, dialogue: Dialogue) -> Iterator[Passage]:
    for speaker, row in _rows_with_speakers(table, dialogue):
        for column, cell in row.items():
            if column == dialogue.speech:
                time = row[dialogue.time].text if dialogue.time in row else None
                yield merged(cell.lines).spoken_by(speaker, time)
            elif len(row) == 1 or column not in (dialogue.speaker, dialogue.time):
                yield merged(cell.lines, skip="not in the dialogue column")


def _rows_with_speakers(table: Table, dialogue: Dialogue) -> Iterator[tuple[str | None, Row]]:
    """A name holds until the next one: a cell that is merged down has text only in its top row."""
    speaker = None
    for row in table.body:
        if dialogue.speaker in row and _could_be_name(row[dialogue.speaker]):
            speaker = _name_in(row[dialogue.speaker])
        yield speaker, row


def _name_in(cell: Cell) -> str:
    return cell.text.rstrip(":")


def _could_be_name(cell: Cell) -> bool:
    return not cell.asks and len(_name_in(cell)) <= LONGEST_NAME


def _holds_speakers(table: Table, column: Column, language: Language) -> bool:
    """Speakers are short names that recur, under a header such as "Speaker" or with a role."""
    cells = table.columns[column]
    if not all(map(_could_be_name, cells)):
        return False
    turns_by_name = Counter(_name_in(cell) for cell in cells)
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


def _is_conversation(table: Table, dialogue: Dialogue, language: Language) -> bool:
    """A guide and a sheet of survey responses may have a column of names or roles too."""
    if table.kinds.get(dialogue.speech) == "question":
        return False
    turns = [
        _Turn(speaker, row[dialogue.speech].asks)
        for speaker, row in _rows_with_speakers(table, dialogue)
        if dialogue.speech in row
    ]
    if not _has_answers(turns) or _asks_mostly_elsewhere(table, dialogue, len(turns)):
        return False
    return _is_headed_as_speech(table, dialogue, language) or _somebody_leads(turns)


def _has_answers(turns: list[_Turn]) -> bool:
    """A guide may name who asks each question, but it has no answers among the questions."""
    replies = [
        reply for turn, reply in pairwise(turns) if turn.asks and reply.speaker != turn.speaker
    ]
    if not replies:
        return sum(turn.asks for turn in turns) <= len(turns) / 2
    answers = [reply for reply in replies if not reply.asks]
    return len(answers) >= _ANSWERED * len(replies)


def _asks_mostly_elsewhere(table: Table, dialogue: Dialogue, turn_count: int) -> bool:
    """Whether the supposed turns are only a respondent's details, above rows of questions."""
    other_rows = [row for row in table.body if dialogue.speech not in row]
    questions = [cell for row in other_rows for cell in row.values() if cell.asks]
    return len(questions) >= turn_count / 2


def _is_headed_as_speech(table: Table, dialogue: Dialogue, language: Language) -> bool:
    if table.kinds.get(dialogue.speech) == "text":
        return True
    title = table.header.get(dialogue.speaker)
    return title is not None and bool(language.sure_speaker_column.match(title.text))


def _somebody_leads(turns: list[_Turn]) -> bool:
    """In a sheet of responses everybody answers, and hardly anybody asks."""
    spoken = Counter(turn.speaker for turn in turns)
    asked = Counter(turn.speaker for turn in turns if turn.asks)
    # The shortest exchange has room for only one question.
    fewest = 1 if len(turns) <= 2 * _FEWEST_INTERVIEWER_TURNS else _FEWEST_INTERVIEWER_TURNS
    return any(
        questions >= max(fewest, _ASKING_TURNS * spoken[speaker])
        for speaker, questions in asked.items()
    )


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
