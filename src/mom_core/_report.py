"""What linting files gives."""

from collections import Counter
from collections.abc import Iterator

import attrs

from mom_core._options import FAILING
from mom_core._results import LintResult
from mom_core._script.model import Question, Script


@attrs.frozen
class Message:
    """A problem or a notice. `path` is None when it is about the whole run."""

    path: str | None
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


@attrs.frozen
class FileReport:
    """One file, with a result for each of its questions. Iterating gives (question, result) pairs."""

    script: Script
    results: tuple[LintResult, ...]
    fail_on: str = "warning"

    def __iter__(self) -> Iterator[tuple[Question, LintResult]]:
        return zip(self.script.questions, self.results, strict=True)

    @property
    def path(self) -> str:
        return self.script.path

    @property
    def failed(self) -> bool:
        return any(each.severity in FAILING[self.fail_on] for result in self.results for each in result.violations)


@attrs.frozen
class Report:
    """A whole run. A problem is something that could not be checked; a notice is worth knowing."""

    files: tuple[FileReport, ...]
    problems: tuple[Message, ...] = ()
    notices: tuple[Message, ...] = ()

    @property
    def summary(self) -> dict[str, int]:
        results = [result for file in self.files for result in file.results]
        severities = Counter(violation.severity for result in results for violation in result.violations)
        return {
            "files": len(self.files),
            "questions": len(results),
            "errors": severities["error"],
            "warnings": severities["warning"],
            "kept": sum(len(result.kept) for result in results),
            "skipped": sum(len(file.script.skipped) for file in self.files),
        }

    @property
    def exit_code(self) -> int:
        return 2 if self.problems else int(any(file.failed for file in self.files))
