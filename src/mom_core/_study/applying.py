"""Turns the marks on one interview into who speaks, and into decisions for its review."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._model.script import TurnRole
from mom_core._review.ids import words_of
from mom_core._review.interview import Interview
from mom_core._review.model import YOU, Relation, Tie
from mom_core._review.review import NO_KIND, Decisions, Ruling
from mom_core._script.speakers import answers_to
from mom_core._study.marks import CallMark, Mark, Marks
from mom_core._study.placing import Placing


@attrs.define
class Marked:
    """The marks on one interview. Where two disagree, the later one holds."""

    calls: list[CallMark] = attrs.field(factory=list)
    sentences: dict[int, list[Mark]] = attrs.field(factory=dict)
    """By the index of each sentence. Suggestions come first, so that a person's word holds."""

    @property
    def is_left_out(self) -> bool:
        return any(call.left_out for call in self.calls)

    @property
    def interviewers(self) -> tuple[str, ...]:
        return next((call.interviewers for call in reversed(self.calls) if call.interviewers), ())


def marked_interviews(marks: Marks, placing: Placing) -> dict[Interview, Marked]:
    marked: dict[Interview, Marked] = {}
    for index, (file, number) in placing.calls.items():
        marked.setdefault(file.interviews[number], Marked()).calls.append(marks.calls[index])
    for index in sorted(placing.sentences, key=lambda index: marks.marks[index].by == YOU):
        file, spot = placing.sentences[index]
        sentences = marked.setdefault(file.interviews[spot.interview], Marked()).sentences
        sentences.setdefault(spot.sentence, []).append(marks.marks[index])
    return marked


def absent_interviewers(interview: Interview, marked: Marked) -> list[str]:
    speakers = {turn.speaker for turn in interview.turns if turn.speaker}
    return [
        name
        for name in marked.interviewers
        if not any(answers_to(speaker, name) for speaker in speakers)
    ]


def roles_of(interview: Interview, marked: Marked) -> list[TurnRole]:
    """Who says each sentence: the guess, and over it each kind of mark, the narrowest last."""
    roles = [sentence.role for sentence in interview.sentences]
    for index, marks in marked.sentences.items():
        # A later release may guess otherwise, but whoever gave it a kind took it for an answer.
        if any(_takes_it_for_an_answer(mark) for mark in marks):
            roles[index] = "interviewee"
    if len(absent_interviewers(interview, marked)) < len(marked.interviewers):
        speakers = {turn.speaker for turn in interview.turns if turn.speaker}
        chosen = _speakers_called(marked.interviewers, speakers)
        for index, sentence in enumerate(interview.sentences):
            if sentence.speaker:
                roles[index] = "interviewer" if sentence.speaker in chosen else "interviewee"
    for index, marks in marked.sentences.items():
        for mark in marks:
            if mark.speaker and mark.by == YOU:
                roles[index] = "interviewer" if mark.speaker == "interviewer" else "interviewee"
    return roles


def _speakers_called(names: Sequence[str], speakers: set[str]) -> set[str]:
    """A whole label means only itself, so "Ann" does not also choose "Ann Lee"."""
    chosen = set()
    for name in names:
        if name in speakers:
            chosen.add(name)
        else:
            chosen.update(speaker for speaker in speakers if answers_to(speaker, name))
    return chosen


def _takes_it_for_an_answer(mark: Mark) -> bool:
    return mark.by == YOU and bool(mark.kind not in (None, NO_KIND) or mark.problem or mark.names)


def decisions_of(interview: Interview, marked: Marked) -> Decisions:
    rulings = {}
    ties: list[Tie] = []
    for index, marks in sorted(marked.sentences.items()):
        sentence = interview.sentences[index]
        ruling = _ruling(marks)
        if ruling:
            rulings[index] = ruling
        if sentence.role != "interviewer":
            ties += _ties(sentence.id, marks)
    latest_first = marked.calls[::-1]
    person = next((call.person for call in latest_first if call.person), None)
    verdict = next((call.verdict for call in latest_first if call.verdict), None)
    return Decisions(rulings, tuple(ties), person, verdict)


def _ruling(marks: Sequence[Mark]) -> Ruling | None:
    ruling = None
    for mark in marks:
        if mark.kind:
            ruling = Ruling(mark.kind, mark.problem, mark.by)
        elif mark.problem is not None and ruling and ruling.kind:
            ruling = ruling._replace(problem=mark.problem)
        elif mark.problem is not None:
            ruling = Ruling(None, mark.problem, mark.by)
    return ruling


def _ties(sentence_id: str, marks: Sequence[Mark]) -> list[Tie]:
    """A sentence is on one side of an assumption, so a later tie replaces an earlier one."""
    ties: dict[tuple[bool, str], Tie] = {}
    for mark in marks:
        for name in mark.rejects:
            ties.pop((True, words_of(name)), None)
            ties.pop((False, words_of(name)), None)
        for relation, name in _relations(mark):
            ties[relation == "theme", words_of(name)] = Tie(sentence_id, relation, name, mark.by)
    return list(ties.values())


def _relations(mark: Mark) -> Iterator[tuple[Relation, str]]:
    for name in mark.themes:
        yield "theme", name
    for name in mark.supports:
        yield "supports", name
    for name in mark.contradicts:
        yield "contradicts", name
