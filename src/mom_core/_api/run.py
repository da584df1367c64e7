"""Lints many files. Whatever goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from mom_core._api.batch import Batch, Checked, together, worker
from mom_core._api.linter import Linter, linter_on, pipeline_of
from mom_core._api.processes import shares_of, spread
from mom_core._base.errors import MomError, located, unknown
from mom_core._base.saving import locked
from mom_core._checks.check import Progress, no_progress
from mom_core._checks.judge.check import is_wanted as judge_is_wanted
from mom_core._engine.pipeline import Job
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
from mom_core._rules.failure import Failure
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
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


class Run:
    """One use of the command, with the plugins that work and each file's own configuration.

    A `linter` takes the place of all configuration. `progress` is told (what, done, total). A large `lint` uses up to
    `processes` processes.
    """

    def __init__(
        self,
        options: Options | None = None,
        *,
        linter: Linter | None = None,
        progress: Progress | None = None,
        processes: int = 1,
    ) -> None:
        self._options = options or Options()
        self._progress, self._processes = progress or no_progress, processes
        self._fixed_pipeline = pipeline_of(linter) if linter else None
        plugins = load_plugins()
        self._readers = plugins.readers
        self._projects = Projects(self._options, plugins, self._fixed_pipeline)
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
        batch, files = self._find(_names(paths))
        for _, reading in batch.read(files, self._progress, need_rules=False):
            self._messages.about(reading.document.script)
            yield reading.document.script
        self._check_interviewers(batch.speakers)

    def lint(self, paths: Paths) -> Report:
        batch, found = self._find(paths := _names(paths))
        if (files := self._lint_in_processes(found, paths)) is None:
            jobs, files = self._lint_here(batch, found, paths, certain=False)
            if self._options.rewrite:
                files, notice = rewritten(
                    files, [job.pipeline.rules for job in jobs], self._progress
                )
                if notice:
                    self._messages.notice(None, notice)
        checked = any(file.results or file.findings or self._options.kind for file in files)
        if not (checked or self.problems or self._options.allow_empty):
            self._messages.problem(
                None, "no questions were found, so nothing was checked (--allow-empty accepts that)"
            )
        return Report(tuple(files), self.problems, self.notices, tuple(self._messages.doubts))

    def review(self, paths: Paths) -> list["Review"]:
        """A review of each transcript. The judge is never asked."""
        from mom_core._review.review import reviews as review

        paths, reviews = _names(paths), []
        for job, file in zip(
            *self._lint_here(*self._find(paths, despite_excludes=True), paths, certain=True),
            strict=True,
        ):
            try:
                reviews += self._without_what_breaks(
                    lambda: review(file, job.reading, job.pipeline.rules)
                )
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
            document = (
                self._projects.of(path).pipeline.read(source, self._readers, Options()).document
            )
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

    def _find(self, paths: list[str], *, despite_excludes: bool = False) -> tuple[Batch, list[str]]:
        if self._options.as_format:
            named(self._options.as_format, self._readers)
        typed = dict.fromkeys(paths)
        files = FileFinder(
            self._projects, self._options, self._readers, self._messages, despite_excludes
        ).files(typed)
        return Batch(self._projects, self._options, typed, self._messages), files

    def _lint_here(
        self, batch: Batch, files: list[str], paths: list[str], *, certain: bool
    ) -> tuple[list[Job], list[FileReport]]:
        jobs = list(batch.read(files, self._progress))
        self._check_interviewers(batch.speakers)
        return jobs, self._announced(
            self._without_what_breaks(lambda: batch.check(jobs, self._progress, certain=certain)),
            paths,
        )

    def _lint_in_processes(self, files: list[str], paths: list[str]) -> list[FileReport] | None:
        """None leaves the run to this process: a small one, one that asks a model, or one in which a plugin broke."""
        options = self._options
        if self._processes < 2 or options.rewrite or options.kind or judge_is_wanted():
            return None
        prepare, cut = partial(worker, options, self._fixed_pipeline, set(paths)), shares_of(files)
        if not cut or not (shares := spread(prepare, cut, self._processes, self._progress)):
            return None
        for share in shares:
            self._messages.problems |= share.messages.problems
            self._messages.notices |= share.messages.notices
        self._check_interviewers({name for share in shares for name in share.speakers})
        return self._announced(together(shares), paths)

    def _check_interviewers(self, speakers: set[str]) -> None:
        for name in self._options.interviewers:
            if speakers and not any(answers_to(speaker, name) for speaker in speakers):
                self._messages.problem(None, unknown("speaker", name, speakers))

    def _announced(self, checked: Checked, paths: list[str]) -> list[FileReport]:
        """The files, once all that there is to say of them is among the messages."""
        for notice in checked.notices:
            self._messages.notice(None, notice)
        for file in checked.files:
            self._messages.about(file.script)
        for keep_file, audit in sorted(checked.audits.items()):
            is_whole = any(
                os.path.relpath(path, os.path.dirname(keep_file) or ".") == "." for path in paths
            )
            for stale in audit.stale(everything=is_whole and not self.problems):
                self._messages.notice(keep_file, stale)
            for fault in audit.faults:
                self._messages.problem(keep_file, fault)
        return checked.files

    def _without_what_breaks(self, work: Callable[[], _T]) -> _T:
        """If a rule or a check breaks, say so once and do the work again without it."""
        while True:
            try:
                return work()
            except Failure as failure:
                self._messages.problem(None, failure)
                for project in self._projects.found():
                    project.pipeline.rules = project.pipeline.rules.without(failure.culprit)
