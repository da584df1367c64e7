"""Runs a set of rules over one normalised text."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from mom_core._errors import MomError, describe
from mom_core._limits import PATTERN_SECONDS
from mom_core._matching.index import Index, Search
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
    if len(spans) == 1:
        [(start, end)] = spans
        return [] if [other for other in others if other[0] < end and start < other[1]] else spans
    others = sorted(others)
    starts, reach = [start for start, _ in others], list(accumulate((end for _, end in others), max))
    return [span for span in spans if not (before := bisect_left(starts, span[1])) or reach[before - 1] <= span[0]]


class Matcher:
    """`others` are the patterns of overrides, which share the index."""

    def __init__(self, rules: Sequence[tuple[Rule, Pack]], on: Collection[str], others: Iterable[Pattern] = ()) -> None:
        # A rule that is off still runs if a later one defers to it, or ignoring it would only rename its findings.
        last_to_defer = {rule.category: at for at, (rule, pack) in enumerate(rules) if pack.defer and rule.name in on}
        self._rules = [
            pair for at, pair in enumerate(rules) if pair[0].name in on or at < last_to_defer.get(pair[0].category, 0)
        ]
        self._on = on
        self._users: dict[Pattern, list[int]] = {}
        for at, (rule, _) in enumerate(self._rules):
            for pattern in rule._patterns:
                self._users.setdefault(pattern, []).append(at)
        self.index = Index([*self._users, *(each for rule, _ in self._rules for each in rule._exceptions), *others])
        self._triggers = self.index.group(self._users)
        self._exceptions = [self.index.group(rule._exceptions) for rule, _ in self._rules]
        self._unguarded = [at for at, (rule, _) in enumerate(self._rules) if not rule._patterns]

    def search(self, text: str) -> Search:
        return Search(text, self.index, self.index.open_ways(text))

    def find(self, search: Search) -> list[tuple[Rule, list[Span]]]:
        """Every match, rule by rule."""
        if not (triggered := search.open_ways & self._triggers) and not self._unguarded:
            return []
        hits: dict[int, list[Span]] = {at: [] for at in self._unguarded} if self._unguarded else {}
        found: list[tuple[Rule, list[Span]]] = []
        try:
            for pattern in self.index.patterns(triggered):
                at = self._users[pattern][0]
                if spans := pattern.spans(search.text, search.lower):
                    for at in self._users[pattern]:
                        hits[at] = hits.get(at, []) + spans
            for at in sorted(hits) if hits else ():
                if spans := self._confirmed(at, hits[at], search, found):
                    found.append((self._rules[at][0], spans))
        except (Exception, SystemExit) as error:
            raise RuleFailure.of(*self._rules[at], error) from error
        return found and [match for match in found if match[0].name in self._on]

    def _confirmed(
        self, at: int, spans: list[Span], search: Search, earlier: list[tuple[Rule, list[Span]]]
    ) -> list[Span]:
        """What is left of a rule's matches after its function, its exceptions and the rules that it defers to."""
        rule, pack = self._rules[at]
        if rule.find:
            spans = _checked(rule.find(search.text), search.text)
        if pack.defer and earlier:
            spans = outside(spans, [span for other, its in earlier if other.category == rule.category for span in its])
        if spans and self._exceptions[at] & search.open_ways:
            spans = outside(spans, search.spans(self._exceptions[at]))
        return _tidy(spans, search.text)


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
