"""Every question, clean or not, for programs."""

import json

import attrs

from mom_core import LintResult, LintViolation, Location, Question, Report


def render(report: Report, *, quiet: bool = False) -> str:
    files = [{"path": file.path, "questions": [_question(*pair) for pair in file]} for file in report.files]
    return document(
        files=files,
        problems=[attrs.asdict(problem) for problem in report.problems],
        notices=[attrs.asdict(notice) for notice in report.notices],
        summary=report.summary,
    )


def document(**fields: object) -> str:
    return json.dumps({"version": 1, **fields}, indent=2) + "\n"


def location(place: Location) -> dict[str, object]:
    known = {key: value for key, value in (("time", place.time), ("heading", place.heading)) if value}
    return {"line": place.line, "column": place.column, "label": place.label, **known}


def violation(found: LintViolation) -> dict[str, object]:
    keys = ("rule", "category", "severity", "explanation", "suggestion", "reason", "span")
    return {key: getattr(found, key) for key in keys}


def _question(question: Question, result: LintResult) -> dict[str, object]:
    return {
        "text": question.text,
        "location": location(question.location),
        "speaker": question.speaker,
        "violations": [violation(each) for each in result.violations],
        "kept": [violation(each) for each in result.kept],
    } | ({"rewrite": result.rewrite} if result.rewrite else {})
