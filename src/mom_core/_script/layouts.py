"""Guide or conversation? Each way to read a file is scored by cues, and a guide scores zero."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from types import MappingProxyType
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.document import Layout
from mom_core._model.language import Language
from mom_core._script import dialogue, unlabelled, wrapping
from mom_core._script.labels import has_role
from mom_core._script.passages import Passage, is_blank
from mom_core._script.scoring import Cue, score
from mom_core._script.sounds import is_only_questions, is_question, sounds_like_answer
from mom_core._script.styles import Style

_LONG_TALK = 8
"""With this many changes of speaker, it may be a conversation even if nobody asks anything."""
_MOST_PASSAGES_IN_A_TURN = 40
_FOR_ANSWERING_MOST = 4
"""Between readings that beat the guide, this goes to the one that answers the most questions."""


class Candidate(NamedTuple):
    layout: Layout
    passages: list[Passage]
    style: Style | None = None
    """How its questions are set apart, if it has no labels."""
    layouts_of_parts: Mapping[Address, Layout] = MappingProxyType({})
    """By session, for each part of the file that is not written as the rest is."""


class _Tally(NamedTuple):
    """What one reading makes of the file."""

    passages: int
    speakers: int
    changes: int
    """How often one speaker follows another, with more than a question."""
    asked: int
    answered: int
    answered_personally: int
    """The answers that sound like a person, and not like a guide's notes on its questions."""
    personal_passages: int
    has_roles: bool

    @property
    def share_answered(self) -> float:
        return self.answered / max(self.asked, 1)


_CUES_OF_LABELS: list[Cue[_Tally]] = [
    Cue("a guide has labels too", -2.5, lambda _: True),
    Cue("a label names a role, such as Interviewer", 2.5, lambda tally: tally.has_roles),
    Cue("a quarter of the questions are answered", 2, lambda tally: tally.share_answered >= 0.25),
    Cue("an answer sounds like a person", 1, lambda tally: tally.answered_personally > 0),
    Cue(
        "the speakers take turns",
        0.5,
        lambda tally: tally.changes >= max(tally.speakers, 2),
    ),
    Cue("they do so for a long time", 1, lambda tally: tally.changes >= _LONG_TALK),
    Cue(
        "without answering anything, they speak of themselves",
        1.25,
        lambda tally: not tally.answered_personally and tally.personal_passages > 4,
    ),
    Cue(
        "a role's questions are answered",
        _FOR_ANSWERING_MOST,
        lambda tally: tally.has_roles and tally.share_answered >= 0.25,
    ),
    Cue(
        "only a few lines of many have a label",
        -5,
        lambda tally: (
            not tally.has_roles and tally.passages > _MOST_PASSAGES_IN_A_TURN * (tally.changes + 1)
        ),
    ),
]

_CUES_WITHOUT_LABELS: list[Cue[_Tally]] = [
    Cue("a guide has statements between its questions too", -3.5, lambda _: True),
    Cue("half of the questions are answered", 2, lambda tally: tally.share_answered >= 0.5),
    Cue(
        "many of the answers sound like a person",
        2,
        lambda tally: tally.answered_personally >= max(0.3 * tally.answered, 2),
    ),
]


class _Scored(NamedTuple):
    candidate: Candidate
    tally: _Tally
    score: float


def best(passages: list[Passage], language: Language) -> Candidate:
    labelled = dialogue.by_labels(passages, language)
    if (
        labelled.is_timed
        or labelled.is_certain
        or any(passage.role == "speech" for passage in passages)
    ):
        return Candidate("labels", list(wrapping.resolve(labelled.passages or passages, language)))
    readings = []
    if labelled.passages:
        candidate = Candidate("labels", list(wrapping.resolve(labelled.passages, language)))
        readings.append(_scored(candidate, _CUES_OF_LABELS, language))
    unwrapped = list(wrapping.resolve(passages, language))
    for candidate in _without_labels(unwrapped, passages, language):
        readings.append(_scored(candidate, _CUES_WITHOUT_LABELS, language))
    conversations = [reading for reading in readings if reading.score > 0]
    if not conversations:
        return Candidate("guide", unwrapped)
    most_answered = max(reading.tally.answered for reading in conversations) or 1

    def final_score(reading: _Scored) -> float:
        return reading.score + _FOR_ANSWERING_MOST * reading.tally.answered / most_answered

    return max(conversations, key=final_score).candidate


def _without_labels(
    unwrapped: list[Passage], lines: list[Passage], language: Language
) -> Iterator[Candidate]:
    # These two tests only save time: no reading without labels can win where they fail.
    not_questions = [line.text for line in lines if not line.text.endswith("?")]
    if 3 * len(not_questions) < len(lines) or not any(
        map(language.own_voice.search, not_questions)
    ):
        return
    versions = [unwrapped]
    if len(lines) > len(unwrapped):
        # An answer that is typed straight under its question looks like a wrapped line.
        versions.append(lines)
    split = unlabelled.with_answers_split_off(unwrapped, language)
    if len(split) > len(unwrapped):
        versions.append(split)
    for passages in versions:
        yield Candidate(*unlabelled.by_content(passages, language))


def _scored(candidate: Candidate, cues: Sequence[Cue[_Tally]], language: Language) -> _Scored:
    tally = _tally(candidate, language)
    return _Scored(candidate, tally, score(tally, cues))


class _Turn(NamedTuple):
    speaker: str | None
    texts: list[str]
    questions: int


def _tally(candidate: Candidate, language: Language) -> _Tally:
    has_labels = candidate.layout == "labels"
    turns = _turns(candidate.passages, language)
    asked = 0
    for turn in turns:
        # A labelled turn may ask several things. Without labels, that is what a guide looks like.
        asked += min(turn.questions, 1) if has_labels and turn.speaker else turn.questions

    def is_personal(text: str) -> bool:
        if has_labels:
            return bool(language.own_voice.search(text))
        return sounds_like_answer(text, language)

    changes = [pair for pair in pairwise(turns) if _is_a_reply(*pair, language)]
    answers = [reply for turn, reply in changes if turn.questions]
    speakers = {turn.speaker for turn in turns if turn.speaker}
    spoken = [text for turn in turns if turn.speaker for text in turn.texts]
    return _Tally(
        passages=len(candidate.passages),
        speakers=len(speakers),
        changes=len(changes),
        asked=asked,
        answered=len(answers),
        answered_personally=sum(any(map(is_personal, answer.texts)) for answer in answers),
        personal_passages=sum(map(is_personal, spoken)) if has_labels else 0,
        has_roles=has_labels and any(has_role(name, language) for name in speakers),
    )


def _turns(passages: Sequence[Passage], language: Language) -> list[_Turn]:
    turns = []
    unskipped = [passage for passage in passages if not passage.skip]
    for speaker, run in groupby(unskipped, lambda passage: passage.speaker):
        texts: list[str] = [passage.text for passage in run]
        turns.append(_Turn(speaker, texts, sum(is_question(text, language) for text in texts)))
    return turns


def _is_a_reply(turn: _Turn, following: _Turn, language: Language) -> bool:
    if not (turn.speaker and following.speaker) or is_blank(following.texts[0]):
        return False
    return not is_only_questions(following.texts, language)
