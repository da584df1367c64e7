"""What the packs' `[[signal]]` tables find in a sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from mom_core._engine.rule_set import RuleSet
from mom_core._review.ids import Ids
from mom_core._review.model import Signal
from mom_core._rules.linker import AFTER_PITCH, OF_OPENINGS
from mom_core._rules.matcher import Hit
from mom_core._rules.pack import BUILT_IN
from mom_core._rules.signal_kinds import DETAILS, EVIDENCE, KINDS

_OPENING_SENTENCES = 2
_NAME = re.compile(r"(?<= )(?!I\b)[A-Z][^\s,]*(?: [A-Z][^\s,]*)*")


class Found(NamedTuple):
    categories: frozenset[str] = frozenset()
    own_categories: frozenset[str] = frozenset()
    """Those that the user's own packs found. They hold under any listener."""
    named: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()

    def signal(self, kind: str, text: str, span: tuple[int, int]) -> Signal:
        """Only evidence has details: a sum that somebody would pay is no sum that they paid."""
        problem = "problem" in self.categories
        if kind not in (*EVIDENCE, "problem"):
            return Signal(kind, text, span, problem=problem)
        details = tuple(detail for detail in DETAILS if detail in self.categories)
        return Signal(
            kind, text, span, details, named=self.named, tools=self.tools, problem=problem
        )


def kind_among(categories: frozenset[str]) -> str | None:
    return next((kind for kind in KINDS if kind in categories), None)


class Phrases:
    def __init__(self, rules: RuleSet) -> None:
        self._matcher = rules.signals
        self.language = rules.language
        own_packs = [pack for pack in rules.choice.packs if pack.source != BUILT_IN]
        self._own_names = {signal.name for pack in own_packs for signal in pack.signals}

    def find(self, text: str, settings: tuple[str, ...] = ()) -> Found:
        hits = self._matcher.find(text, settings) if self._matcher else []
        own_hits = [hit for hit in hits if hit.rule.name in self._own_names]
        named: list[str] = []
        tools: list[str] = []
        for hit in hits:
            names = _named_by(hit, text)
            named += names
            if hit.rule.category == "tool":
                tools += names
        return Found(
            categories=frozenset(hit.rule.category for hit in hits),
            own_categories=frozenset(hit.rule.category for hit in own_hits),
            named=tuple(dict.fromkeys(named)),
            tools=tuple(dict.fromkeys(tools)),
        )

    def find_in_answer(self, sentences: Sequence[str], settings: tuple[str, ...]) -> list[Found]:
        """Some settings, such as having just been asked for a favour, hold only as it opens."""
        later = without_openings(settings)
        return [
            self.find(sentence, settings if number < _OPENING_SENTENCES else later)
            for number, sentence in enumerate(sentences)
        ]

    def signals(self, answer: str) -> Iterator[Signal]:
        """Those of one answer with no call around it, as if the idea had been floated."""
        spans = self.language.sentences(answer)
        sentences = [answer[start:end] for start, end in spans]
        findings = self.find_in_answer(sentences, (AFTER_PITCH,))
        ids = Ids("")
        for text, span, found in zip(sentences, spans, findings, strict=True):
            kind = kind_among(found.categories)
            if kind:
                yield attrs.evolve(found.signal(kind, text, span), id=ids.next(text))


def without_openings(settings: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(setting for setting in settings if setting not in OF_OPENINGS)


def _named_by(hit: Hit, sentence: str) -> list[str]:
    words = sentence[slice(*hit.span)]
    if hit.rule.category == "tool":
        return _NAME.findall(words)
    # A lone verb, such as "paid", shows that money changed hands but names no sum.
    is_an_amount = hit.rule.category in ("money", "time") and not words.isalpha()
    return [words] if is_an_amount else []
