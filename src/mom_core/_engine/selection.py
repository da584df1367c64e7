"""Which packs are on, and which rules a name, a category or a glob means."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from mom_core._base.errors import MomError, unknown
from mom_core._checks.check import Check
from mom_core._rules.pack import Pack, described, is_local


def choose(
    available: Sequence[Pack], on: Sequence[str], off: Sequence[str], *, defaults: bool = True
) -> list[Pack]:
    """The packs that are on, in the order in which their overrides apply."""
    names = [pack.name for pack in available]
    for name in (*on, *off):
        if name not in names:
            raise unknown("pack", name, names)
    wanted = [pack.name for pack in available if defaults and pack.default and not is_local(pack)]
    wanted += [*on, *(pack.name for pack in available if defaults and pack.default)]
    chosen = [
        pack
        for name in dict.fromkeys(wanted)
        if name not in off
        for pack in available
        if pack.name == name
    ]
    return sorted(chosen, key=is_local)


def check_names(packs: Iterable[Pack], checks: Iterable[Check]) -> None:
    """Refuse a rule name that is used twice, and blame the later owner."""
    named = [(check.name, f"the check from {check.source}") for check in checks]
    named += [
        (rule.name, described(pack)) for pack in packs for rule in (*pack.rules, *pack.signals)
    ]
    owners: dict[str, str] = {}
    for name, owner in named:
        if name in owners:
            raise MomError(f"{owner} reuses the rule name '{name}' of {owners[name]}")
        owners[name] = owner


class Selectors:
    """Resolves selectors against every rule and check that is known, whether it is on or not."""

    def __init__(self, packs: Iterable[Pack], checks: Iterable[Check]) -> None:
        self._categories = {check.name: check.category for check in checks}
        self._categories |= {rule.name: rule.category for pack in packs for rule in pack.rules}

    def matching(self, selector: str) -> set[str]:
        if selector in self._categories:
            return {selector}
        wanted = selector.removeprefix("category:")
        if wanted != selector or not any(mark in selector for mark in "*?["):
            return {
                name for name, category in self._categories.items() if fnmatchcase(category, wanted)
            }
        return {name for name in self._categories if fnmatchcase(name, selector)}

    def resolve(self, selectors: Iterable[str]) -> set[str]:
        """The names that the selectors mean. One that means nothing is an error."""
        names: set[str] = set()
        for selector in selectors:
            if not (found := self.matching(selector)):
                categories = set(self._categories.values())
                if selector.startswith("category:"):
                    raise unknown("category", selector.removeprefix("category:"), categories)
                raise unknown("rule", selector, [*self._categories, *categories])
            names |= found
        return names
