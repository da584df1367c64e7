"""Puts the reviews, the guide and what each study holds together into one summary."""

import os
from collections.abc import Collection, Sequence
from typing import NamedTuple

import attrs

from mom_core._api.reviewer import Reviewed, Reviewer
from mom_core._base.errors import MomError, located
from mom_core._base.files import check_within
from mom_core._checks.judge.listener import LLM
from mom_core._engine.plugins import load_plugins
from mom_core._model.options import Options
from mom_core._model.report import Messages
from mom_core._model.script import Question
from mom_core._readers.model import shown_path
from mom_core._readers.reading import open_source
from mom_core._study.assumptions import assumptions_in
from mom_core._study.grid import under_headings
from mom_core._study.summary import Summary
from mom_core._workspace.project import Projects


class Guide(NamedTuple):
    questions: tuple[Question, ...] = ()
    assumptions: tuple[str, ...] = ()
    path: str | None = None


def read_guide(path: str, projects: Projects, messages: Messages, within: Sequence[str]) -> Guide:
    """The options for the calls do not apply to it."""
    readers = load_plugins().readers
    with located(shown_path(path)):
        check_within(path, within)
        source = open_source(path, readers, None)
        document = projects.of(path).pipeline.read(source, readers, Options()).document
        guide = Guide(tuple(under_headings(document)), tuple(assumptions_in(document)), path)
        if not (document.script.questions or guide.assumptions):
            raise MomError("no questions were found in this guide")
    for doubt in document.script.doubts:
        messages.doubt(document.path, doubt)
    return guide


def summary_of(
    reviewer: Reviewer,
    paths: Sequence[str],
    guide: Guide | None,
    messages: Messages,
    others: Collection[str] = (),
) -> Summary:
    """Without a `guide`, the study's own is used. `others` are as in `Reviewer.read`."""
    reviewed = reviewer.review(paths, messages, others)
    within = reviewer.options.within
    guide = guide or _guide_of_the_study(reviewed, reviewer.projects, messages, within)
    if any(review.listener == LLM.name for review in reviewed.reviews):
        from mom_core._api.proposing import store_proposals

        if store_proposals(reviewed, guide.assumptions, messages, reviewer.progress):
            reviewed = reviewer.review(paths, messages, others)
    # A name that is only suggested comes with its ties, so it goes once they are all rejected.
    every_marks = [study.marks.decided() for study in reviewed.studies]
    assumptions = [name for marks in every_marks for name in marks.every_assumption()]
    summary = Summary.of(
        reviewed.reviews,
        guide=guide.questions,
        themes=[name for marks in every_marks for name in marks.every_theme()],
        assumptions=[*guide.assumptions, *assumptions],
    )
    return attrs.evolve(
        summary,
        takeaway="\n\n".join(marks.takeaway for marks in every_marks if marks.takeaway),
        assumptions=tuple(
            attrs.evolve(assumption, is_in_guide=assumption.name in guide.assumptions)
            for assumption in summary.assumptions
        ),
        guide=guide.path,
        copies=tuple(reviewed.copies),
        set_aside=tuple(reviewed.set_aside),
        problems=tuple(messages.problems),
        notices=tuple(messages.notices),
        unread=tuple(messages.doubts),
        left_out=tuple(messages.left_out),
        warnings=tuple(messages.warnings),
    )


def _guide_of_the_study(
    reviewed: Reviewed, projects: Projects, messages: Messages, within: Sequence[str]
) -> Guide:
    for study in reviewed.studies:
        if study.marks.guide:
            try:
                path = os.path.relpath(study.folder / study.marks.guide)
                return read_guide(path, projects, messages, within)
            except MomError as error:
                messages.doubt(None, f"the study's guide was not read: {error}")
    return Guide()
