"""What the overrides make of a rule and of each of its findings."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import attrs

from mom_core._base.errors import located
from mom_core._engine.selection import Selectors
from mom_core._model.findings import Finding
from mom_core._model.severity import Severity
from mom_core._model.text import Span
from mom_core._rules.matcher import LinkedOverride
from mom_core._rules.pack import Pack, is_local
from mom_core._rules.rule import Override, is_narrowed
from mom_core._rules.scan import Scan
from mom_core._rules.scanner import Scanner


class _Entry(NamedTuple):
    override: Override
    narrowing: LinkedOverride | None
    """None if it applies to every finding of its rules."""


class Overrides:
    """The overrides of the active packs, by rule name, in the order in which they apply."""

    def __init__(
        self,
        packs: Iterable[Pack],
        selectors: Selectors,
        scanner: Scanner,
        broken: Collection[object],
    ) -> None:
        self._scanner = scanner
        self._by_rule: dict[str, list[_Entry]] = {}
        for pack in packs:
            if is_local(pack):
                _check_rule_names(pack, selectors)
            for override in pack.overrides:
                if override not in broken:
                    self._add(override, pack, selectors)

    def _add(self, override: Override, pack: Pack, selectors: Selectors) -> None:
        narrowing = LinkedOverride(override, pack, self._scanner) if is_narrowed(override) else None
        for name in set().union(*map(selectors.matching, override.rules)):
            self._by_rule.setdefault(name, []).append(_Entry(override, narrowing))

    def usual(self, rule: str, severity: Severity) -> Severity:
        """The rule's severity where no narrower override applies."""
        for override, narrowing in self._by_rule.get(rule, ()):
            if not narrowing and _may_change(override, severity):
                severity = override.severity
        return severity

    def verdict(
        self, rule: str, severity: Severity, span: Span, scan: Scan
    ) -> tuple[Severity, str | None]:
        """The severity of a match at a span of the normalised text, and the reason for it."""
        reason = None
        for override, narrowing in self._by_rule.get(rule, ()):
            if _may_change(override, severity) and (not narrowing or narrowing.covers(span, scan)):
                severity = override.severity
                reason = override.reason
        if severity == "off":
            # The rule is on and only this match is off, so it is listed and not dropped.
            return "kept", reason or "switched off by an override"
        return severity, reason

    def applied_to(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings of a check, with their severities changed."""
        changed = []
        scan = None
        for finding in findings:
            if finding.severity and finding.rule in self._by_rule:
                if scan is None or scan.written != finding.text:
                    scan = Scan(finding.text, self._scanner)
                span = scan.as_normalised(finding.span or (0, len(finding.text)))
                severity, reason = self.verdict(finding.rule, finding.severity, span, scan)
                finding = attrs.evolve(finding, severity=severity, reason=reason)
            changed.append(finding)
        return changed


def _check_rule_names(pack: Pack, selectors: Selectors) -> None:
    """An installed pack may name rules that this machine lacks. In the user's file it is a typo."""
    for number, override in enumerate(pack.overrides, 1):
        with located(f"{pack.source}: [[override]] {number}"):
            selectors.resolve(override.rules)


def _may_change(override: Override, severity: Severity) -> bool:
    if override.from_ is not None and override.from_ != severity:
        return False
    # Advice can be kept or switched off, but never made to fail a run.
    return severity != "advice" or override.severity in ("kept", "off")
