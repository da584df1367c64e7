"""What the overrides make of a rule and of each of its matches."""

from collections.abc import Iterable, Sequence

from mom_core._matching.matcher import RuleFailure, Search, outside
from mom_core._matching.normalise import Span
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

    def usual(self, rule: str, severity: str) -> str:
        """The rule's severity where no override's pattern matches."""
        for override, _ in self._by_rule.get(rule, ()):
            if not override.pattern and override.from_ in (None, severity):
                severity = override.severity
        return severity

    def apply(self, rule: str, severity: str, spans: list[Span], search: Search) -> dict[Span, tuple[str, str | None]]:
        """The severity of each match of one rule, and the reason for it."""
        verdicts: dict[Span, tuple[str, str | None]] = dict.fromkeys(spans, (severity, None))
        for override, pack in self._by_rule.get(rule, ()):
            try:
                spared = set(outside(spans, search.spans(override._patterns))) if override.pattern else set()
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
