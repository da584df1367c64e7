"""A chosen set of packs, ready to lint."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mom_core._base.arguments import listed
from mom_core._base.errors import MomError, located
from mom_core._base.files import within_limit
from mom_core._checks.check import Check
from mom_core._engine.pipeline import Job, Pipeline, lint
from mom_core._engine.plugins import CORE_CHECKS, working_plugins
from mom_core._engine.rule_set import Choice, RuleSet
from mom_core._engine.selection import choose
from mom_core._model.document import Reading
from mom_core._model.options import Options
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._model.severity import Severity
from mom_core._readers.choice import for_source
from mom_core._readers.model import BUILT_IN, Source
from mom_core._readers.reading import open_source
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Rule
from mom_core._workspace.project import Projects

if TYPE_CHECKING:
    from mom_core._editing.edit import Edit, Edited
    from mom_core._review.model import Review, Signal

_Path = str | os.PathLike[str]


class Linter:
    """Lints with a chosen set of packs. It can be shared between threads and pickled.

    `packs` names installed packs or gives `Pack` objects. Without it, the packs that are on by
    default are used, and the plugins' checks. `enable` and `disable` add and remove packs. `select`
    and `ignore` take rule names, categories or globs. `about` is what the interviewee does, such
    as "plan the rota", which suggestions then name.
    """

    def __init__(
        self,
        packs: Iterable[str | Pack] | None = None,
        *,
        enable: Iterable[str | Pack] = (),
        disable: Iterable[str] = (),
        select: Iterable[str] = (),
        ignore: Iterable[str] = (),
        about: str | None = None,
    ) -> None:
        wanted = [*listed(packs or ()), *listed(enable)]
        names = [pack for pack in wanted if isinstance(pack, str)]
        own = [pack for pack in wanted if not isinstance(pack, str)]
        installed = working_plugins().packs if packs is None or names else ()
        chosen = choose(installed, names, listed(disable), defaults=packs is None)
        checks = working_plugins().checks if packs is None else CORE_CHECKS
        choice = Choice([*chosen, *own], [*installed, *own], checks, listed(select), listed(ignore))
        rules = RuleSet(choice._replace(about=about))
        rules.require_rules()
        self._pipeline = Pipeline(rules)

    @classmethod
    def from_config(cls, path: _Path = ".") -> "Linter":
        """The linter that the command would use.

        `path` is a configuration file, or a place from which to look upward for one.
        """
        path = os.fspath(path)
        if not os.path.exists(path):
            raise MomError(f"{path}: no such file or directory")
        options = Options(config=path if path.endswith(".toml") else None)
        project = Projects(options, working_plugins()).of(path)
        project.pipeline.rules.require_rules()
        return linter_on(project.pipeline)

    @property
    def packs(self) -> tuple[Pack, ...]:
        """The packs that are on, in the order in which their overrides apply."""
        return tuple(self._pipeline.rules.choice.packs)

    @property
    def known_packs(self) -> tuple[Pack, ...]:
        """The packs that it chose from, on or off."""
        return tuple(self._pipeline.rules.choice.known_packs)

    def rules(self, *selectors: str) -> list[Rule]:
        """The known rules, on or off, that the names, categories or globs mean, or else all."""
        names = self._pipeline.rules.selectors.resolve(selectors or ["*"])
        return [rule for pack in self.known_packs for rule in pack.rules if rule.name in names]

    def checks(self, *selectors: str) -> list[Check]:
        """The same as `rules`, for checks."""
        names = self._pipeline.rules.selectors.resolve(selectors or ["*"])
        return [check for check in self._pipeline.rules.choice.checks if check.name in names]

    def severity(self, rule: Rule | Check) -> Severity:
        """What a finding of the rule or check usually is here."""
        rules = self._pipeline.rules
        return rules.overrides.usual(rule.name, rule.severity) if rule.name in rules.on else "off"

    def lint_question(self, question: str) -> LintResult:
        return self._pipeline.lint_questions([question])[0]

    def lint_script(self, questions: Iterable[str]) -> list[LintResult]:
        """One result for each question, in order."""
        if isinstance(questions, str | bytes):
            raise TypeError(
                "lint_script takes a list of questions; for one string, use lint_question"
            )
        return list(self._pipeline.lint_questions(questions))

    def lint_file(
        self, path: _Path, *, as_format: str | None = None, interviewers: Iterable[str] = ()
    ) -> FileReport:
        """Read a file as `mom lint` does, and lint it. A bad directive raises MomError."""
        with located(path):
            source = open_source(path, working_plugins().readers, as_format)
            return self._lint(source, as_format, interviewers)[0]

    def lint_text(
        self,
        text: str | bytes,
        *,
        path: _Path | None = None,
        as_format: str | None = None,
        interviewers: Iterable[str] = (),
    ) -> FileReport:
        """`lint_file` for text in memory.

        `path` chooses the reader and names the result, and is never opened.
        """
        name = os.fspath(path or "<text>")
        with located(name):
            return self._lint(_in_memory(text, name), as_format, interviewers)[0]

    def can_edit(self, text: str | bytes, *, path: _Path | None = None) -> bool:
        """Whether `edit` can change a file of this format."""
        from mom_core._editing.applying import EDITABLE

        name = os.fspath(path or "<text>")
        with located(name):
            reader = for_source(_in_memory(text, name), working_plugins().readers, None)
        return reader.source == BUILT_IN and reader.name in EDITABLE

    def edit(
        self,
        data: bytes,
        edits: Iterable["Edit"],
        *,
        path: _Path | None = None,
        accept: bool = False,
    ) -> "Edited":
        """A file's bytes with the edits made. In Word they are tracked, unless `accept` is set.

        `path` chooses the format, and is never opened.
        """
        from mom_core._editing.applying import edited

        name = os.fspath(path or "<text>")
        if not self.can_edit(data, path=name):
            raise MomError(f"{name}: a file of this format cannot be edited")
        readers = working_plugins().readers

        def read(content: bytes) -> Reading:
            return self._pipeline.read(Source(name, content), readers, Options())

        with located(name):
            reader = for_source(Source(name, data), readers, None)
            return edited(data, reader.name, list(edits), read, accept=accept)

    def review_file(
        self, path: _Path, *, as_format: str | None = None, interviewers: Iterable[str] = ()
    ) -> "Review":
        """Review a transcript or notes as one interview. The judge is never asked."""
        with located(path):
            source = open_source(path, working_plugins().readers, as_format)
            return self._reviews(source, as_format, interviewers, parted=False)[0]

    def review_text(
        self,
        text: str | bytes,
        *,
        path: _Path | None = None,
        as_format: str | None = None,
        interviewers: Iterable[str] = (),
    ) -> "Review":
        """`review_file` for text in memory."""
        name = os.fspath(path or "<text>")
        with located(name):
            source = _in_memory(text, name)
            return self._reviews(source, as_format, interviewers, parted=False)[0]

    def reviews_in_file(
        self, path: _Path, *, as_format: str | None = None, interviewers: Iterable[str] = ()
    ) -> list["Review"]:
        """A review of each interview in a file, parted as `mom review` parts them."""
        with located(path):
            source = open_source(path, working_plugins().readers, as_format)
            return self._reviews(source, as_format, interviewers, parted=True)

    def reviews_in_text(
        self,
        text: str | bytes,
        *,
        path: _Path | None = None,
        as_format: str | None = None,
        interviewers: Iterable[str] = (),
    ) -> list["Review"]:
        """`reviews_in_file` for text in memory."""
        name = os.fspath(path or "<text>")
        with located(name):
            source = _in_memory(text, name)
            return self._reviews(source, as_format, interviewers, parted=True)

    def signals(self, answer: str) -> list["Signal"]:
        """The signals in one answer with no call around it, as if the idea had been floated."""
        from mom_core._review.phrases import Phrases

        return list(Phrases(self._pipeline.rules).signals(answer))

    def _lint(
        self,
        source: Source,
        as_format: str | None,
        interviewers: Iterable[str],
        *,
        is_interview: bool = False,
    ) -> tuple[FileReport, Reading]:
        options = Options(as_format=as_format, interviewers=interviewers)
        reading = self._pipeline.read(
            source, working_plugins().readers, options, is_interview=is_interview
        )
        [file] = lint([Job(self._pipeline, reading)], certain=is_interview).files
        if file.script.problems:
            raise MomError(file.script.problems[0])
        return file, reading

    def _reviews(
        self, source: Source, as_format: str | None, interviewers: Iterable[str], *, parted: bool
    ) -> list["Review"]:
        from mom_core._api.listening import reviews_without_marks

        file, reading = self._lint(source, as_format, interviewers, is_interview=True)
        return reviews_without_marks(file, reading, self._pipeline, parted=parted)


def _in_memory(text: str | bytes, name: str) -> Source:
    if not isinstance(text, str | bytes):
        raise TypeError(f"the text must be a str or bytes, not {type(text).__name__}")
    if isinstance(text, str):
        # The byte-order mark says what the encoding is, so that it is not guessed.
        text = text.removeprefix("\ufeff").encode("utf-8-sig", "replace")
    return Source(name, within_limit(text))


# The rest of the core reaches into a linter only through these two, so that its pipeline stays
# out of the public class.


def pipeline_of(linter: Linter) -> Pipeline:
    return linter._pipeline  # noqa: SLF001


def linter_on(pipeline: Pipeline) -> Linter:
    linter = Linter.__new__(Linter)
    linter._pipeline = pipeline  # noqa: SLF001
    return linter
