"""A keep, and what it does to a result."""

from collections.abc import Iterable
from dataclasses import replace

import attrs

from mom_core._packs.selection import Selectors
from mom_core._results import LintResult


@attrs.frozen(eq=False)
class Keep:
    reason: str
    rules: tuple[str, ...]
    """Selectors. With none, it keeps every finding."""
    place: str


def apply(keeps: Iterable[Keep], result: LintResult, selectors: Selectors, used: set[Keep]) -> LintResult:
    """The result with the kept findings set apart. Each keep that covers a finding joins `used`."""
    found = [*result.violations, *result.kept]
    for keep in keeps:
        names = set().union(*map(selectors.matching, keep.rules))
        for index, each in enumerate(found):
            if not keep.rules or each.rule in names:
                used.add(keep)
                found[index] = each if each.severity == "kept" else replace(each, severity="kept", reason=keep.reason)
    return LintResult._of(result.question, found, result.notices)
