"""From findings to the public shapes: a result for each question, and the findings of the whole file."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter

from mom_core._model.findings import Finding, Unchecked
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult, LintViolation
from mom_core._model.script import Script

_IN_ORDER = attrgetter("span", "rule")


def file_report(
    script: Script,
    findings: list[Finding],
    gaps: Iterable[Unchecked],
    of_questions: Collection[str],
    fail_on: str,
) -> FileReport:
    # By identity, because two questions can be equal.
    violations, notices = (
        defaultdict[int, list[LintViolation]](list),
        defaultdict[int, list[str]](list),
    )
    whole: list[Finding] = []
    for each in findings:
        if each.rule in of_questions:
            violations[id(each.at)].append(_violation(each))
        else:
            whole.append(each)
    for gap in gaps:
        notices[id(gap.question)].append(gap.message)
    results = [
        _result(each.text, violations.get(id(each)), notices.get(id(each), ()))
        for each in script.questions
    ]
    whole.sort(
        key=lambda each: (each.location is None, (each.location and each.location.line) or 0)
    )
    standing = tuple([each for each in whole if each.severity != "kept"])
    return FileReport(
        script, tuple(results), fail_on, standing, tuple([e for e in whole if e.severity == "kept"])
    )


def _violation(found: Finding) -> LintViolation:
    assert found.span
    return LintViolation(
        found.rule,
        found.explanation,
        found.category,
        found.span,
        found.severity,
        found.suggestion,
        found.reason,
        found.range,
    )


def _result(question: str, found: list[LintViolation] | None, notices: Iterable[str]) -> LintResult:
    if not found:
        return LintResult(question, (), (), tuple(notices))
    found.sort(key=_IN_ORDER)
    violations = tuple([each for each in found if each.severity != "kept"])
    return LintResult(
        question,
        violations,
        tuple([each for each in found if each.severity == "kept"]),
        tuple(notices),
    )
