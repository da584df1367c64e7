"""Lints many files. What goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import attrs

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
_NOTHING_CHECKED = "no questions were found, so nothing was checked (--allow-empty accepts that)"


def _path_list(paths: Paths) -> list[str]:
    """One path is a list of one. Taken letter by letter, its `/` would be the whole disk."""
    if isinstance(paths, str | os.PathLike):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


class Run:
    """One use of the command, with the plugins that work and each file's own configuration.

    A `linter` takes the place of all configuration. `progress` is told (what, done, total). A large
    `lint` uses up to `processes` processes.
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
        self._progress = progress or no_progress
        self._processes = processes
        self._fixed_pipeline = pipeline_of(linter) if linter else None
        plugins = load_plugins()
        self._readers = plugins.readers
        self._projects = Projects(self._options, plugins, self._fixed_pipeline)
        self._messages = Messages()
        self._guides: set[str] = set()
        if not linter:
            for problem in plugins.problems:
                self._messages.problem(None, problem)

    @property
    def problems(self) -> tuple[Message, ...]:
        return tuple(self._messages.problems)

    @property
    def notices(self) -> tuple[Message, ...]:
        return tuple(self._messages.notices)

    @property
    def unread(self) -> tuple[Message, ...]:
        """The notices of what could not be read, such as a scanned page or a recording."""
        return tuple(self._messages.doubts)

    @property
    def left_out(self) -> tuple[Message, ...]:
        """The notices of the files in a folder that `review` took for no interview."""
        return tuple(self._messages.left_out)

    def linter(self, path: str | os.PathLike[str] = ".") -> Linter:
        """The linter for a file or a folder."""
        return linter_on(self._projects.of(os.fspath(path)).pipeline)

    def is_included(self, path: str | os.PathLike[str]) -> bool | None:
        """Whether the configuration includes or excludes a file, or None if it says neither."""
        path = os.fspath(path)
        project = self._projects.of(path)
        if is_excluded(project.excludes, path):
            return False
        return any(globs.verdict(path) for globs in project.includes) or None

    def read(self, paths: Paths) -> Iterator[Script]:
        """Each file that can be read, with folders walked."""
        batch, files = self._find(_path_list(paths))
        for job in batch.read(files, self._progress, need_rules=False):
            script = job.reading.document.script
            self._messages.about(script)
            yield script
        self._check_interviewers(batch.speakers)

    def lint(self, paths: Paths) -> Report:
        paths = _path_list(paths)
        batch, files = self._find(paths)
        reports = self._lint_in_processes(files, paths)
        if reports is None:
            jobs, reports = self._lint_here(batch, files, paths)
            if self._options.rewrite:
                reports = self._rewritten(reports, jobs)
        checked = any(report.results or report.findings or self._options.kind for report in reports)
        if not (checked or self.problems or self._options.allow_empty):
            self._messages.problem(None, _NOTHING_CHECKED)
        return Report(tuple(reports), self.problems, self.notices, tuple(self._messages.doubts))

    def review(self, paths: Paths) -> list["Review"]:
        """A review of each interview: a call, or one person's notes. The judge is never asked."""
        paths = _path_list(paths)
        batch, files = self._find(paths, is_review=True)
        jobs = self._interviews(batch, files, paths)
        self._check_interviewers(batch.speakers)
        check = partial(batch.check, jobs, self._progress, certain=True)
        checked = self._without_what_breaks(check)
        self._collect_keep_messages(checked, paths)
        reviews = []
        for job, report in zip(jobs, checked.files, strict=True):
            try:
                reviews += self._without_what_breaks(partial(_reviews, job, report))
            except MomError as error:
                self._messages.problem(report.path, error)
        self._say_how_they_were_read(jobs, checked.files)
        if not reviews and not self.problems:
            self._messages.problem(None, "no transcripts or notes were found")
        return reviews

    def _interviews(self, batch: Batch, files: list[str], named: list[str]) -> list[Job]:
        """A folder of calls may also hold the guide, a README or the team's own summary."""
        from mom_core._review.triage import why_no_interview

        candidates = []
        for file in files:
            if file not in named and os.path.realpath(file) in self._guides:
                self._messages.leave_out(shown_path(file), "it is the guide")
            else:
                candidates.append(file)
        named_as_shown = set(map(shown_path, named))
        jobs = []
        for job in batch.read(candidates, self._progress):
            script = job.reading.document.script
            is_named = script.path in named_as_shown
            why = why_no_interview(job.reading, job.pipeline.rules.language, is_named=is_named)
            if not why:
                jobs.append(job)
                continue
            for doubt in script.doubts:
                self._messages.doubt(script.path, doubt)
            if is_named:
                self._messages.problem(script.path, f"not reviewed: {why}")
            else:
                self._messages.leave_out(script.path, why)
        return jobs

    def _say_how_they_were_read(self, jobs: list[Job], reports: list[FileReport]) -> None:
        from mom_core._review.guesses import notices_of_guesses

        for job, report in zip(jobs, reports, strict=True):
            # A doubt from linting is of a question that it skipped. Only the reader's count here.
            doubts = job.reading.document.script.doubts
            self._messages.about(attrs.evolve(report.script, doubts=doubts))
        for notice in notices_of_guesses([job.reading for job in jobs], self._options.interviewers):
            self._messages.notice(notice.path, notice.message)

    def guide(self, path: str | os.PathLike[str]) -> tuple[Question, ...]:
        """The questions of a guide, for `Study.of`. The options for the calls do not apply."""
        from mom_core._study.grid import under_headings

        path = os.fspath(path)
        self._guides.add(os.path.realpath(path))
        with located(shown_path(path)):
            source = open_source(path, self._readers, None)
            reading = self._projects.of(path).pipeline.read(source, self._readers, Options())
            if not reading.document.script.questions:
                raise MomError("no questions were found in this guide")
        return tuple(under_headings(reading.document))

    def keep(self, findings: Iterable[tuple[str, LintResult | Finding]], reason: str) -> list[Path]:
        """Record each (path, result or finding) in its project's mom-keep.toml.

        It returns the files that it wrote.
        """
        if not reason.strip():
            raise MomError("a keep needs a reason")
        entries_by_file: dict[Path, list[Entry]] = {}
        for path, finding in findings:
            project = self._projects.of(path)
            source = project.relative(path) if os.path.exists(path) else None
            if isinstance(finding, Finding):
                entry = Entry(finding.text, {finding.rule}, source)
            else:
                rules = {violation.rule for violation in finding.violations}
                entry = Entry(finding.question, rules, source)
            entries_by_file.setdefault((project.folder or Path()) / NAME, []).append(entry)
        for file, entries in entries_by_file.items():
            with locked(file):
                record(file, entries, reason.strip())
        return list(entries_by_file)

    def _find(self, paths: list[str], *, is_review: bool = False) -> tuple[Batch, list[str]]:
        if self._options.as_format:
            named(self._options.as_format, self._readers)  # This refuses an unknown format.
        typed = dict.fromkeys(paths)
        finder = FileFinder(self._projects, self._options, self._readers, self._messages, is_review)
        batch = Batch(self._projects, self._options, typed, self._messages, is_review=is_review)
        return batch, finder.files(typed)

    def _lint_here(
        self, batch: Batch, files: list[str], paths: list[str]
    ) -> tuple[list[Job], list[FileReport]]:
        jobs = list(batch.read(files, self._progress))
        self._check_interviewers(batch.speakers)
        check = partial(batch.check, jobs, self._progress)
        checked = self._without_what_breaks(check)
        self._collect_messages(checked, paths)
        return jobs, checked.files

    def _lint_in_processes(self, files: list[str], paths: list[str]) -> list[FileReport] | None:
        """None leaves the run to this process: it is small, asks a model, or a plugin broke."""
        options = self._options
        if self._processes < 2 or options.rewrite or options.kind or judge_is_wanted():
            return None
        shares = shares_of(files)
        if not shares:
            return None
        make_worker = partial(worker, options, self._fixed_pipeline, set(paths))
        finished = spread(make_worker, shares, self._processes, self._progress)
        if finished is None:
            return None
        speakers: set[str] = set()
        for share in finished:
            self._messages.problems |= share.messages.problems
            self._messages.notices |= share.messages.notices
            speakers |= share.speakers
        self._check_interviewers(speakers)
        checked = together(finished)
        self._collect_messages(checked, paths)
        return checked.files

    def _rewritten(self, reports: list[FileReport], jobs: list[Job]) -> list[FileReport]:
        reports, notice = rewritten(reports, [job.pipeline.rules for job in jobs], self._progress)
        if notice:
            self._messages.notice(None, notice)
        return reports

    def _check_interviewers(self, speakers: set[str]) -> None:
        for name in self._options.interviewers:
            if speakers and not any(answers_to(speaker, name) for speaker in speakers):
                self._messages.problem(None, unknown("speaker", name, speakers))

    def _collect_messages(self, checked: Checked, paths: list[str]) -> None:
        for notice in checked.notices:
            self._messages.notice(None, notice)
        for report in checked.files:
            self._messages.about(report.script)
        self._collect_keep_messages(checked, paths)

    def _collect_keep_messages(self, checked: Checked, paths: list[str]) -> None:
        for keep_file, audit in sorted(checked.audits.items()):
            folder = os.path.dirname(keep_file) or "."
            covers_its_folder = any(os.path.relpath(path, folder) == "." for path in paths)
            for stale in audit.stale(everything=covers_its_folder and not self.problems):
                self._messages.notice(keep_file, stale)
            for fault in audit.faults:
                self._messages.problem(keep_file, fault)

    def _without_what_breaks(self, work: Callable[[], _T]) -> _T:
        """If a rule or a check breaks, say so once and do the work again without it."""
        while True:
            try:
                return work()
            except Failure as failure:
                self._messages.problem(None, failure)
                for project in self._projects.found():
                    project.pipeline.rules = project.pipeline.rules.without(failure.culprit)


def _reviews(job: Job, report: FileReport) -> list["Review"]:
    from mom_core._review.review import reviews

    return reviews(report, job.reading, job.pipeline.rules)
