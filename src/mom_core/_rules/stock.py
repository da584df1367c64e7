"""The suggestions that fit any question of a rule, with the interview's subject put in."""

from collections.abc import Sequence

from mom_core._rules.pack import Pack
from mom_core._rules.subject import Subject
from mom_core._rules.tailoring import rules_served_by


def stock_about(about: str, packs: Sequence[Pack], checks: Sequence[str]) -> dict[str, list[str]]:
    """For the name of each rule and check that has some, its suggestions, the best first."""
    subject = Subject.of(about)
    stock = {}
    for pack in packs:
        categories = {rule.name: rule.category for rule in rules_served_by(pack, packs)}
        for name in (*categories, *checks):
            templates = pack.suggestions.get(name) or pack.suggestions.get(categories.get(name, ""))
            filled = [text for text in map(subject.fill, templates or ()) if text]
            if filled:
                stock[name] = filled
    return stock
