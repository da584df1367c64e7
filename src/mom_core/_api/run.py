"""Lints many files. What goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mom_core._api.batch import (
    Batch,
    Checked,
    check_interviewers,
    together,
    without_what_breaks,
    worker,
)
from mom_core._api.linter import Linter, linter_on, pipeline_of
from mom_core._api.processes import shares_of, spread
from mom_core._base.arguments import storable
from mom_core._base.errors import MomError
from mom_core._base.saving import locked
from mom_core._checks.check import Progress, no_progress
from mom_core._checks.judge.check import is_wanted as judge_is_wanted
from mom_core._engine.pipeline import Job
from mom_core._engine.plugins import load_plugins, readers_for
from mom_core._engine.rewrites import rewritten
from mom_core._model.findings import Finding
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Message, Messages, Report
from mom_core._model.results import LintResult
from mom_core._model.script import Question, Script
from mom_core._readers.choice import named
from mom_core._workspace.files import FileFinder
from mom_core._workspace.keep_file import NAME, Entry, record
from mom_core._workspace.project import Projects
from mom_core._workspace.walk import is_excluded

if TYPE_CHECKING:
    from mom_core._api.reviewer import Reviewer
    from mom_core._api.summarising import Guide
    from mom_core._review.model import Review
    from mom_core._study.summary import Summary

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_NOTHING_CHECKED = (
    "no questions were found, so nothing was checked (--allow-empty accepts that); "
    "`mom new` starts a guide"
)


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
        self._readers = readers_for(self._options.kind)
        self._projects = Projects(self._options, plugins, self._fixed_pipeline)
        self._messages = Messages()
        self._guides: list[str] = []
        if not linter:
            for problem in plugins.problems:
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
        """A review of each interview, with its study's marks. The judge is never asked."""
        return self._reviewer().review(_path_list(paths), self._messages, self._guides).reviews

    def summary(self, paths: Paths, guide: str | os.PathLike[str] | None = None) -> "Summary":
        """What the interviews teach together. Without a `guide`, their study's own is used."""
        from mom_core._api.summarising import summary_of

        its_guide = self._read_guide(guide) if guide else None
        paths = _path_list(paths)
        return summary_of(self._reviewer(), paths, its_guide, self._messages, self._guides)

    def guide(self, path: str | os.PathLike[str]) -> tuple[Question, ...]:
        """The questions of a guide, for `Study.of`. The options for the calls do not apply."""
        return self._read_guide(path).questions

    def _read_guide(self, path: str | os.PathLike[str]) -> "Guide":
        from mom_core._api.summarising import read_guide

        self._guides.append(os.fspath(path))
        return read_guide(os.fspath(path), self._projects, self._messages, self._options.within)

    def _reviewer(self) -> "Reviewer":
        from mom_core._api.reviewer import Reviewer

        self._refuse_unknown_format()
        return Reviewer(self._projects, self._options, self._progress)

    def keep(self, findings: Iterable[tuple[str, LintResult | Finding]], reason: str) -> list[Path]:
        """Record each (path, result or finding) in its project's mom-keep.toml.

        It returns the files that it wrote.
        """
        reason = storable(reason).strip()
        if not reason:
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
                record(file, entries, reason)
        return list(entries_by_file)

    def _refuse_unknown_format(self) -> None:
        if self._options.as_format:
            named(self._options.as_format, self._readers)

    def _find(self, paths: list[str]) -> tuple[Batch, list[str]]:
        self._refuse_unknown_format()
        typed = dict.fromkeys(paths)
        finder = FileFinder(self._projects, self._options, self._readers, self._messages)
        return Batch(self._projects, self._options, typed, self._messages), finder.files(typed)

    def _lint_here(
        self, batch: Batch, files: list[str], paths: list[str]
    ) -> tuple[list[Job], list[FileReport]]:
        jobs = list(batch.read(files, self._progress))
        self._check_interviewers(batch.speakers)
        check = partial(batch.check, jobs, self._progress)
        checked = without_what_breaks(check, self._projects, self._messages)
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
            self._messages.update(share.messages)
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
        check_interviewers(self._options.interviewers, speakers, self._messages)

    def _collect_messages(self, checked: Checked, paths: list[str]) -> None:
        for notice in checked.notices:
            self._messages.notice(None, notice)
        for report in checked.files:
            self._messages.about(report.script)
        for keep_file, audit in sorted(checked.audits.items()):
            folder = os.path.dirname(keep_file) or "."
            covers_its_folder = any(os.path.relpath(path, folder) == "." for path in paths)
            for stale in audit.stale(everything=covers_its_folder and not self.problems):
                self._messages.notice(keep_file, stale)
            for fault in audit.faults:
                self._messages.problem(keep_file, fault)
