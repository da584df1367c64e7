"""What the overrides make of a rule and of each of its findings."""

from collections.abc import Collection, Iterable

import attrs

from mom_core._base.errors import located
from mom_core._engine.selection import Selectors
from mom_core._model.findings import Finding
from mom_core._rules.matcher import Matcher
from mom_core._rules.pack import Pack, is_local
from mom_core._rules.rule import Override, is_narrowed


class Overrides:
    """The overrides of the active packs, by rule name, in the order in which they apply."""

    def __init__(
        self, packs: Iterable[Pack], selectors: Selectors, broken: Collection[object]
    ) -> None:
        self.narrowed: list[tuple[Override, Pack]] = []
        self._by_rule: dict[str, list[Override]] = {}
        for pack in packs:
            for number, override in enumerate(pack.overrides, 1):
                if is_local(pack):
                    # An installed pack may name rules that this machine lacks. In the user's own file it is a typo.
                    with located(f"{pack.source}: [[override]] {number}"):
                        selectors.resolve(override.rules)
                if override not in broken:
                    self.narrowed += [(override, pack)] * is_narrowed(override)
                    for name in set().union(*map(selectors.matching, override.rules)):
                        self._by_rule.setdefault(name, []).append(override)

    def usual(self, rule: str, severity: str) -> str:
        """The rule's severity where no narrower override applies."""
        for override in self._by_rule.get(rule, ()):
            if not is_narrowed(override) and _may_change(override, severity):
                severity = override.severity
        return severity

    def apply(self, finding: Finding, matcher: Matcher) -> Finding:
        severity, reason, span = finding.severity, None, finding.span or (0, len(finding.text))
        for override in self._by_rule.get(finding.rule, ()):
            if _may_change(override, severity) and (
                not is_narrowed(override) or matcher.covers(override, finding.text, span)
            ):
                severity, reason = override.severity, override.reason
        if (
            severity == "off"
        ):  # The rule is on and only this match is off, so it is listed and not dropped.
            severity, reason = "kept", reason or "switched off by an override"
        changed = (severity, reason) != (finding.severity, None)
        return attrs.evolve(finding, severity=severity, reason=reason) if changed else finding


def _may_change(override: Override, severity: str) -> bool:
    """Advice can be kept or switched off, but never made to fail a run."""
    return override.from_ in (None, severity) and (
        severity != "advice" or override.severity in ("kept", "off")
    )
