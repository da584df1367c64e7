"""Which questions of a guide were asked in which calls, and which others were improvised."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._model.document import Document
from mom_core._model.language import english
from mom_core._model.normalise import normalise
from mom_core._model.script import Question
from mom_core._review.model import Exchange, Review
from mom_core._study.assumptions import without_assumptions
from mom_core._study.matching import GuideMatcher


@attrs.frozen
class Asked:
    review: Review = attrs.field(repr=False)
    exchange: Exchange


@attrs.frozen
class Study:
    guide: tuple[tuple[Question, tuple[Asked, ...]], ...]
    """Each question of the guide, with the turns in which it was found."""
    improvised: tuple[Asked, ...]
    """The questions in which none of the guide's was found."""

    @classmethod
    def of(cls, guide: Sequence[Question], reviews: Sequence[Review]) -> "Study":
        """Greetings and thanks are left out, both of the guide and of the calls."""
        questions = [question for question in guide if not _is_only_courtesy(question.text)]
        matcher = GuideMatcher([question.text for question in questions])
        rows: list[list[Asked]] = [[] for _ in questions]
        improvised = []
        for review in reviews:
            for exchange in review.exchanges:
                turn = exchange.result.question
                found = matcher.asked_in(turn)
                for index in found:
                    rows[index].append(Asked(review, exchange))
                if not found and english().asks(turn) and not _is_only_courtesy(turn):
                    improvised.append(Asked(review, exchange))
        return cls(tuple(zip(questions, map(tuple, rows), strict=True)), tuple(improvised))


def under_headings(guide: Document) -> Iterator[Question]:
    """Its questions, each with the heading above it in its location. A hypothesis is not one."""
    heading_above = _headings_by_place(guide)
    for question in without_assumptions(guide):
        heading = question.location.heading or heading_above.get(question.location.label)
        location = attrs.evolve(question.location, heading=heading)
        yield attrs.evolve(question, location=location)


def _headings_by_place(guide: Document) -> dict[str, str | None]:
    # A heading that is itself a question is a row of the grid, and so is no title over rows.
    question_places = {question.location.label for question in guide.script.questions}
    headings = {}
    heading = None
    for block in guide.blocks:
        if block.role == "heading" and block.location.label not in question_places:
            heading = str(block.text)
        headings[block.location.label] = heading
    return headings


def _is_only_courtesy(text: str) -> bool:
    """Whether it greets or thanks, and asks nothing more than "How are you?"."""
    language = english()
    rest, courtesies = language.pleasantry.subn("", normalise(text))
    if not courtesies:
        return False
    return not language.asks(rest.strip()) and not language.invitation.search(rest)
