"""What a report lists: each question, and each finding of a whole document in the same shape."""

from collections.abc import Iterator
from typing import NamedTuple

from mom_cli.render import marking
from mom_core import FileReport, Finding, LintResult, LintViolation, Location, Report


class Entry(NamedTuple):
    path: str
    location: Location | None
    """None for something that the whole file lacks."""
    speaker: str | None
    result: LintResult
    finding: Finding | None = None

    @property
    def where(self) -> str:
        return f"{self.path}:{self.location.label}" if self.location else self.path

    @property
    def severity(self) -> str:
        return marking.severity(self.result)


def entries(file: FileReport, *, advice: bool = True) -> Iterator[Entry]:
    for question, result in file:
        yield Entry(file.path, question.location, question.speaker, result)
    for found in (*file.findings, *file.kept):
        if advice or found.severity != "advice":
            span = found.span or (0, len(found.text))
            shown = LintViolation(
                found.rule,
                found.explanation,
                found.category,
                span,
                found.severity,
                found.suggestion,
                found.reason,
                found.range,
            )
            result = (
                LintResult(found.text, (), (shown,))
                if found.severity == "kept"
                else LintResult(found.text, (shown,))
            )
            yield Entry(file.path, found.location, None, result, found)


def flagged(report: Report, *, advice: bool = True) -> list[Entry]:
    return [
        each
        for file in report.files
        for each in entries(file, advice=advice)
        if each.result.violations
    ]


def worst_first(report: Report) -> list[Entry]:
    return sorted(flagged(report), key=lambda each: marking.SEVERITIES.index(each.severity))
