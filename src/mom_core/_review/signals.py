"""Finds compliments, fluff, facts and commitments, sentence by sentence."""

from collections.abc import Iterator

import attrs

from mom_core._engine.rule_set import RuleSet
from mom_core._model.blocks import Location
from mom_core._rules.rule import DETAILS, KINDS


@attrs.frozen
class Signal:
    """One sentence of an answer. `span` indexes the answer; `turn` and `location` are set in a review."""

    kind: str
    text: str
    span: tuple[int, int]
    details: tuple[str, ...] = ()
    """What a fact names: money, time or workaround."""
    location: Location | None = None
    turn: int | None = None
    discounted: bool = False
    """It answers a flagged question, so it is not to be counted as evidence."""


class Listener:
    def __init__(self, rules: RuleSet) -> None:
        self._matcher, self._words = rules.signals, rules.language

    def categories(self, text: str) -> set[str]:
        return {hit.rule.category for hit in self._matcher.find(text)} if self._matcher else set()

    def signals(self, answer: str) -> Iterator[Signal]:
        for start, end in self._words.sentences(answer):
            found = self.categories(answer[start:end])
            if "commitment" in found:
                found.discard("fluff")  # "I'll introduce you" is about the future, but it is an offer.
            for kind in KINDS:
                if kind in found:
                    details = tuple(each for each in DETAILS if each in found and kind == "fact")
                    yield Signal(kind, answer[start:end], (start, end), details)
