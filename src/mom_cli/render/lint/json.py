"""Every question, clean or not, for programs."""

import attrs

from mom_cli.render import json_parts
from mom_core import FileReport, LintResult, Question, Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    return json_parts.document(
        files=[_file(file) for file in report.files],
        problems=[attrs.asdict(problem) for problem in report.problems],
        notices=[attrs.asdict(notice) for notice in report.notices],
        summary=report.summary,
    )


def _file(file: FileReport) -> dict[str, object]:
    return {
        "path": file.path,
        "questions": [_question(question, result) for question, result in file],
        "findings": [json_parts.finding(finding) for finding in file.findings],
        "kept": [json_parts.finding(finding) for finding in file.kept],
    }


def _question(question: Question, result: LintResult) -> dict[str, object]:
    fields: dict[str, object] = {
        "text": question.text,
        "location": json_parts.location(question.location),
        "speaker": question.speaker,
        "violations": [json_parts.violation(violation) for violation in result.violations],
        "kept": [json_parts.violation(violation) for violation in result.kept],
    }
    if result.rewrite:
        fields["rewrite"] = result.rewrite
    if result.covered_by:
        place = json_parts.location(result.covered_by.location)
        fields["covered_by"] = {"text": result.covered_by.text, "location": place}
    return fields
