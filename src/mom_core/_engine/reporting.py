"""From findings to the public shapes: a result for each question, and the file's own findings."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from mom_core._model.findings import Finding, Unchecked
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._model.script import Script

_BY_SPAN_THEN_RULE = attrgetter("span", "rule")


def file_report(
    script: Script,
    findings: Iterable[Finding],
    unchecked: Iterable[Unchecked],
    rules_of_questions: set[str],
    fail_on: str,
) -> FileReport:
    """A finding under one of `rules_of_questions` becomes a violation of its question."""
    # Questions are told apart by identity, because two can be equal.
    by_question: dict[int, list[Finding]] = {}
    of_the_file = []
    for finding in findings:
        if finding.rule in rules_of_questions:
            by_question.setdefault(id(finding.at), []).append(finding)
        else:
            of_the_file.append(finding)
    notices: dict[int, list[str]] = {}
    for omission in unchecked:
        notices.setdefault(id(omission.question), []).append(omission.message)
    results = [
        result_of(question.text, by_question.get(id(question), ()), notices.get(id(question), ()))
        for question in script.questions
    ]
    of_the_file.sort(key=_by_line_and_then_placeless)
    standing = [finding for finding in of_the_file if finding.severity != "kept"]
    kept = [finding for finding in of_the_file if finding.severity == "kept"]
    return FileReport(script, tuple(results), fail_on, tuple(standing), tuple(kept))


def _by_line_and_then_placeless(finding: Finding) -> tuple[bool, int]:
    if finding.location is None:
        return True, 0
    return False, finding.location.line or 0


def result_of(
    question: str, findings: Sequence[Finding], notices: Sequence[str] = ()
) -> LintResult:
    if not findings:
        return LintResult(question, (), (), tuple(notices))
    standing = []
    kept = []
    for finding in sorted(findings, key=_BY_SPAN_THEN_RULE):
        if finding.severity == "kept":
            kept.append(finding.as_violation())
        else:
            standing.append(finding.as_violation())
    return LintResult(question, tuple(standing), tuple(kept), tuple(notices))
