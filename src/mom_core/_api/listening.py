"""Listens to interviews, and remembers what it heard until somebody changes who speaks."""

import os
from collections.abc import Iterable
from weakref import WeakKeyDictionary

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.pipeline import Pipeline
from mom_core._model.document import Reading
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._review.hearing import Hearing, hear
from mom_core._review.interview import Interview, interviews_in, recast
from mom_core._review.listeners import Listeners
from mom_core._review.model import Review
from mom_core._review.phrases import Phrases
from mom_core._review.review import Decisions, review_of
from mom_core._review.triage import why_no_interview
from mom_core._study.applying import Marked, roles_of

_NO_SIGNALS = "no pack with answer signals is on, so nothing can be reviewed; see `mom packs`"


@attrs.define
class _Heard:
    listener: str
    hearings: dict[tuple[object, ...], Hearing] = attrs.field(factory=dict)


class Ears:
    def __init__(self) -> None:
        self._heard: WeakKeyDictionary[Interview, _Heard] = WeakKeyDictionary()

    def has_heard(self, interviews: Iterable[Interview], listener: str) -> bool:
        """One that was never heard is left out by the study, and needs no hearing."""
        heard = [self._heard[interview] for interview in interviews if interview in self._heard]
        return all(earlier.listener == listener for earlier in heard)

    def hear(
        self, interview: Interview, marked: Marked, pipeline: Pipeline, listeners: Listeners
    ) -> Hearing:
        if not pipeline.rules.signals:
            raise MomError(_NO_SIGNALS)
        heard = self._heard.get(interview)
        if not heard or heard.listener != listeners.name:
            heard = _Heard(listeners.name)
            self._heard[interview] = heard
        roles = roles_of(interview, marked)
        key = (marked.interviewers, *roles)
        if key not in heard.hearings:

            def lint(question: str) -> LintResult:
                return pipeline.lint_questions([question], certain=True)[0]

            why = "the study says so" if marked.interviewers else interview.why
            # A copy also keeps the hearing from holding its own key alive.
            as_cast = attrs.evolve(recast(interview, roles, lint), why=why)
            heard.hearings = {key: hear(as_cast, Phrases(pipeline.rules), listeners)}
        return heard.hearings[key]


def reviews_without_marks(
    file: FileReport, reading: Reading, pipeline: Pipeline, *, parted: bool
) -> list[Review]:
    """Each review's `listener` says who heard it, so a listener that gives way needs no notice."""
    language = pipeline.rules.language
    why_not = why_no_interview(reading, language, is_named=True)
    if why_not:
        raise MomError(f"not reviewed: {why_not}")
    listeners = Listeners(None, tell=lambda _: None)
    interviews = interviews_in(file, reading, language, os.path.basename(file.path), parted=parted)
    for interview in interviews:
        if interview.languages.refusal:
            raise MomError(interview.languages.refusal)
    hearings = [Ears().hear(interview, Marked(), pipeline, listeners) for interview in interviews]
    return [review_of(hearing, Decisions()) for hearing in hearings]
