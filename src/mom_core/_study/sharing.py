"""Makes a summary that is safe to send: counts and confirmed quotes, with no names."""

import os
from collections import Counter

import attrs

from mom_core._model.blocks import Location
from mom_core._model.report import Message
from mom_core._study.evidence import Evidence, Quote
from mom_core._study.reactions import Reaction
from mom_core._study.redaction.names import SOMEBODY
from mom_core._study.redaction.redactor import Redactor
from mom_core._study.summary import Assumption, Summary, Theme

_INTERVIEWER = "the interviewer"
_NOWHERE = Location("")


@attrs.frozen
class Shared:
    summary: Summary
    replaced: tuple[tuple[str, str, int], ...]
    """The words that were taken out, what took their place, and how often."""
    people: tuple[tuple[str, str], ...]
    """Each person, and the P1 or P2 that they became."""

    @classmethod
    def of(cls, summary: Summary) -> "Shared":
        return _shared(summary)


def _shared(summary: Summary) -> Shared:
    """It is built from nothing, so whatever a summary gains later stays out until it is put in."""
    sharer = _Sharer(summary)
    unread_files = {message.path for message in (*summary.problems, *summary.unread)}
    note = f"{len(unread_files)} of the files could not be read, in whole or in part"
    safe = Summary(
        takeaway=sharer.text(summary.takeaway),
        unread=(Message(None, note),) if unread_files else (),
        listeners=summary.listeners,
        people=tuple(sharer.codes.values()),
        themes=tuple(sharer.theme(theme) for theme in summary.themes),
        unthemed=sharer.evidence(summary.unthemed),
        assumptions=tuple(sharer.assumption(assumption) for assumption in summary.assumptions),
        reactions=tuple(sharer.reaction(reaction) for reaction in summary.reactions),
        commitments=sharer.evidence(summary.commitments),
        today=sharer.evidence(summary.today),
        requests=sharer.evidence(summary.requests),
    )
    replaced = tuple((old, new, times) for (old, new), times in sharer.replaced.items())
    return Shared(safe, replaced, tuple(sharer.codes.items()))


class _Sharer:
    def __init__(self, summary: Summary) -> None:
        self.codes = {name: f"P{number}" for number, name in enumerate(summary.people, 1)}
        stand_ins = {}
        for review, name in zip(summary.reviews, summary.names, strict=True):
            for turn in review.turns:
                if turn.speaker:
                    is_asking = turn.role == "interviewer"
                    stand_ins[turn.speaker] = _INTERVIEWER if is_asking else self.codes[name]
            for own_name in (review.title, review.person):
                if own_name:
                    stand_ins[own_name] = self.codes[name]
        others = (*summary.problems, *summary.unread, *summary.left_out)
        files = {os.path.basename(message.path): SOMEBODY for message in others if message.path}
        for review, name in zip(summary.reviews, summary.names, strict=True):
            files[os.path.basename(review.path)] = SOMEBODY if review.part else self.codes[name]
        self._redactor = Redactor(stand_ins, files)
        self._texts: dict[str, str] = {}
        self._ids: dict[str, str] = {}

    @property
    def replaced(self) -> Counter[tuple[str, str]]:
        return self._redactor.replaced

    def text(self, text: str) -> str:
        """A quote may be shown twice, but what was replaced in it is counted once."""
        if text not in self._texts:
            self._texts[text] = self._redactor.redact(text)
        return self._texts[text]

    def quote(self, quote: Quote) -> Quote:
        return Quote(
            id=self._ids.setdefault(quote.id, f"q{len(self._ids) + 1}"),
            text=self.text(quote.text),
            person=self.codes[quote.person],
            path="",
            location=_NOWHERE,
            kind=quote.kind,
            by=quote.by,
            question=None,
            is_note=quote.is_note,
        )

    def evidence(self, evidence: Evidence) -> Evidence:
        quotes = tuple(self.quote(quote) for quote in evidence.quotes if quote.is_confirmed)
        return attrs.evolve(evidence, quotes=quotes)

    def theme(self, theme: Theme) -> Theme:
        return Theme(self.text(theme.name), self.evidence(theme.evidence))

    def assumption(self, assumption: Assumption) -> Assumption:
        return Assumption(
            name=self.text(assumption.name),
            supported_by=self.evidence(assumption.supported_by),
            contradicted_by=self.evidence(assumption.contradicted_by),
            only_talk=self.evidence(assumption.only_talk),
            no_evidence=assumption.no_evidence,
        )

    def reaction(self, reaction: Reaction) -> Reaction:
        quote = reaction.quote
        confirmed = self.quote(quote) if quote and quote.is_confirmed else None
        code = self.codes[reaction.person]
        return Reaction(code, reaction.verdict, reaction.is_confirmed, confirmed)
