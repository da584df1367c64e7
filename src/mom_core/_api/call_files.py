"""Reads and lints the files of a review, and remembers each until it changes."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import attrs

from mom_core._api.batch import Batch, without_what_breaks
from mom_core._base.errors import MomError
from mom_core._checks.check import no_progress
from mom_core._engine.pipeline import Job, Pipeline
from mom_core._model.options import Options
from mom_core._model.report import Messages
from mom_core._review.guesses import Guess, guess_in
from mom_core._review.interview import Interview, interviews_in
from mom_core._review.triage import why_no_interview
from mom_core._study.placing import CallFile
from mom_core._workspace.project import Projects


@attrs.frozen(eq=False)
class ReadFile:
    calls: CallFile
    pipeline: Pipeline
    speakers: Collection[str]
    guess: Guess | None


class _Request(NamedTuple):
    path: str
    name_in_study: str
    is_named: bool
    stamp: tuple[int, ...] | None


class CallFiles:
    def __init__(self, projects: Projects, options: Options) -> None:
        self._projects = projects
        self._options = options
        self._latest: dict[str, tuple[_Request, Messages, ReadFile | None]] = {}

    def read(
        self, path: str, name_in_study: str, messages: Messages, *, is_named: bool
    ) -> ReadFile | None:
        """None if it is refused or is no interview. One that `is_named` is one if it can be."""
        request = _Request(path, name_in_study, is_named, _stamp(path))
        latest = self._latest.get(path)
        if not (latest and latest[0] == request and request.stamp):
            its_messages = Messages()
            latest = (request, its_messages, self._read(request, its_messages))
            self._latest[path] = latest
        _, its_messages, file = latest
        messages.update(its_messages)
        return file

    def is_read(self, path: str) -> bool:
        return path in self._latest and self._latest[path][0].stamp == _stamp(path)

    def interviews_in(self, path: str) -> Sequence[Interview]:
        """Those of a file that has been read."""
        _, _, file = self._latest[path]
        return file.calls.interviews if file else ()

    def _read(self, request: _Request, messages: Messages) -> ReadFile | None:
        batch = Batch(self._projects, self._options, (), messages, is_review=True)
        for job in batch.read([request.path], no_progress):
            if _is_an_interview(job, request.is_named, messages):
                return self._linted(job, batch, request.name_in_study, messages)
        return None

    def _linted(
        self, job: Job, batch: Batch, name_in_study: str, messages: Messages
    ) -> ReadFile | None:
        check = partial(batch.check, [job], no_progress, certain=True)
        checked = without_what_breaks(check, self._projects, messages)
        for keep_file, audit in checked.audits.items():
            for fault in audit.faults:
                messages.problem(keep_file, fault)
        [report] = checked.files
        # A doubt from linting is of a question that it skipped. Only the reader's count here.
        messages.about(attrs.evolve(report.script, doubts=job.reading.document.script.doubts))
        try:
            language = job.pipeline.rules.language
            interviews = interviews_in(report, job.reading, language, name_in_study)
        except MomError as error:
            messages.problem(report.path, error)
            return None
        for warning in job.reading.warnings:
            messages.warn(report.path, warning)
        guess = guess_in(job.reading, self._options.interviewers)
        return ReadFile(CallFile(interviews), job.pipeline, batch.speakers, guess)


def _is_an_interview(job: Job, is_named: bool, messages: Messages) -> bool:
    script = job.reading.document.script
    why_not = why_no_interview(job.reading, job.pipeline.rules.language, is_named=is_named)
    if not why_not:
        return True
    for doubt in script.doubts:
        messages.doubt(script.path, doubt)
    if is_named:
        messages.problem(script.path, f"not reviewed: {why_not}")
    else:
        messages.leave_out(script.path, why_not)
    return False


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
