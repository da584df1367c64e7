"""The suggestions that matter most, for a person to confirm or reject one by one."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mom_core import Quote, Summary

# With these, ten calls give about a hundred questions at most.
_MOST_OF_A_KIND_IN_A_CALL = 4
_MOST_PROBLEMS_IN_A_CALL = 3

_Decisions = dict[str, object]


class Suggestion(NamedTuple):
    quote: Quote
    question: str
    yes: _Decisions
    """What to mark if it is confirmed."""
    no: _Decisions


def suggestions_in(summary: Summary) -> Iterator[Suggestion]:
    """Objections come first, because one that is missed or wrong misleads most."""
    yield from _of_kind(summary, "objection", "Is this a no or a doubt?")
    yield from _of_kind(summary, "commitment", "Do they commit time, money or an introduction?")
    for assumption in summary.assumptions:
        name = assumption.name
        for quote in assumption.contradicted_by.quotes:
            yield from _tie(quote, "contradicts", name, f"Does this tell against “{name}”?")
        for quote in (*assumption.supported_by.quotes, *assumption.only_talk.quotes):
            yield from _tie(quote, "supports", name, f"Does this bear out “{name}”?")
    for theme in summary.themes:
        for quote in theme.evidence.quotes:
            yield from _tie(quote, "themes", theme.name, f"Does this belong under “{theme.name}”?")
    for quote in _best_unconfirmed(summary.unthemed.quotes, _MOST_PROBLEMS_IN_A_CALL):
        yes: _Decisions = {"kind": quote.kind, "problem": True}
        yield Suggestion(quote, "Is this a problem of theirs?", yes, {"problem": False})


def _of_kind(summary: Summary, kind: str, question: str) -> Iterator[Suggestion]:
    quotes = [
        quote
        for quote in (*summary.quotes_of_kind(kind), *summary.to_confirm)
        if quote.kind == kind
    ]
    for quote in _best_unconfirmed(tuple(quotes), _MOST_OF_A_KIND_IN_A_CALL):
        yield Suggestion(quote, question, {"kind": kind}, {"kind": "none"})


def _best_unconfirmed(quotes: tuple[Quote, ...], most: int) -> Iterator[Quote]:
    """What is confirmed already counts towards the limit, so that the queue comes to an end."""
    seen = Counter[str]()
    for quote in quotes:
        seen[quote.person] += 1
        if seen[quote.person] <= most and not quote.is_confirmed:
            yield quote


def _tie(quote: Quote, relation: str, name: str, question: str) -> Iterator[Suggestion]:
    if not quote.is_confirmed:
        yield Suggestion(quote, question, {relation: [name]}, {"rejects": [name]})
