"""Runs a set of rules over one text."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from mom_core._base.errors import MomError, describe
from mom_core._base.limits import PATTERN_SECONDS
from mom_core._model.normalise import normalise, normalise_mapped
from mom_core._model.text import Origin, Span
from mom_core._rules.index import Index
from mom_core._rules.pack import Pack, described, is_timed, remedy
from mom_core._rules.patterns import Pattern
from mom_core._rules.rule import Override, Rule, wording_of
from mom_core._rules.spans import outside, overlap_test, tidied


class Failure(MomError):
    """A rule, an override or a check broke while it ran. A run goes on without the culprit."""

    def __init__(self, message: str, culprit: object = None) -> None:
        super().__init__(message)
        self.culprit = culprit

    @classmethod
    def of(cls, culprit: Rule | Override, pack: Pack, error: BaseException) -> "Failure":
        who = f"the rule '{culprit.name}'" if isinstance(culprit, Rule) else "an override"
        slow = f"ran past the limit of {PATTERN_SECONDS:g} second on one question"
        what = slow if isinstance(error, TimeoutError) else f"failed ({describe(error)})"
        return cls(f"{who} in {described(pack)} {what} and was stopped; {remedy(pack)}", culprit)


class Scan:
    """One text, and what each pattern has found in it. Rules and overrides share patterns, so each runs once."""

    def __init__(self, written: str, index: Index) -> None:
        self.written = written
        self.text = normalise(written)
        self.open_ways = index.open_ways(self.text)
        self._index = index
        self._found: dict[Pattern, list[Span]] = {}
        self._overlaps: dict[int, Callable[[Span], bool]] = {}

    def spans(self, group: int, pack: Pack) -> list[Span]:
        """What a group of the index matches in the normalised text."""
        spans = []
        for pattern in self._index.patterns(group & self.open_ways):
            if (found := self._found.get(pattern)) is None:
                found = self._found[pattern] = pattern.spans(self.text, timed=is_timed(pack))
            spans += found
        return spans

    def overlaps(self, span: Span, group: int, pack: Pack) -> bool:
        """Whether a span of the text as it was written overlaps a match of the group."""
        if not group & self.open_ways:
            return False
        if group not in self._overlaps:
            self._overlaps[group] = overlap_test([*map(self.as_written, self.spans(group, pack))])
        return self._overlaps[group](span)

    def as_written(self, span: Span) -> Span:
        return span if self.text == self.written else self._origin.source_span(span) or span

    @cached_property
    def _origin(self) -> Origin:
        return normalise_mapped(self.written).origin


class Matcher:
    """`overrides` share the index, so that a text's words are looked up once."""

    def __init__(
        self, rules: Sequence[tuple[Rule, Pack]], on: Collection[str], overrides: Iterable[Override] = ()
    ) -> None:
        # A rule that is off still runs if a later one defers to it, or ignoring it would only rename its findings.
        last_to_defer = {rule.category: at for at, (rule, pack) in enumerate(rules) if pack.defer and rule.name in on}
        self._rules = [
            pair for at, pair in enumerate(rules) if pair[0].name in on or at < last_to_defer.get(pair[0].category, 0)
        ]
        self._on = on
        wordings = [wording_of(rule) for rule, _ in self._rules]
        others = [wording_of(override) for override in overrides]
        self.index = Index(pattern for each in (*wordings, *others) for pattern in (*each.patterns, *each.exceptions))
        self._triggers = [self.index.group(each.patterns) for each in wordings]
        self._exceptions = [self.index.group(each.exceptions) for each in wordings]
        # The overrides come straight after the rules, and look at the same text.
        self.scan = lru_cache(maxsize=4)(lambda text: Scan(text, self.index))

    def find(self, text: str) -> list[tuple[Rule, Span]]:
        """Every match, rule by rule, with its span in the text as it was written."""
        scan = self.scan(text)
        found: list[tuple[Rule, Span]] = []
        for at, triggers in enumerate(self._triggers):
            if triggers & scan.open_ways or not triggers:
                rule, pack = self._rules[at]
                try:
                    found += [(rule, span) for span in self._spans(at, scan, found)]
                except (Exception, SystemExit) as error:
                    raise Failure.of(rule, pack, error) from error
        return [(rule, scan.as_written(span)) for rule, span in found if rule.name in self._on]

    def _spans(self, at: int, scan: Scan, earlier: list[tuple[Rule, Span]]) -> list[Span]:
        """What is left of a rule's matches after its function, its exceptions and the rules that it defers to."""
        rule, pack = self._rules[at]
        spans = scan.spans(self._triggers[at], pack)
        if rule.find and (spans or not self._triggers[at]):
            spans = _checked(rule.find(scan.text), scan.text)
        if spans and pack.defer:
            spans = outside(spans, [span for other, span in earlier if other.category == rule.category])
        return spans and tidied(outside(spans, scan.spans(self._exceptions[at], pack)), scan.text)


def _checked(returned: Iterable[Span], text: str) -> list[Span]:
    spans = [(start, end) for start, end in returned]
    for start, end in spans:
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= len(text)):
            raise MomError(f"it returned the span {(start, end)!r}, which is not within the question")
    return spans
