"""Stores what the LLM proposes in the study, so that colleagues see it without asking again."""

import os
from collections.abc import Sequence
from functools import partial

from mom_core._api.reviewer import OpenStudy, Reviewed
from mom_core._base.errors import MomError
from mom_core._checks.check import Progress
from mom_core._checks.judge.listener import LLM
from mom_core._model.report import Messages
from mom_core._readers.model import STDIN, shown_path
from mom_core._review.model import Review
from mom_core._study import changes
from mom_core._study.evidence import talks_of
from mom_core._study.marks import Mark, Marks, distinct
from mom_core._study.naming import sentences_with
from mom_core._study.placing import place
from mom_core._study.proposals import Proposal, proposals_for
from mom_core._study.study_file import NAME, change_marks


def store_proposals(
    reviewed: Reviewed, assumptions: Sequence[str], messages: Messages, progress: Progress
) -> bool:
    """Whether it stored any. `assumptions` are the guide's. Whatever goes wrong is a notice."""
    has_stored = False
    for study in reviewed.studies:
        paths = {file.interviews[0].path for file in study.files} - {shown_path(STDIN)}
        reviews = [review for review in reviewed.reviews if review.path in paths]
        if not reviews or any(review.listener != LLM.name for review in reviews):
            continue
        try:
            if _has_stored(study, reviews, assumptions, progress):
                has_stored = True
                shown = os.path.relpath(study.folder / NAME)
                messages.notice(None, f"the LLM's themes and evidence are suggestions in {shown}")
        except MomError as error:
            messages.warn(None, f"the LLM's themes and evidence are missing: {error}")
    return has_stored


def _has_stored(
    study: OpenStudy, reviews: Sequence[Review], assumptions: Sequence[str], progress: Progress
) -> bool:
    """They take the place of its earlier ones on the same calls."""
    decided = study.marks.decided()
    assumptions = distinct(*assumptions, *decided.every_assumption())
    proposals = proposals_for(talks_of(reviews), decided.every_theme(), assumptions, progress)
    if not proposals:
        return False
    spots = sentences_with([proposal.quote.id for proposal in proposals], study.files)

    def replaced(marks: Marks) -> Marks:
        placing = place(marks, study.files, study.folder)
        earlier = [
            (file, spot, partial(changes.taken_back, Mark(file="", quote="")))
            for index, (file, spot) in placing.sentences.items()
            if marks.marks[index].by == LLM.name
        ]
        new = [
            (file, spot, partial(changes.combined, _as_mark(proposal)))
            for (file, spot), proposal in zip(spots, proposals, strict=True)
            if not marks.has_dismissed(proposal.name)
        ]
        marks = changes.rehomed(marks, placing)
        return changes.with_sentences_changed(marks, placing, [*earlier, *new], LLM.name)

    change_marks(study.folder, replaced)
    return True


def _as_mark(proposal: Proposal) -> Mark:
    """It has the kind too, because that tells evidence from mere talk."""
    names = {proposal.relation: (proposal.name,)}
    return Mark(
        file="",
        quote="",
        kind=proposal.quote.kind,
        themes=names.get("theme", ()),
        supports=names.get("supports", ()),
        contradicts=names.get("contradicts", ()),
    )
