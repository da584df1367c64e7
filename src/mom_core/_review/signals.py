"""Finds compliments, fluff, facts and commitments, sentence by sentence."""

from collections.abc import Collection, Iterable, Iterator

import attrs

from mom_core._matching.matcher import Matcher
from mom_core._matching.normalise import normalise
from mom_core._packs.model import DETAILS, KINDS, Pack
from mom_core._readers.model import Location
from mom_core._script.wording import sentences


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
    def __init__(self, packs: Iterable[Pack], broken: Collection[object]) -> None:
        rules = [
            (rule, pack) for pack in packs for rule in pack.signals if rule.severity != "off" and rule not in broken
        ]
        self._matcher = Matcher(rules, {rule.name for rule, _ in rules})
        self.is_deaf = not rules

    def categories(self, text: str) -> set[str]:
        return {rule.category for rule, _ in self._matcher.find(self._matcher.search(normalise(text)))}

    def signals(self, answer: str) -> Iterator[Signal]:
        for start, end in sentences(answer):
            found = self.categories(answer[start:end])
            if "commitment" in found:
                found.discard("fluff")  # "I'll introduce you" is about the future, but it is an offer.
            for kind in KINDS:
                if kind in found:
                    details = tuple(each for each in DETAILS if each in found and kind == "fact")
                    yield Signal(kind, answer[start:end], (start, end), details)
