"""What a report lists: each question, and each finding of a whole document in the same shape."""

from collections.abc import Iterator
from typing import NamedTuple

from mom_cli.render import marking
from mom_core import FileReport, Finding, LintResult, Location, Report


class Entry(NamedTuple):
    path: str
    location: Location | None
    """None for something that the whole file lacks."""
    speaker: str | None
    result: LintResult
    finding: Finding | None = None
    """The finding that `result` stands for, if this entry is not a question."""

    @property
    def where(self) -> str:
        return f"{self.path}:{self.location.label}" if self.location else self.path

    @property
    def severity(self) -> str:
        return marking.severity(self.result)


def entries(file: FileReport, *, advice: bool = True) -> Iterator[Entry]:
    """Every question, clean or not, and then the findings of the whole document."""
    path = file.path
    for question, result in file:
        yield Entry(path, question.location, question.speaker, result)
    for finding in (*file.findings, *file.kept):
        if advice or finding.severity != "advice":
            yield Entry(path, finding.location, None, _as_result(finding), finding)


def _as_result(finding: Finding) -> LintResult:
    violation = finding.as_violation()
    if finding.severity == "kept":
        return LintResult(finding.text, violations=(), kept=(violation,))
    return LintResult(finding.text, violations=(violation,))


def flagged(report: Report, *, advice: bool = True) -> list[Entry]:
    """The entries that have a violation, in the order of the files."""
    found: list[Entry] = []
    for file in report.files:
        found += [entry for entry in entries(file, advice=advice) if entry.result.violations]
    return found


def worst_first(report: Report) -> list[Entry]:
    return sorted(flagged(report), key=lambda entry: marking.SEVERITIES.index(entry.severity))
