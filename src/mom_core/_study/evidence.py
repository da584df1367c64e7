"""Quotes, and counts of the people who gave them."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property

import attrs

from mom_core._model.blocks import Location
from mom_core._model.sentence import Sentence
from mom_core._review.ids import words_of
from mom_core._review.model import YOU, Exchange, Review, Signal

_BEST_LENGTH = 15
"""In words. A shorter quote says little, and a longer one rambles."""


@attrs.frozen
class Quote:
    """A sentence, with what a reader needs beside it."""

    id: str
    text: str
    person: str
    path: str
    location: Location
    kind: str | None
    by: str
    """Who put it where it is shown: `you`, or whoever suggested it."""
    question: str | None
    """What they had just been asked."""
    is_note: bool
    """It may be a paraphrase, so it does not belong in quotation marks."""
    score: float | None = None

    @property
    def is_confirmed(self) -> bool:
        return self.by == YOU


@attrs.frozen
class Evidence:
    """Quotes for one point, the best first. Somebody with a confirmed quote is not `suggested`."""

    quotes: tuple[Quote, ...] = ()
    confirmed: int = 0
    suggested: int = 0

    @classmethod
    def of(cls, quotes: Iterable[Quote]) -> "Evidence":
        ordered = _each_person_first(list(quotes))
        everybody = {quote.person for quote in ordered}
        confirmed = {quote.person for quote in ordered if quote.is_confirmed}
        return cls(ordered, len(confirmed), len(everybody - confirmed))


def _each_person_first(quotes: list[Quote]) -> tuple[Quote, ...]:
    """What is confirmed leads. A list that is cut should then show as many people as it can."""
    heard: dict[str, int] = {}
    ranked: list[tuple[bool, int, int, Quote]] = []
    for quote in sorted(quotes, key=lambda quote: not quote.is_confirmed):
        heard[quote.person] = heard.get(quote.person, 0) + 1
        ranked.append((not quote.is_confirmed, heard[quote.person], len(ranked), quote))
    return tuple(quote for *_, quote in sorted(ranked))


def worth(signal: Signal) -> float:
    """A sure label counts most, and a sum, a time or a tool. It should also stand alone."""
    length = len(signal.text.split())
    details = min(len(signal.named), 2) / 2 + ("money" in signal.details)
    awkwardness = abs(length - _BEST_LENGTH) / _BEST_LENGTH + signal.text.count(",") / 4
    return 3 * (signal.score or 1) + details - awkwardness


class Talk:
    """One call of one person, from which quotes are made."""

    def __init__(self, review: Review, person: str) -> None:
        self.review = review
        self.person = person
        self.signals = {signal.id: signal for signal in review.signals}

    @cached_property
    def sentences(self) -> dict[str, Sentence]:
        return {sentence.id: sentence for sentence in self.review.sentences}

    @cached_property
    def exchange_of_turn(self) -> dict[int, Exchange]:
        return {turn: asked for asked in self.review.exchanges for turn in asked.answers}

    def quote(self, sentence_id: str, by: str | None = None) -> Quote:
        sentence = self.sentences[sentence_id]
        signal = self.signals.get(sentence_id)
        asked = self.exchange_of_turn.get(sentence.turn)
        return Quote(
            id=sentence.id,
            text=sentence.text,
            person=self.person,
            path=self.review.path,
            location=sentence.location,
            kind=signal.kind if signal else None,
            by=by or (signal.by if signal else self.review.listener),
            question=asked.result.question if asked else None,
            is_note=self.review.is_notes,
            score=signal.score if signal else None,
        )


def talks_of(reviews: Sequence[Review]) -> list[Talk]:
    """Two calls are one person's only if the study gives them the same name."""
    given: dict[str, str] = {}
    for review in reviews:
        if review.person:
            given.setdefault(words_of(review.person), review.person)
    talks = []
    for review, own_name in zip(reviews, _own_names(reviews), strict=True):
        if review.person:
            name = given[words_of(review.person)]
        else:
            name = _place_of(review, review.path) if words_of(own_name) in given else own_name
        talks.append(Talk(review, name))
    return talks


def _own_names(reviews: Sequence[Review]) -> list[str]:
    """Each call's title or file name, or more of its path where two would be the same."""
    choices = [
        (
            review.title or _place_of(review, os.path.basename(review.path)),
            _place_of(review, os.path.basename(review.path)),
            _place_of(review, review.path),
        )
        for review in reviews
    ]
    uses: dict[str, int] = {}
    for names in choices:
        for name in set(names):
            uses[name] = uses.get(name, 0) + 1
    return [next((name for name in names if uses[name] == 1), names[-1]) for names in choices]


def _place_of(review: Review, file: str) -> str:
    return f"{file} #{review.part}" if review.part else file
