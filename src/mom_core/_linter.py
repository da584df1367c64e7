"""A chosen set of packs, ready to lint."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mom_core._errors import MomError
from mom_core._judge import opinions
from mom_core._keeps.file import KeepFile
from mom_core._keeps.keeper import Keeper
from mom_core._limits import QUESTION_CHARACTERS
from mom_core._matching.matcher import Matcher
from mom_core._matching.normalise import Origins, normalise
from mom_core._packs.model import Override, Pack, Rule, listed
from mom_core._packs.selection import JUDGE, Selectors, check_names, choose
from mom_core._packs.severity import Overrides
from mom_core._plugins import load_plugins, working_plugins
from mom_core._report import FileReport
from mom_core._results import LintResult, LintViolation
from mom_core._script.model import Script
from mom_core._script.reading import read_script
from mom_core._toml import located

if TYPE_CHECKING:
    from mom_core._review.review import Review
    from mom_core._review.signals import Listener, Signal


class Recipe(NamedTuple):
    """All that a linter is made from."""

    packs: Sequence[Pack]
    known: Sequence[Pack]
    select: Sequence[str]
    ignore: Sequence[str]
    broken: Sequence[Rule | Override | None] = ()


class Linter:
    """Lints with a chosen set of packs. It can be shared between threads and pickled.

    `packs` names installed packs or gives `Pack` objects; without it, the packs that are on by default are used.
    `enable` and `disable` add and remove packs. `select` and `ignore` take rule names, categories or globs.
    """

    def __init__(
        self,
        packs: Iterable[str | Pack] | None = None,
        *,
        enable: Iterable[str | Pack] = (),
        disable: Iterable[str] = (),
        select: Iterable[str] = (),
        ignore: Iterable[str] = (),
    ) -> None:
        wanted = [*listed(packs or ()), *listed(enable)]
        names = [each for each in wanted if isinstance(each, str)]
        own = [each for each in wanted if not isinstance(each, str)]
        installed = working_plugins().packs if packs is None or names else ()
        chosen = choose(installed, names, listed(disable), defaults=packs is None)
        self._set_up(Recipe([*chosen, *own], [*installed, *own], listed(select), listed(ignore)))
        self._require_rules()

    @classmethod
    def from_config(cls, path: str | os.PathLike[str] = ".") -> "Linter":
        """The linter that the command would use. `path` is a configuration file, or a place to look upward from."""
        from mom_core._options import Options
        from mom_core._project import Homes, Project

        path = os.fspath(path)
        if not os.path.exists(path):
            raise MomError(f"{path}: no such file or directory")
        options = Options(config=path if path.endswith(".toml") else None)
        home = Homes(options).of(path if os.path.isdir(path) else os.path.dirname(path))
        project = Project(home, options, working_plugins())
        project.linter._require_rules()
        project.linter._stored = project.keeps
        return project.linter

    def _set_up(self, recipe: Recipe) -> None:
        packs, known, select, ignore, broken = self._recipe = recipe
        self._stored: KeepFile | None = None
        check_names(packs)
        self._languages = {code for pack in packs for code in pack.languages}
        self._selectors = Selectors(rule for pack in known for rule in pack.rules)
        self._overrides = Overrides(packs, self._selectors, broken)
        rules = [(rule, pack) for pack in packs for rule in pack.rules if rule not in broken]
        severities = {rule.name: rule.severity for rule, _ in rules} | {JUDGE: "warning"}
        for selector in select:
            if not (meant := self._selectors.resolve([selector])) & severities.keys() and not broken:
                owner = next(pack.name for pack in known for rule in pack.rules if rule.name in meant)
                raise MomError(f"'{selector}' is in the pack '{owner}', which is off; turn it on with --pack {owner}")
        wanted = (self._selectors.resolve(select) or set(severities)) - self._selectors.resolve(ignore)
        self._on = {
            name for name in wanted & severities.keys() if self._overrides.usual(name, severities[name]) != "off"
        }
        self._matcher = Matcher(rules, self._on, self._overrides.patterns)
        self._overrides.use(self._matcher.index)

    def _require_rules(self) -> None:
        if not self._on - {JUDGE} and not self._recipe.broken:
            if JUDGE in self._recipe.select:
                raise MomError(f"{JUDGE} only adds to the rules and may not answer, so select a rule as well")
            cause = "every rule is switched off" if self.rules() else "no rules are installed"
            raise MomError(f"{cause}, so nothing can be checked; see `mom packs`")

    def __reduce__(self) -> tuple[object, ...]:
        return assemble, (self._recipe,), {"_stored": self._stored}

    def _without(self, culprit: Rule | Override | None) -> "Linter":
        return assemble(self._recipe._replace(broken=(*self._recipe.broken, culprit)))

    @property
    def packs(self) -> tuple[Pack, ...]:
        """The packs that are on, in the order in which their overrides apply."""
        return tuple(self._recipe.packs)

    @property
    def known_packs(self) -> tuple[Pack, ...]:
        """The packs that it chose from, on or off."""
        return tuple(self._recipe.known)

    def rules(self, *selectors: str) -> list[Rule]:
        """The known rules, on or off, that the names, categories or globs mean. With none, all of them."""
        names = self._selectors.resolve(selectors or ["*"])
        return [rule for pack in self.known_packs for rule in pack.rules if rule.name in names]

    def severity(self, rule: Rule) -> str:
        """What a match of the rule usually is here: error, warning, kept or off."""
        return self._overrides.usual(rule.name, rule.severity) if rule.name in self._on else "off"

    def lint_question(self, question: str) -> LintResult:
        return self.lint_script([question])[0] if self._stored or opinions.is_on() else self._match(question)

    def lint_script(self, questions: Iterable[str]) -> list[LintResult]:
        """One result for each question, in order."""
        if isinstance(questions, str | bytes):
            raise TypeError("lint_script takes a list of questions; for one string, use lint_question")
        results = self._results(questions)
        return (
            [Keeper(self._selectors, self._on, self._stored).keep(result) for result in results]
            if self._stored
            else results
        )

    def lint_file(
        self, path: str | os.PathLike[str], *, as_format: str | None = None, interviewers: Iterable[str] = ()
    ) -> FileReport:
        """Read a file as `mom lint` does, and lint its questions. A bad directive raises MomError."""
        with located(path):
            script = read_script(path, working_plugins().readers, as_format, listed(interviewers), self._languages)
            return self._with_keeps(script, self._results(question.text for question in script.questions))

    def review_file(
        self, path: str | os.PathLike[str], *, as_format: str | None = None, interviewers: Iterable[str] = ()
    ) -> "Review":
        """Review a transcript as `mom review` does. The judge is never asked."""
        from mom_core._review.review import review

        with located(path):
            script = read_script(path, working_plugins().readers, as_format, listed(interviewers), self._languages)
            return review(
                self._with_keeps(script, [self._match(each.text) for each in script.questions]), self._listener
            )

    def signals(self, answer: str) -> list["Signal"]:
        """The compliments, fluff, facts and commitments in one answer."""
        return list(self._listener.signals(answer))

    @cached_property
    def _listener(self) -> "Listener":
        from mom_core._review.signals import Listener

        return Listener(self.packs, self._recipe.broken)

    @cached_property
    def _unfiltered(self) -> "Linter":
        """The same packs, whatever was selected or ignored."""
        return assemble(self._recipe._replace(select=(), ignore=()))

    def _with_keeps(self, script: Script, results: list[LintResult]) -> FileReport:
        known = Selectors(rule for pack in (*load_plugins().packs, *self.known_packs) for rule in pack.rules)
        script, kept = Keeper(known, self._on, self._stored).check(script, results)
        if script.problems:
            raise MomError(script.problems[0])
        return FileReport(script, kept)

    def _results(self, questions: Iterable[str]) -> list[LintResult]:
        results = [self._match(question) for question in questions]
        return opinions.judged([(self, result) for result in results])[0] if opinions.is_on() else results

    def _with_opinion(self, result: LintResult, category: str, explanation: str) -> LintResult:
        """The result with the judge's warning, which spans the whole question."""
        search = self._matcher.search(normalise(result.question))
        [(severity, reason)] = self._overrides.apply(JUDGE, "warning", [(0, len(search.text))], search).values()
        span = len(result.question) - len(result.question.lstrip()), len(result.question.rstrip())
        opinion = LintViolation(JUDGE, explanation, category, span, severity, None, reason)
        return LintResult._of(result.question, [*result.violations, *result.kept, opinion], result.notices)

    def _match(self, question: str) -> LintResult:
        if not isinstance(question, str):
            raise TypeError(f"a question must be a str, not {type(question).__name__}")
        if len(question) > QUESTION_CHARACTERS:
            raise MomError(f"the question is longer than the limit of {QUESTION_CHARACTERS:,} characters")
        search = self._matcher.search(normalise(question))
        if not (matches := self._matcher.find(search)):
            return LintResult(question, ())
        origins = None if search.text == question else Origins(question)
        found = [
            LintViolation(
                rule.name,
                rule.explanation,
                rule.category,
                origins(span) if origins else span,
                severity,
                rule.suggestion,
                reason,
            )
            for rule, spans in matches
            for span, (severity, reason) in self._overrides.apply(rule.name, rule.severity, spans, search).items()
        ]
        return LintResult._of(question, found)


def assemble(recipe: Recipe) -> Linter:
    """A linter from packs that have been chosen already. It loads no plugin."""
    linter = Linter.__new__(Linter)
    linter._set_up(recipe)
    return linter
