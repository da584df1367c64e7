"""Tells an interview from the other files of a study's folder: the guide, a README, a summary."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from mom_core._model.document import Reading
from mom_core._model.language import Language
from mom_core._script.scoring import Cue, score

NO_ANSWERS = "it has no answers or notes in it"
_GUIDE = "it reads as a guide, with no speakers and no answers; `mom lint` checks a guide"
_SURVEY = "it is a survey, and no interview"
_SUMMARY = "it reads as the team's own summary"
_LIST = "it reads as a list, such as one of contacts"
_PROJECT_FILE = "it is about the folder, and is no interview"

_FEWEST_NOTES_PER_QUESTION = 0.25
_MOST_WORDS_IN_AN_ENTRY = 3
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])")
_NUMBER = re.compile(r"\b\d{1,2}\b")


class _File(NamedTuple):
    name: str
    """The words of the file's name, and then those of its title."""
    is_project_file: bool
    is_named_as_plan: bool
    is_named_as_summary: bool
    is_named_as_list: bool
    is_a_conversation: bool
    is_mostly_parts: bool
    questions: int
    answered: int
    notes: int
    is_a_terse_table: bool
    in_their_voice: int
    """The notes that say "I", "he" or "she"."""
    to_you: int
    """The notes that say "you", as a guide's remarks do."""
    about_many: int
    """The notes that speak of several people at once."""


_CUES_OF_A_GUIDE: list[Cue[_File]] = [
    Cue("most files are interviews", -2.5, lambda _: True),
    Cue("its name or title says so", 2, lambda file: file.is_named_as_plan),
    Cue("it has several questions", 1, lambda file: file.questions >= 3),
    Cue("under half of them are answered", 1, lambda file: file.answered < file.questions / 2),
    Cue("it has more questions than notes", 1, lambda file: file.questions > file.notes),
    Cue(
        "hardly a note is about a person",
        1,
        lambda file: file.in_their_voice <= 0.1 * file.notes,
    ),
    Cue(
        "many notes are about a person", -1.5, lambda file: file.in_their_voice > 0.25 * file.notes
    ),
    Cue("many notes speak to 'you'", 2, lambda file: file.to_you > max(1, 0.25 * file.notes)),
    Cue("nearly every question is answered", -2, lambda file: file.answered > 0.8 * file.questions),
    Cue("people talk in it", -3, lambda file: file.is_a_conversation),
]

_CUES_OF_A_SUMMARY: list[Cue[_File]] = [
    Cue("most files are interviews", -1.5, lambda _: True),
    Cue("its name or title says so", 2, lambda file: file.is_named_as_summary),
    Cue(
        "its name has a number, as one call's has", -1, lambda file: bool(_NUMBER.search(file.name))
    ),
    Cue("it speaks of several people at once", 1, lambda file: file.about_many >= 1),
    Cue("it keeps doing so", 1, lambda file: file.about_many >= max(2, 0.08 * file.notes)),
    Cue("it is mostly a part for each person", -2, lambda file: file.is_mostly_parts),
    Cue("it has questions with answers", -1, lambda file: file.answered >= 3),
    Cue("people talk in it", -3, lambda file: file.is_a_conversation),
]

_CUES_OF_A_PROJECT_FILE: list[Cue[_File]] = [
    Cue("it has such a name", 1, lambda file: file.is_project_file),
    Cue("people talk in it", -2, lambda file: file.is_a_conversation),
]

_CUES_OF_A_LIST: list[Cue[_File]] = [
    Cue("it is a table of a word or two to a cell", 1, lambda file: file.is_a_terse_table),
    Cue("its name says so", 1, lambda file: file.is_named_as_list),
    Cue("people talk in it", -2, lambda file: file.is_a_conversation),
]

_KINDS = {
    _PROJECT_FILE: _CUES_OF_A_PROJECT_FILE,
    _GUIDE: _CUES_OF_A_GUIDE,
    _SUMMARY: _CUES_OF_A_SUMMARY,
    _LIST: _CUES_OF_A_LIST,
}


def why_no_interview(reading: Reading, language: Language, *, is_named: bool) -> str | None:
    """A file that the user named is an interview unless it has no answers at all to review."""
    transcript = reading.document.script.transcript
    if transcript and reading.layout == "labels":
        return None
    if reading.document.kind == "survey":
        return _SURVEY
    file = _described(reading, language)
    is_nearly_all_questions = file.notes < _FEWEST_NOTES_PER_QUESTION * file.questions
    if not file.notes or is_nearly_all_questions:
        return _GUIDE if file.questions else NO_ANSWERS
    if is_named:
        return None
    return next((why for why, cues in _KINDS.items() if score(file, cues) > 0), None)


def _described(reading: Reading, language: Language) -> _File:
    document = reading.document
    turns = document.script.transcript.turns if document.script.transcript else ()
    notes = [turn.text for turn in turns if turn.role != "interviewer"]
    roles = [turn.role == "interviewer" for turn in turns]
    answered = sum(asks and not next_asks for asks, next_asks in pairwise(roles))
    stem = _BETWEEN_WORDS.sub(" ", PurePath(document.path).stem).strip()
    titles = [block.text for block in document.blocks[:1] if block.role == "heading" or block.bold]
    name = " ".join([stem, *titles])
    in_their_voice = [
        note
        for note in notes
        if language.first_person.search(note) or language.third_person.search(note)
    ]
    people = len({speech.session for speech in reading.speech})
    is_a_table = all(block.role == "cell" for block in document.blocks)
    phrases = sum(len(note.split()) > _MOST_WORDS_IN_AN_ENTRY for note in notes)
    return _File(
        name=name,
        is_project_file=bool(language.project_file.fullmatch(stem)),
        is_named_as_plan=bool(language.plan_word.search(name)),
        is_named_as_summary=bool(language.summary_word.search(name)),
        is_named_as_list=bool(language.list_word.fullmatch(stem)),
        is_a_conversation=reading.layout in ("turns", "guessed"),
        is_mostly_parts=people > 1 and _length(reading.unheard) < _length(notes),
        questions=sum(roles),
        answered=answered,
        notes=len(notes),
        is_a_terse_table=is_a_table and phrases < 0.1 * len(notes),
        in_their_voice=len(in_their_voice),
        to_you=sum(bool(language.says_you.search(note)) for note in notes),
        about_many=sum(bool(language.many_people.search(note)) for note in notes),
    )


def _length(texts: Sequence[str]) -> int:
    return sum(map(len, texts))
