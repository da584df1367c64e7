"""The rules and checks that were chosen, ready to run."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._checks.check import Check, Checker, checker_of
from mom_core._checks.patterns import PatternChecker
from mom_core._engine.overrides import Overrides
from mom_core._engine.plugins import load_plugins
from mom_core._engine.selection import Selectors, check_names
from mom_core._model.document import INTERVIEW_KINDS
from mom_core._model.language import Language, english
from mom_core._rules.linker import Linker
from mom_core._rules.matcher import Matcher, probe
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Rule
from mom_core._rules.tailoring import Tailor


class Choice(NamedTuple):
    """All that a rule set is made from."""

    packs: Sequence[Pack]
    known_packs: Sequence[Pack]
    checks: Sequence[Check]
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    broken: Sequence[object] = ()
    """The rules, overrides and checks that failed earlier in the run."""


class RuleSet:
    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        check_names(choice.packs, choice.checks)
        self._linker = Linker(lambda: [*choice.known_packs, *load_plugins().packs])
        self.selectors = Selectors(choice.known_packs, choice.checks)
        self.overrides = Overrides(choice.packs, self.selectors, choice.broken)
        rules = [
            (rule, pack)
            for pack in choice.packs
            for rule in pack.rules
            if rule not in choice.broken
        ]
        checks = [check for check in choice.checks if check not in choice.broken]
        self.on = self._names_on([*checks, *(rule for rule, _ in rules)])
        self.matcher = Matcher(rules, self.on, self._linker, self.language, self.overrides.narrowed)
        self.patterns = PatternChecker(
            self.matcher, self.on & {rule.name for rule, _ in rules}, lambda: self._tailor
        )
        self.checkers: list[Checker] = [self.patterns]
        self.checkers += [checker_of(check) for check in checks if check.name in self.on]

    def __reduce__(self) -> tuple[object, ...]:
        return RuleSet, (self.choice,)

    def _names_on(self, entries: Sequence[Rule | Check]) -> set[str]:
        choice, severities = self.choice, {each.name: each.severity for each in entries}
        # A check that is off by default is turned on by its whole name.
        severities |= {
            e.name: "warning" for e in entries if isinstance(e, Check) and e.name in choice.select
        }
        for selector in choice.select:
            if (
                not (meant := self.selectors.resolve([selector])) & severities.keys()
                and not choice.broken
            ):
                owner = next(
                    pack.name
                    for pack in choice.known_packs
                    for rule in pack.rules
                    if rule.name in meant
                )
                raise MomError(
                    f"'{selector}' is in the pack '{owner}', which is off; turn it on with --pack {owner}"
                )
        wanted = (
            self.selectors.resolve(choice.select) or set(severities)
        ) - self.selectors.resolve(choice.ignore)
        return {
            name
            for name in wanted & severities.keys()
            if self.overrides.usual(name, severities[name]) != "off"
        }

    def certain_names(self, kind: str) -> set[str]:
        """The rules that surely run on a document of this kind."""
        return {
            name
            for each in self.checkers
            if kind in each.kinds and not each.fails_open
            for name in each.names
        }

    def require_rules(self, kind: str | None = None) -> None:
        if self.choice.broken or any(map(self.certain_names, [kind] if kind else INTERVIEW_KINDS)):
            return
        if unsure := [
            name
            for each in self.checkers
            if each.fails_open
            for name in each.names & {*self.choice.select}
        ]:
            raise MomError(
                f"{unsure[0]} only adds to the rules and may not answer, so select a rule as well"
            )
        installed = kind or any(pack.rules for pack in self.choice.known_packs)
        cause = "every rule is switched off" if installed else "no rules are installed"
        raise MomError(f"{cause}, so nothing can be checked; see `mom packs`")

    def without(self, culprit: object) -> "RuleSet":
        return RuleSet(self.choice._replace(broken=(*self.choice.broken, culprit)))

    @cached_property
    def unfiltered(self) -> "RuleSet":
        """The same packs, whatever was selected or ignored."""
        return RuleSet(self.choice._replace(select=(), ignore=()))

    @cached_property
    def _tailor(self) -> Tailor:
        """A rewording must be clean under all the rules, whichever were selected."""
        all_on = all(rule.name in self.on for pack in self.choice.packs for rule in pack.rules)
        whole = (
            self if all_on or not (self.choice.select or self.choice.ignore) else self.unfiltered
        )
        return Tailor(self.choice.packs, self._linker, lambda text: not whole.matcher.find(text))

    @cached_property
    def language(self) -> Language:
        additions = [pack.language for pack in self.choice.packs if pack.language]
        codes = {code for pack in self.choice.packs for code in pack.languages}
        return Language(additions, codes) if additions or codes else english()

    @cached_property
    def suggestible(self) -> list[tuple[Pack, Matcher]]:
        """The packs that are off and say what they are for, each with a matcher for that."""
        off = [pack for pack in self.choice.known_packs if pack not in self.choice.packs]
        return [
            (p, probe(p.suggested_in, p, self._linker, self.language))
            for p in off
            if p.suggested_in
        ]

    @cached_property
    def signals(self) -> Matcher | None:
        """The rules for answers, if any pack has some."""
        choice = self.choice
        pairs = [
            (rule, pack)
            for pack in choice.packs
            for rule in pack.signals
            if rule not in choice.broken
        ]
        on = {rule.name for rule, _ in pairs if rule.severity != "off"}
        return Matcher(pairs, on, self._linker, self.language) if on else None
