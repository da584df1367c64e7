"""Reads and checks a batch of a run's files: all of them, or one process's share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from mom_core._base.errors import MomError, unknown
from mom_core._checks.check import Progress, no_progress
from mom_core._engine.keeping import Audit
from mom_core._engine.pipeline import Job, Pipeline, lint
from mom_core._engine.plugins import load_plugins, readers_for
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Messages
from mom_core._readers.model import shown_path
from mom_core._readers.reading import open_source
from mom_core._rules.failure import Failure
from mom_core._script.speakers import answers_to
from mom_core._workspace.project import Projects

_T = TypeVar("_T")
_NO_QUESTIONS = "no questions found; `mom questions --skipped` shows what is there"


class Checked(NamedTuple):
    files: list[FileReport]
    notices: list[str]
    audits: dict[str, Audit]
    """By the path of each mom-keep.toml."""


class Batch:
    """`named` holds the paths that the user typed. What goes wrong in reading joins `messages`."""

    def __init__(
        self,
        projects: Projects,
        options: Options,
        named: Collection[str],
        messages: Messages,
        *,
        is_review: bool = False,
    ) -> None:
        self._is_review = is_review
        self._projects = projects
        self._options = options
        self._named = named
        self._messages = messages
        self.speakers: set[str] = set()
        """The labelled speakers of all the files, among whom --interviewer must find one."""

    def read(
        self, files: Sequence[str], progress: Progress, *, need_rules: bool = True
    ) -> Iterator[Job]:
        for done, path in enumerate(files):
            progress("Reading", done, len(files))
            pipeline = self._pipeline_for(path, need_rules)
            if pipeline and (job := self._read_file(path, pipeline)):
                yield job

    def _pipeline_for(self, path: str, need_rules: bool) -> Pipeline | None:
        try:
            pipeline = self._projects.of(path).pipeline
            if need_rules:
                pipeline.rules.require_rules(self._options.kind)
        except MomError as error:
            # With no path, bad configuration is said once, and not once for each file.
            self._messages.problem(None, error)
            return None
        return pipeline

    def _read_file(self, path: str, pipeline: Pipeline) -> Job | None:
        options = self._options
        readers = readers_for(options.kind)
        try:
            source = open_source(path, readers, options.as_format)
            reading = pipeline.read(source, readers, options, is_interview=self._is_review)
        except MomError as error:
            self._messages.problem(shown_path(path), error)
            return None
        script = reading.document.script
        needs_questions = not (options.kind or self._is_review)
        if needs_questions and not script.questions and path in self._named:
            self._messages.notice(script.path, _NO_QUESTIONS)
        if script.transcript and reading.layout == "labels":
            self.speakers.update(turn.speaker for turn in script.transcript.turns if turn.speaker)
        return Job(pipeline, reading)

    def check(self, jobs: Sequence[Job], progress: Progress, *, certain: bool = False) -> Checked:
        outcome = lint(jobs, certain=certain, progress=progress)
        audits = []
        for project in self._projects.found():
            keeper = outcome.keepers.get(project.pipeline)
            if keeper and keeper.stored:
                its_jobs = [job for job in jobs if job.pipeline is project.pipeline]
                linted = {project.relative(job.reading.document.path) for job in its_jobs}
                audits.append((str(keeper.stored.path), keeper.audit(linted)))
        return Checked(outcome.files, outcome.notices, _joined(audits))


def check_interviewers(names: Iterable[str], speakers: set[str], messages: Messages) -> None:
    for name in names:
        if speakers and not any(answers_to(speaker, name) for speaker in speakers):
            messages.problem(None, unknown("speaker", name, speakers))


def without_what_breaks(work: Callable[[], _T], projects: Projects, messages: Messages) -> _T:
    """If a rule or a check breaks, say so once and do the work again without it."""
    while True:
        try:
            return work()
        except Failure as failure:
            messages.problem(None, failure)
            for project in projects.found():
                project.pipeline.rules = project.pipeline.rules.without(failure.culprit)


class FinishedShare(NamedTuple):
    """What another process sends back."""

    messages: Messages
    speakers: set[str]
    checked: Checked


def worker(
    options: Options, pipeline: Pipeline | None, named: Collection[str]
) -> Callable[[list[str]], FinishedShare]:
    """The function with which one process lints each share that it is given."""
    return partial(_lint_share, Projects(options, load_plugins(), pipeline), options, named)


def _lint_share(
    projects: Projects, options: Options, named: Collection[str], files: list[str]
) -> FinishedShare:
    messages = Messages()
    batch = Batch(projects, options, named, messages)
    jobs = list(batch.read(files, no_progress))
    return FinishedShare(messages, batch.speakers, batch.check(jobs, no_progress))


def together(shares: Sequence[FinishedShare]) -> Checked:
    files = []
    notices = []
    audits: list[tuple[str, Audit]] = []
    for share in shares:
        files += share.checked.files
        notices += share.checked.notices
        audits += share.checked.audits.items()
    return Checked(files, notices, _joined(audits))


def _joined(audits: Iterable[tuple[str, Audit]]) -> dict[str, Audit]:
    """Several processes may have used one mom-keep.toml, and so may two projects."""
    joined: dict[str, Audit] = {}
    for path, audit in audits:
        joined[path] = joined[path].joined(audit) if path in joined else audit
    return joined
