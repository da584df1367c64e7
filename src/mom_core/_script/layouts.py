"""Guide or transcript? Each way to read the file is scored by how many of its questions then get an answer."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from mom_core._model.document import Layout
from mom_core._model.language import Language
from mom_core._script import dialogue, unlabelled, wrapping
from mom_core._script.labels import has_role
from mom_core._script.passages import Passage, is_blank

# The share of the questions that must be answered. Labels are evidence in themselves, so they need less.
_WITH_LABELS, _WITHOUT_LABELS = 0.25, 0.5
_SOUNDS_SPOKEN = (
    0.3  # The share of the answers that must sound like a person, and not like a guide's notes.
)
_OUTWEIGHS = 1.5  # Names that are no roles may only head the notes on each person, who then has far more answers.
_MOST_PER_TURN = 40  # Passages, on average.
_LONG_TALK = (
    8  # Changes of speaker. With so many, it is a conversation even if nobody asks anything.
)


class Candidate(NamedTuple):
    name: Layout
    passages: list[Passage]


class _Score(NamedTuple):
    answered: int
    asked: int
    spoken: int
    changes: int

    def reaches(self, share: float) -> bool:
        return self.answered >= share * self.asked and self.answered > 0

    @property
    def sounds_spoken(self) -> bool:
        return self.spoken >= max(_SOUNDS_SPOKEN * self.answered, 1)


def best(passages: list[Passage], words: Language) -> Candidate:
    labelled, is_timed, is_certain = dialogue.by_labels(passages, words)
    if is_timed or is_certain or any(each.role == "speech" for each in passages):
        return Candidate("labels", list(wrapping.resolve(labelled or passages, words)))
    labelled = list(wrapping.resolve(labelled, words))
    score, speakers = (
        _score(labelled, words, has_labels=True),
        {each.speaker for each in labelled if each.speaker},
    )
    roles = any(has_role(name, words) for name in speakers)
    if not roles and len(labelled) > _MOST_PER_TURN * (
        score.changes + 1
    ):  # Only a few lines that have a colon.
        score = _Score(0, 0, 0, 0)
    fits = score.reaches(_WITH_LABELS) and (roles or score.spoken or score.changes >= _LONG_TALK)
    if fits and roles:
        return Candidate("labels", labelled)
    whole = list(wrapping.resolve(passages, words))
    rivals = [
        (_score(e.passages, words, has_labels=False), e)
        for e in _without_labels(whole, passages, words)
    ]
    rivals = [
        (its, layout)
        for its, layout in rivals
        if its.reaches(_WITHOUT_LABELS) and its.sounds_spoken and its.spoken > 1
    ]
    if rivals := [
        pair for pair in rivals if not fits or pair[0].answered > _OUTWEIGHS * score.answered
    ]:
        return max(rivals, key=lambda pair: pair[0].answered / pair[0].asked)[1]
    is_talk = (
        roles
        or sum(bool(words.own_voice.search(each.text)) for each in labelled if each.speaker)
        > _LONG_TALK / 2
    )
    if fits or (is_talk and score.changes >= max(len(speakers), 2 if roles else _LONG_TALK)):
        return Candidate("labels", labelled)
    return Candidate("guide", whole)


def _without_labels(
    whole: list[Passage], lines: list[Passage], words: Language
) -> Iterator[Candidate]:
    """An answer typed straight under its question looks like a wrapped line, so the lines are tried as they are too."""
    others = [each for each in lines if not each.text.endswith("?")]
    has_room_for_answers = len(others) >= _WITHOUT_LABELS * (len(lines) - len(others))
    if has_room_for_answers and any(words.own_voice.search(each.text) for each in others):
        for passages in [whole] if len(whole) == len(lines) else [whole, lines]:
            yield Candidate(*unlabelled.by_content(passages, words))


def _score(passages: Sequence[Passage], words: Language, *, has_labels: bool) -> _Score:
    turns = []
    for speaker, run in groupby(
        (each for each in passages if not each.skip), lambda each: each.speaker
    ):
        texts = [each.text for each in run]
        turns.append((speaker, texts, sum(unlabelled.is_question(text, words) for text in texts)))
    exchanges = [
        (asking, after)
        for (one, _, asking), (other, after, _) in pairwise(turns)
        if one
        and other
        and not is_blank(after[0])
        and not unlabelled.is_only_questions(after, words)
    ]
    answers = [after for asking, after in exchanges if asking]
    sounds = (
        words.own_voice.search
        if has_labels
        else partial(unlabelled.sounds_like_answer, words=words)
    )
    spoken = sum(any(map(sounds, after)) for after in answers)
    # A labelled turn may ask several things. Without labels, questions in a row are what a guide has.
    asked = sum(
        min(asking, 1) if speaker and has_labels else asking for speaker, _, asking in turns
    )
    return _Score(len(answers), asked, spoken, len(exchanges))
