"""What the overrides make of a rule and of each of its findings."""

from collections.abc import Collection, Iterable
from functools import cache

import attrs

from mom_core._base.errors import located
from mom_core._engine.selection import Selectors
from mom_core._model.findings import Finding
from mom_core._rules.matcher import Failure, Matcher
from mom_core._rules.pack import Pack, is_local
from mom_core._rules.rule import Override, wording_of


class Overrides:
    """The overrides of the active packs, by rule name, in the order in which they apply."""

    def __init__(self, packs: Iterable[Pack], selectors: Selectors, broken: Collection[object]) -> None:
        self.all: list[Override] = []
        self._by_rule: dict[str, list[tuple[Override, Pack]]] = {}
        for pack in packs:
            for number, override in enumerate(pack.overrides, 1):
                if is_local(pack):
                    # An installed pack may name rules that this machine lacks. In the user's own file it is a typo.
                    with located(f"{pack.source}: [[override]] {number}"):
                        selectors.resolve(override.rules)
                if override not in broken:
                    self.all.append(override)
                    for name in set().union(*map(selectors.matching, override.rules)):
                        self._by_rule.setdefault(name, []).append((override, pack))
        self._group = cache(lambda override, matcher: matcher.index.group(wording_of(override).patterns))

    def usual(self, rule: str, severity: str) -> str:
        """The rule's severity where no override's pattern matches."""
        for override, _ in self._by_rule.get(rule, ()):
            if not override.pattern and _may_change(override, severity):
                severity = override.severity
        return severity

    def apply(self, finding: Finding, matcher: Matcher) -> Finding:
        severity, reason = finding.severity, None
        for override, pack in self._by_rule.get(finding.rule, ()):
            if _may_change(override, severity) and self._covers(override, pack, finding, matcher):
                severity, reason = override.severity, override.reason
        if severity == "off":  # The rule is on and only this match is off, so it is listed and not dropped.
            severity, reason = "kept", reason or "switched off by an override"
        changed = (severity, reason) != (finding.severity, None)
        return attrs.evolve(finding, severity=severity, reason=reason) if changed else finding

    def _covers(self, override: Override, pack: Pack, finding: Finding, matcher: Matcher) -> bool:
        if not override.pattern:
            return True
        try:
            span = finding.span or (0, len(finding.text))
            return matcher.scan(finding.text).overlaps(span, self._group(override, matcher), pack)
        except Exception as error:
            raise Failure.of(override, pack, error) from error


def _may_change(override: Override, severity: str) -> bool:
    """Advice can be kept or switched off, but never made to fail a run."""
    return override.from_ in (None, severity) and (severity != "advice" or override.severity in ("kept", "off"))
