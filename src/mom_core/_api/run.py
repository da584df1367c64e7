"""Lints many files. Whatever goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from mom_core._api.linter import Linter, linter_on, pipeline_of
from mom_core._base.errors import MomError, located, unknown
from mom_core._base.saving import locked
from mom_core._checks.check import Progress, no_progress
from mom_core._engine.pipeline import Job, Outcome, lint
from mom_core._engine.plugins import load_plugins
from mom_core._engine.rewrites import rewritten
from mom_core._model.findings import Finding
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Message, Messages, Report
from mom_core._model.results import LintResult
from mom_core._model.script import Question, Script
from mom_core._readers.choice import named
from mom_core._readers.model import shown_path
from mom_core._readers.reading import open_source
from mom_core._rules.matcher import Failure
from mom_core._script.speakers import answers_to
from mom_core._workspace.files import FileFinder
from mom_core._workspace.keep_file import NAME, Entry, record
from mom_core._workspace.project import Projects
from mom_core._workspace.walk import is_excluded

if TYPE_CHECKING:
    from mom_core._review.model import Review

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_T = TypeVar("_T")


def _names(paths: Paths) -> list[str]:
    """One path is a list of one. Letter by letter, its `/` would be the whole disk."""
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


class Run:
    """One use of the command, with the plugins that work and each file's own configuration.

    A `linter` takes the place of all configuration. `progress` is told (what, done, total).
    """

    def __init__(
        self, options: Options | None = None, *, linter: Linter | None = None, progress: Progress | None = None
    ) -> None:
        self._options = options or Options()
        self._progress = progress or no_progress
        plugins = load_plugins()
        self._readers = plugins.readers
        self._projects = Projects(self._options, plugins, pipeline_of(linter) if linter else None)
        self._messages = Messages()
        for problem in () if linter else plugins.problems:
            self._messages.problem(None, problem)

    @property
    def problems(self) -> tuple[Message, ...]:
        return tuple(self._messages.problems)

    @property
    def notices(self) -> tuple[Message, ...]:
        return tuple(self._messages.notices)

    def linter(self, path: str | os.PathLike[str] = ".") -> Linter:
        """The linter for a file or a folder."""
        return linter_on(self._projects.of(os.fspath(path)).pipeline)

    def is_included(self, path: str | os.PathLike[str]) -> bool | None:
        """Whether the configuration includes or excludes a file, or None if it says neither."""
        project = self._projects.of(path := os.fspath(path))
        if is_excluded(project.excludes, path):
            return False
        return any(each.verdict(path) for each in project.includes) or None

    def read(self, paths: Paths) -> Iterator[Script]:
        """Each file that can be read, with folders walked."""
        for _, reading in self._read(_names(paths), need_rules=False):
            self._messages.about(reading.document.script)
            yield reading.document.script

    def lint(self, paths: Paths) -> Report:
        jobs = list(self._read(paths := _names(paths)))
        files = self._lint(jobs, paths, certain=False)
        if self._options.rewrite:
            files, notice = rewritten(files, [job.pipeline.rules for job in jobs], self._progress)
            if notice:
                self._messages.notice(None, notice)
        checked = any(file.results or file.findings or self._options.kind for file in files)
        if not (checked or self.problems or self._options.allow_empty):
            self._messages.problem(None, "no questions were found, so nothing was checked (--allow-empty accepts that)")
        return Report(tuple(files), self.problems, self.notices, tuple(self._messages.doubts))

    def review(self, paths: Paths) -> list["Review"]:
        """A review of each transcript. The judge is never asked."""
        from mom_core._review.review import reviews as review

        jobs, reviews = list(self._read(paths := _names(paths), wanted=True)), []
        for job, file in zip(jobs, self._lint(jobs, paths, certain=True), strict=True):
            try:
                reviews += self._surviving(lambda: review(file, job.reading, job.pipeline.rules))  # noqa: B023
            except MomError as error:
                if file.script.transcript or file.path in map(shown_path, paths):
                    self._messages.problem(file.path, error)
                else:  # A folder of calls may hold the guide too.
                    self._messages.notice(file.path, "passed over: no speakers")
        if not reviews and not self.problems:
            self._messages.problem(None, "no transcripts were found")
        return reviews

    def guide(self, path: str | os.PathLike[str]) -> tuple[Question, ...]:
        """The questions of a guide, for `Study.of`. The options that say how to read the calls do not apply to it."""
        from mom_core._review.study import under_headings

        path = os.fspath(path)
        with located(shown_path(path)):
            source = open_source(path, self._readers, None)
            document = self._projects.of(path).pipeline.read(source, self._readers, Options()).document
            if not document.script.questions:
                raise MomError("no questions were found in this guide")
        return tuple(under_headings(document))

    def keep(self, findings: Iterable[tuple[str, LintResult | Finding]], reason: str) -> list[Path]:
        """Record each (path, result or finding) in its project's mom-keep.toml. Returns the files written."""
        if not reason.strip():
            raise MomError("a keep needs a reason")
        by_file = defaultdict(list)
        for path, found in findings:
            project = self._projects.of(path)
            source = project.relative(path) if os.path.exists(path) else None
            if isinstance(found, Finding):
                entry = Entry(found.text, {found.rule}, source)
            else:
                entry = Entry(found.question, {each.rule for each in found.violations}, source)
            by_file[(project.folder or Path()) / NAME].append(entry)
        for file, entries in by_file.items():
            with locked(file):
                record(file, entries, reason.strip())
        return list(by_file)

    def _read(self, paths: list[str], *, need_rules: bool = True, wanted: bool = False) -> Iterator[Job]:
        options, speakers = self._options, set[str]()
        if options.as_format:
            named(options.as_format, self._readers)
        given = dict.fromkeys(paths)
        files = FileFinder(self._projects, options, self._readers, self._messages, wanted).files(given)
        for done, path in enumerate(files):
            self._progress("Reading", done, len(files))
            blamed = None  # Bad configuration is said once, not once for each file.
            try:
                pipeline = self._projects.of(path).pipeline
                if need_rules:
                    pipeline.rules.require_rules(options.kind)
                blamed = shown_path(path)
                reading = pipeline.read(open_source(path, self._readers, options.as_format), self._readers, options)
            except MomError as error:
                self._messages.problem(blamed, error)
                continue
            script = reading.document.script
            if not script.questions and path in given and not options.kind:
                self._messages.notice(script.path, "no questions found; `mom questions --skipped` shows what is there")
            speakers |= {
                turn.speaker
                for turn in (script.transcript.turns if script.transcript and reading.layout == "labels" else ())
                if turn.speaker
            }
            yield Job(pipeline, reading)
        for name in options.interviewers:
            if speakers and not any(answers_to(speaker, name) for speaker in speakers):
                self._messages.problem(None, unknown("speaker", name, speakers))

    def _lint(self, jobs: list[Job], paths: list[str], *, certain: bool) -> list[FileReport]:
        outcome = self._surviving(lambda: lint(jobs, certain=certain, progress=self._progress))
        for notice in outcome.notices:
            self._messages.notice(None, notice)
        for file in outcome.files:
            self._messages.about(file.script)
        self._audit_keep_files(jobs, outcome, paths)
        return outcome.files

    def _audit_keep_files(self, jobs: list[Job], outcome: Outcome, paths: list[str]) -> None:
        for project in self._projects.found():
            if (keeper := outcome.keepers.get(project.pipeline)) and keeper.stored:
                seen = {project.relative(reading.document.path) for its, reading in jobs if its is project.pipeline}
                everything = any(project.relative(path) == "." for path in paths) and not self.problems
                for stale in keeper.stale_in_file(seen, everything=everything):
                    self._messages.notice(str(keeper.stored.path), stale)
                for fault in keeper.faults_in_file():
                    self._messages.problem(str(keeper.stored.path), fault)

    def _surviving(self, work: Callable[[], _T]) -> _T:
        """If a rule or a check breaks, say so once and do the work again without it."""
        while True:
            try:
                return work()
            except Failure as failure:
                self._messages.problem(None, failure)
                for project in self._projects.found():
                    project.pipeline.rules = project.pipeline.rules.without(failure.culprit)
