"""The rules and checks that were chosen, ready to run."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._checks.check import Check, Checker, checker_of
from mom_core._engine.overrides import Overrides
from mom_core._engine.plugins import load_plugins
from mom_core._engine.rule_checker import RuleChecker
from mom_core._engine.selection import Selectors, check_names
from mom_core._model.document import INTERVIEW_KINDS
from mom_core._model.language import Language, english
from mom_core._model.severity import Severity
from mom_core._rules.linker import Linker
from mom_core._rules.matcher import Matcher
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Rule
from mom_core._rules.scanner import Scanner
from mom_core._rules.stock import stock_about
from mom_core._rules.tailoring import Tailor
from mom_core._rules.topics import Topics


class Choice(NamedTuple):
    """All that a rule set is made from."""

    packs: Sequence[Pack]
    known_packs: Sequence[Pack]
    checks: Sequence[Check]
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    broken: Sequence[object] = ()
    """The rules, overrides and checks that failed earlier in the run."""
    reword: bool = True
    """Whether a suggestion is made in the question's own words, where a frame fits."""
    about: str | None = None
    """The subject of the interview, as it was typed."""


class RuleSet:
    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        check_names(choice.packs, choice.checks)
        self._linker = Linker(lambda: [*choice.known_packs, *load_plugins().packs])
        scanner = Scanner(self._linker, self.language)
        self.selectors = Selectors(choice.known_packs, choice.checks)
        self.overrides = Overrides(choice.packs, self.selectors, scanner, choice.broken)

        pairs = [(rule, pack) for pack in choice.packs for rule in pack.rules]
        pairs = [(rule, pack) for rule, pack in pairs if rule not in choice.broken]
        rules = [rule for rule, _ in pairs]
        checks = [check for check in choice.checks if check not in choice.broken]
        self.on = self._names_on(rules, checks)

        self.stock: dict[str, list[str]] = {}
        """The suggestions that name the subject, by the name of their rule or check."""
        if choice.about:
            self.stock = stock_about(choice.about, choice.packs, [check.name for check in checks])

        self.matcher = Matcher(pairs, self.on, scanner)
        self.rule_checker = RuleChecker(
            [(rule, pack) for rule, pack in pairs if rule.name in self.on],
            scanner,
            self.matcher,
            self.overrides,
            (lambda: self._tailor) if choice.reword else None,
            self.stock,
        )
        self.checkers: list[Checker] = [self.rule_checker]
        self.checkers += [checker_of(check) for check in checks if check.name in self.on]

    def __reduce__(self) -> tuple[object, ...]:
        """Linked phrases are closures, which cannot be pickled, so it is made again."""
        return RuleSet, (self.choice,)

    def _names_on(self, rules: Sequence[Rule], checks: Sequence[Check]) -> set[str]:
        choice = self.choice
        severities: dict[str, Severity] = {rule.name: rule.severity for rule in rules}
        for check in checks:
            # A check that is off by default is turned on by its whole name.
            severities[check.name] = "warning" if check.name in choice.select else check.severity
        available = set(severities)
        self._refuse_selecting_from_a_pack_that_is_off(available)
        wanted = self.selectors.resolve(choice.select) & available if choice.select else available
        wanted -= self.selectors.resolve(choice.ignore)
        return {name for name in wanted if self.overrides.usual(name, severities[name]) != "off"}

    def _refuse_selecting_from_a_pack_that_is_off(self, available: set[str]) -> None:
        for selector in self.choice.select:
            meant = self.selectors.resolve([selector])
            if meant & available or self.choice.broken:
                continue
            for pack in self.choice.known_packs:
                if any(rule.name in meant for rule in pack.rules):
                    raise MomError(
                        f"'{selector}' is in the pack '{pack.name}', which is off; "
                        f"turn it on with --pack {pack.name}"
                    )

    def certain_names(self, kind: str) -> set[str]:
        """The rules that surely run on a document of this kind."""
        names: set[str] = set()
        for checker in self.checkers:
            if kind in checker.kinds and not checker.fails_open:
                names.update(checker.names)
        return names

    def require_rules(self, kind: str | None = None) -> None:
        """Raise if nothing would be checked, so that no file is called clean for that reason."""
        kinds = [kind] if kind else INTERVIEW_KINDS
        if self.choice.broken or any(map(self.certain_names, kinds)):
            return
        for checker in self.checkers:
            selected = [name for name in self.choice.select if name in checker.names]
            if checker.fails_open and selected:
                raise MomError(
                    f"{selected[0]} only adds to the rules and may not answer, "
                    "so select a rule as well"
                )
        any_installed = kind or any(pack.rules for pack in self.choice.known_packs)
        cause = "every rule is switched off" if any_installed else "no rules are installed"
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
        choice = self.choice
        all_are_on = all(rule.name in self.on for pack in choice.packs for rule in pack.rules)
        is_filtered = bool(choice.select or choice.ignore) and not all_are_on
        matcher = self.unfiltered.matcher if is_filtered else self.matcher
        return Tailor(choice.packs, self._linker, is_clean=lambda text: not matcher.find(text))

    @cached_property
    def language(self) -> Language:
        additions = [pack.language for pack in self.choice.packs if pack.language]
        codes = {code for pack in self.choice.packs for code in pack.languages}
        return Language(additions, codes) if additions or codes else english()

    @cached_property
    def packs_to_suggest(self) -> list[tuple[Pack, Topics]]:
        """The packs that are off and name a setting that they are for, with a search for that."""
        suggestible = []
        for pack in self.choice.known_packs:
            if pack.suggested_in and pack not in self.choice.packs:
                scanner = Scanner(self._linker, self.language)
                suggestible.append((pack, Topics({}, [pack.suggested_in], pack, scanner)))
        return suggestible

    @cached_property
    def signals(self) -> Matcher | None:
        """The rules for answers, if any pack has some."""
        pairs = [(signal, pack) for pack in self.choice.packs for signal in pack.signals]
        pairs = [(signal, pack) for signal, pack in pairs if signal not in self.choice.broken]
        on = {signal.name for signal, _ in pairs if signal.severity != "off"}
        return Matcher(pairs, on, Scanner(self._linker, self.language)) if on else None
