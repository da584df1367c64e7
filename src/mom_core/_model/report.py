"""What linting files gives."""

from collections import Counter
from collections.abc import Iterator

import attrs

from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._model.options import FAILING
from mom_core._model.results import LintResult
from mom_core._model.script import Question, Script


@attrs.frozen
class Message:
    """A problem or a notice. `path` is None when it is about the whole run."""

    path: str | None
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class Messages:
    """The problems and notices of a run, each once and in order."""

    def __init__(self) -> None:
        self.problems: dict[Message, None] = {}
        self.notices: dict[Message, None] = {}
        self.doubts: dict[Message, None] = {}
        self.left_out: dict[Message, None] = {}
        self.warnings: dict[Message, None] = {}

    def update(self, other: "Messages") -> None:
        self.problems |= other.problems
        self.notices |= other.notices
        self.doubts |= other.doubts
        self.left_out |= other.left_out
        self.warnings |= other.warnings

    def problem(self, path: str | None, message: object) -> None:
        self.problems[Message(path, str(message))] = None

    def notice(self, path: str | None, message: str) -> None:
        self.notices[Message(path, message)] = None

    def doubt(self, path: str | None, message: str) -> None:
        """A notice that something was not checked, so that the run is not called clean."""
        self.notice(path, message)
        self.doubts[Message(path, message)] = None

    def leave_out(self, path: str, why: str) -> None:
        """A notice that a file in a folder of calls is no interview."""
        self.notice(path, f"left out: {why}")
        self.left_out[Message(path, why)] = None

    def warn(self, path: str | None, message: str) -> None:
        """A notice that bears on the counts of a review."""
        self.notice(path, message)
        self.warnings[Message(path, message)] = None

    def about(self, script: Script) -> None:
        for notice in script.notices:
            self.notice(script.path, notice)
        for doubt in script.doubts:
            self.doubt(script.path, doubt)
        for problem in script.problems:
            self.problem(script.path, problem)


@attrs.frozen
class FileReport:
    """One file, with a result for each question. Iterating gives (question, result) pairs."""

    script: Script
    results: tuple[LintResult, ...]
    fail_on: str = "warning"
    findings: tuple[Finding, ...] = ()
    """What the checks of the whole document found."""
    kept: tuple[Finding, ...] = ()
    """Those of their findings that were accepted with a reason."""
    document: Document | None = attrs.field(default=None, repr=False, eq=False)
    """What was checked, if it is of a plugin's own kind."""
    about: str | None = attrs.field(default=None, repr=False, kw_only=True)
    """The subject that its suggestions name, if one was given."""

    def __iter__(self) -> Iterator[tuple[Question, LintResult]]:
        return zip(self.script.questions, self.results, strict=True)

    @property
    def path(self) -> str:
        return self.script.path

    @property
    def failed(self) -> bool:
        return any(severity in FAILING[self.fail_on] for severity in _severities(self))


def _severities(file: FileReport) -> Iterator[str]:
    yield from (violation.severity for result in file.results for violation in result.violations)
    yield from (finding.severity for finding in file.findings)


@attrs.frozen
class Report:
    """A whole run. A problem is something that could not be checked; a notice is worth knowing."""

    files: tuple[FileReport, ...]
    problems: tuple[Message, ...] = ()
    notices: tuple[Message, ...] = ()
    doubts: tuple[Message, ...] = ()
    """The notices that say that something went unchecked. With any, the run is not clean."""

    @property
    def summary(self) -> dict[str, int]:
        results = [result for file in self.files for result in file.results]
        severities = Counter(severity for file in self.files for severity in _severities(file))
        return {
            "files": len(self.files),
            "questions": len(results),
            "errors": severities["error"],
            "warnings": severities["warning"],
            "kept": sum(len(result.kept) for result in results)
            + sum(len(file.kept) for file in self.files),
            "skipped": sum(len(file.script.skipped) for file in self.files),
            "doubts": len(self.doubts),
        }

    @property
    def exit_code(self) -> int:
        if self.problems:
            return 2
        return 1 if any(file.failed for file in self.files) else 0
