"""Reads and checks a batch of a run's files: all of them, or one process's share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._checks.check import Progress, no_progress
from mom_core._engine.keeping import Audit
from mom_core._engine.pipeline import Job, Pipeline, lint
from mom_core._engine.plugins import load_plugins
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Messages
from mom_core._readers.model import shown_path
from mom_core._readers.reading import open_source
from mom_core._workspace.project import Projects


class Checked(NamedTuple):
    files: list[FileReport]
    notices: list[str]
    audits: dict[str, Audit]
    """By the path of each mom-keep.toml."""


class Batch:
    """`named` holds the paths that the user typed. What goes wrong in reading is added to `messages`."""

    def __init__(
        self, projects: Projects, options: Options, named: Collection[str], messages: Messages
    ) -> None:
        self._projects, self._options, self._named, self._messages = (
            projects,
            options,
            named,
            messages,
        )
        self.speakers: set[str] = set()

    def read(
        self, files: Sequence[str], progress: Progress, *, need_rules: bool = True
    ) -> Iterator[Job]:
        options, readers = self._options, load_plugins().readers
        for done, path in enumerate(files):
            progress("Reading", done, len(files))
            blamed = None  # Bad configuration is said once, not once for each file.
            try:
                pipeline = self._projects.of(path).pipeline
                if need_rules:
                    pipeline.rules.require_rules(options.kind)
                blamed = shown_path(path)
                reading = pipeline.read(
                    open_source(path, readers, options.as_format), readers, options
                )
            except MomError as error:
                self._messages.problem(blamed, error)
                continue
            script = reading.document.script
            if not script.questions and path in self._named and not options.kind:
                self._messages.notice(
                    script.path, "no questions found; `mom questions --skipped` shows what is there"
                )
            if script.transcript and reading.layout == "labels":
                self.speakers.update(
                    turn.speaker for turn in script.transcript.turns if turn.speaker
                )
            yield Job(pipeline, reading)

    def check(self, jobs: Sequence[Job], progress: Progress, *, certain: bool = False) -> Checked:
        outcome, audits = lint(jobs, certain=certain, progress=progress), []
        for project in self._projects.found():
            if (keeper := outcome.keepers.get(project.pipeline)) and keeper.stored:
                linted = {
                    project.relative(reading.document.path)
                    for its, reading in jobs
                    if its is project.pipeline
                }
                audits.append((str(keeper.stored.path), keeper.audit(linted)))
        return Checked(outcome.files, outcome.notices, _joined(audits))


class Returned(NamedTuple):
    """What another process sends back."""

    messages: Messages
    speakers: set[str]
    checked: Checked


def worker(
    options: Options, pipeline: Pipeline | None, named: Collection[str]
) -> Callable[[list[str]], Returned]:
    return partial(_share, Projects(options, load_plugins(), pipeline), options, named)


def _share(
    projects: Projects, options: Options, named: Collection[str], files: list[str]
) -> Returned:
    batch = Batch(projects, options, named, messages := Messages())
    checked = batch.check(list(batch.read(files, no_progress)), no_progress)
    return Returned(messages, batch.speakers, checked)


def together(shares: Sequence[Returned]) -> Checked:
    return Checked(
        [file for share in shares for file in share.checked.files],
        [notice for share in shares for notice in share.checked.notices],
        _joined(pair for share in shares for pair in share.checked.audits.items()),
    )


def _joined(audits: Iterable[tuple[str, Audit]]) -> dict[str, Audit]:
    """Several processes may have used one file, and so may two projects."""
    joined: dict[str, Audit] = {}
    for path, audit in audits:
        joined[path] = joined[path].joined(audit) if path in joined else audit
    return joined
