"""Runs a set of rules over one normalised text."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from mom_core._errors import MomError, describe
from mom_core._limits import PATTERN_SECONDS
from mom_core._matching.normalise import Span
from mom_core._matching.patterns import Pattern
from mom_core._packs.model import Override, Pack, Rule


class RuleFailure(MomError):
    """A rule or an override broke while it ran. A run goes on without the culprit."""

    def __init__(self, message: str, culprit: Rule | Override | None = None) -> None:
        super().__init__(message)
        self.culprit = culprit

    @classmethod
    def of(cls, culprit: Rule | Override, pack: Pack, error: BaseException) -> "RuleFailure":
        who = f"the rule '{culprit.name}'" if isinstance(culprit, Rule) else "an override"
        slow = f"ran past the limit of {PATTERN_SECONDS:g} second on one question"
        what = slow if isinstance(error, TimeoutError) else f"failed ({describe(error)})"
        return cls(f"{who} in {pack._where} {what} and was stopped; {pack._remedy}", culprit)


def outside(spans: list[Span], others: list[Span]) -> list[Span]:
    """The spans that overlap none of the others."""
    if not others:
        return spans
    others = sorted(others)
    starts, reach = [start for start, _ in others], list(accumulate((end for _, end in others), max))
    return [span for span in spans if not (before := bisect_left(starts, span[1])) or reach[before - 1] <= span[0]]


class Search:
    """One text, and what each pattern has found in it. Rules and overrides share patterns, so each runs once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._found: dict[Pattern, list[Span]] = {}

    def spans(self, patterns: Iterable[Pattern]) -> list[Span]:
        spans = []
        for pattern in patterns:
            if (found := self._found.get(pattern)) is None:
                found = self._found[pattern] = pattern.spans(self.text)
            spans += found
        return spans


class Matcher:
    def __init__(self, rules: Sequence[tuple[Rule, Pack]], on: Collection[str]) -> None:
        # A rule that is off still runs if a later one defers to it, or ignoring it would only rename its findings.
        last_to_defer = {rule.category: at for at, (rule, pack) in enumerate(rules) if pack.defer and rule.name in on}
        self._rules = [
            (rule, pack)
            for at, (rule, pack) in enumerate(rules)
            if rule.name in on or (at < last_to_defer.get(rule.category, 0))
        ]
        self._on = on

    def find(self, search: Search) -> list[tuple[Rule, list[Span]]]:
        """Every match, rule by rule."""
        found: list[tuple[Rule, list[Span]]] = []
        for rule, pack in self._rules:
            try:
                spans = _matches(rule, search)
            except (Exception, SystemExit) as error:
                raise RuleFailure.of(rule, pack, error) from error
            if spans and pack.defer:
                spans = outside(
                    spans, [span for earlier, its in found if earlier.category == rule.category for span in its]
                )
            if spans := _tidy(spans, search.text):
                found.append((rule, spans))
        return [match for match in found if match[0].name in self._on]


def _matches(rule: Rule, search: Search) -> list[Span]:
    spans = search.spans(rule._patterns)
    if rule.find and (spans or not rule._patterns):
        spans = _checked(rule.find(search.text), search.text)
    return outside(spans, search.spans(rule._exceptions)) if spans else spans


def _checked(returned: Iterable[Span], text: str) -> list[Span]:
    spans = [(start, end) for start, end in returned]
    for start, end in spans:
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= len(text)):
            raise MomError(f"it returned the span {(start, end)!r}, which is not within the question")
    return spans


def _tidy(spans: list[Span], text: str) -> list[Span]:
    """Spans in order, with no space at either end. Of two that overlap, the earlier and then the longer stays."""
    tidy: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])) if len(spans) > 1 else spans:
        if start < end:
            start, end = start + (text[start] == " "), end - (text[end - 1] == " ")
        if start < end and not (tidy and start < tidy[-1][1]):
            tidy.append((start, end))
    return tidy
