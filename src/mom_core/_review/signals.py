"""Gives each sentence of an answer its kind, and finds what it names."""

import re
from collections.abc import Iterator

import attrs

from mom_core._engine.rule_set import RuleSet
from mom_core._model.blocks import Location
from mom_core._rules.linker import OF_OPENINGS
from mom_core._rules.matcher import Hit
from mom_core._rules.signal_kinds import DETAILS, EVIDENCE, KINDS

_OPENING_SENTENCES = 2
_NAME = re.compile(r"(?<= )(?!I\b)[A-Z][^\s,]*(?: [A-Z][^\s,]*)*")


@attrs.frozen
class Signal:
    """One sentence of an answer. `span` indexes the answer; `turn` and `location` are set in a review."""

    kind: str
    text: str
    span: tuple[int, int]
    details: tuple[str, ...] = ()
    """What a fact or a practice names: money, time, workaround or tool."""
    location: Location | None = None
    turn: int | None = None
    discounted: bool = False
    """It is fluff or a compliment that a flagged question drew out. Evidence is never discounted."""
    named: tuple[str, ...] = ()
    """The tools, sums and lengths of time, in their own words."""


class Listener:
    def __init__(self, rules: RuleSet) -> None:
        self._matcher, self._words = rules.signals, rules.language

    def _hits(self, text: str, of_call: tuple[str, ...] = ()) -> list[Hit]:
        return self._matcher.find(text, of_call) if self._matcher else []

    def categories(self, text: str) -> set[str]:
        return {hit.rule.category for hit in self._hits(text)}

    def signals(self, answer: str, of_call: tuple[str, ...]) -> Iterator[Signal]:
        later = tuple(each for each in of_call if each not in OF_OPENINGS)
        for number, (start, end) in enumerate(self._words.sentences(answer)):
            sentence = answer[start:end]
            hits = self._hits(sentence, of_call if number < _OPENING_SENTENCES else later)
            found = {hit.rule.category for hit in hits}
            if kind := next((each for each in KINDS if each in found), None):
                details = tuple(each for each in DETAILS if each in found and kind in EVIDENCE)
                named = [
                    name
                    for hit in hits
                    if hit.rule.category in details
                    for name in _named(hit, sentence)
                ]
                yield Signal(
                    kind, sentence, (start, end), details, named=tuple(dict.fromkeys(named))
                )


def _named(hit: Hit, sentence: str) -> list[str]:
    words = sentence[slice(*hit.span)]
    if hit.rule.category == "tool":
        return _NAME.findall(words)
    return (
        [words]
        if hit.rule.category != "workaround" and (" " in words or not words.isalpha())
        else []
    )
