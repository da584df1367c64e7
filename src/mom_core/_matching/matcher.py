"""Runs a set of rules over one normalised text."""

from collections.abc import Iterable, Sequence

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


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def spans_of(patterns: Iterable[Pattern], text: str) -> list[Span]:
    return [span for pattern in patterns for span in pattern.spans(text)]


class Matcher:
    def __init__(self, rules: Sequence[tuple[Rule, Pack]]) -> None:
        self._rules = rules

    def find(self, text: str) -> list[tuple[Rule, Span]]:
        """Every match, rule by rule."""
        found: list[tuple[Rule, Span]] = []
        for rule, pack in self._rules:
            try:
                spans = spans_of(rule._patterns, text)
                if rule.find and (spans or not rule._patterns):
                    spans = _checked(rule.find(text), text)
            except (Exception, SystemExit) as error:
                raise RuleFailure.of(rule, pack, error) from error
            found += [(rule, span) for span in _tidy(spans, text)]
        return found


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
