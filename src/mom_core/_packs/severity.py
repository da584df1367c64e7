"""What the overrides make of a rule and of each of its matches."""

from collections.abc import Iterable, Sequence

from mom_core._matching.matcher import RuleFailure, overlaps, spans_of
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

    def apply(
        self, rule: str, severity: str, span: Span, text: str, seen: dict[Override, list[Span]]
    ) -> tuple[str, str | None]:
        """The severity of one match, and the reason for it. `seen` saves searching a text twice."""
        reason = None
        for override, pack in self._by_rule.get(rule, ()):
            if override.from_ not in (None, severity):
                continue
            if override.pattern and override not in seen:
                try:
                    seen[override] = spans_of(override._patterns, text)
                except Exception as error:
                    raise RuleFailure.of(override, pack, error) from error
            if not override.pattern or overlaps(span, seen[override]):
                severity, reason = override.severity, override.reason
        # The rule is on and only this match is off, so it is listed and not dropped.
        return ("kept", reason or "switched off by an override") if severity == "off" else (severity, reason)
