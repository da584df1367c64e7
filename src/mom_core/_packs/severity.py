"""What the overrides make of a rule and of each of its matches."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from mom_core._matching.index import Index, Search
from mom_core._matching.matcher import RuleFailure, outside
from mom_core._matching.normalise import Span
from mom_core._matching.patterns import Pattern
from mom_core._packs.model import Override, Pack
from mom_core._packs.selection import Selectors
from mom_core._toml import located


class Overrides:
    """The overrides of the active packs, by rule name, in the order in which they apply."""

    def __init__(self, packs: Iterable[Pack], selectors: Selectors, broken: Sequence[object]) -> None:
        self._by_rule: dict[str, list[tuple[Override, Pack]]] = {}
        for pack in packs:
            for number, override in enumerate(pack.overrides, 1):
                if pack._is_file:
                    # An installed pack may name rules that this machine lacks. In the user's own file it is a typo.
                    with located(f"{pack.source}: [[override]] {number}"):
                        selectors.resolve(override.rules)
                if override not in broken:
                    for name in set().union(*map(selectors.matching, override.rules)):
                        self._by_rule.setdefault(name, []).append((override, pack))

    @property
    def patterns(self) -> list[Pattern]:
        return [pattern for pairs in self._by_rule.values() for override, _ in pairs for pattern in override._patterns]

    def use(self, index: Index) -> None:
        self._groups = {
            override: index.group(override._patterns) for pairs in self._by_rule.values() for override, _ in pairs
        }
        # An override without a pattern always applies, which is what -1, with every bit set, stands for.
        self._reach = {
            rule: reduce(or_, (self._groups[override] if override.pattern else -1 for override, _ in pairs))
            for rule, pairs in self._by_rule.items()
        }

    def usual(self, rule: str, severity: str) -> str:
        """The rule's severity where no override's pattern matches."""
        for override, _ in self._by_rule.get(rule, ()):
            if not override.pattern and override.from_ in (None, severity):
                severity = override.severity
        return severity

    def apply(self, rule: str, severity: str, spans: list[Span], search: Search) -> dict[Span, tuple[str, str | None]]:
        """The severity of each match of one rule, and the reason for it."""
        verdicts: dict[Span, tuple[str, str | None]] = dict.fromkeys(spans, (severity, None))
        if (reach := self._reach.get(rule, 0)) >= 0 and not reach & search.open_ways:
            return verdicts
        for override, pack in self._by_rule[rule]:
            if override.pattern and not self._groups[override] & search.open_ways:
                continue
            try:
                spared = set(outside(spans, search.spans(self._groups[override]))) if override.pattern else set()
            except Exception as error:
                raise RuleFailure.of(override, pack, error) from error
            for span in spans:
                if span not in spared and override.from_ in (None, verdicts[span][0]):
                    verdicts[span] = override.severity, override.reason
        # The rule is on and only this match is off, so it is listed and not dropped.
        return {
            span: ("kept", each[1] or "switched off by an override") if each[0] == "off" else each
            for span, each in verdicts.items()
        }
