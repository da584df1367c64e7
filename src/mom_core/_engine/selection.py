"""Which packs are on, and which rules a name, a category or a glob means."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from mom_core._base.errors import MomError, unknown
from mom_core._checks.check import Check
from mom_core._rules.pack import Pack, described, is_local

_CATEGORY_PREFIX = "category:"


def choose(
    available: Sequence[Pack], on: Sequence[str], off: Sequence[str], *, defaults: bool = True
) -> list[Pack]:
    """The packs that are on, in the order in which their overrides apply.

    That is the installed default packs, then those that were asked for, and then the user's own.
    A pack of the user's may have the name of an installed one, and is then on along with it.
    """
    names = [pack.name for pack in available]
    for name in (*on, *off):
        if name not in names:
            raise unknown("pack", name, names)
    default_packs = [pack for pack in available if defaults and pack.default]
    wanted = [pack.name for pack in default_packs if not is_local(pack)]
    wanted += on
    wanted += [pack.name for pack in default_packs]
    chosen = []
    for name in dict.fromkeys(wanted):
        if name not in off:
            chosen += [pack for pack in available if pack.name == name]
    return sorted(chosen, key=is_local)


def check_names(packs: Iterable[Pack], checks: Iterable[Check]) -> None:
    """Refuse a rule name that is used twice, and blame the later owner."""
    named = [(check.name, f"the check from {check.source}") for check in checks]
    for pack in packs:
        named += [(rule.name, described(pack)) for rule in (*pack.rules, *pack.signals)]
    owners: dict[str, str] = {}
    for name, owner in named:
        if name in owners:
            raise MomError(f"{owner} reuses the rule name '{name}' of {owners[name]}")
        owners[name] = owner


class Selectors:
    """Resolves selectors against every rule and check that is known, whether it is on or not."""

    def __init__(self, packs: Iterable[Pack], checks: Iterable[Check]) -> None:
        self._category_of = {check.name: check.category for check in checks}
        for pack in packs:
            self._category_of |= {rule.name: rule.category for rule in pack.rules}

    def matching(self, selector: str) -> set[str]:
        """A plain word is a rule's name or else a category. A glob is over the names."""
        if selector in self._category_of:
            return {selector}
        is_glob = any(mark in selector for mark in "*?[")
        if is_glob and not selector.startswith(_CATEGORY_PREFIX):
            return {name for name in self._category_of if fnmatchcase(name, selector)}
        wanted = selector.removeprefix(_CATEGORY_PREFIX)
        return {
            name for name, category in self._category_of.items() if fnmatchcase(category, wanted)
        }

    def resolve(self, selectors: Iterable[str]) -> set[str]:
        """The names that the selectors mean. One that means nothing is an error."""
        names: set[str] = set()
        for selector in selectors:
            meant = self.matching(selector)
            if not meant:
                raise self._unknown(selector)
            names |= meant
        return names

    def _unknown(self, selector: str) -> MomError:
        categories = set(self._category_of.values())
        if selector.startswith(_CATEGORY_PREFIX):
            return unknown("category", selector.removeprefix(_CATEGORY_PREFIX), categories)
        return unknown("rule", selector, [*self._category_of, *categories])
