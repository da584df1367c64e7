"""Every question, clean or not, for programs."""

import attrs

from mom_cli.render.json_parts import document, finding, location, violation
from mom_core import FileReport, LintResult, Question, Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    return document(
        files=[_file(file) for file in report.files],
        problems=[attrs.asdict(problem) for problem in report.problems],
        notices=[attrs.asdict(notice) for notice in report.notices],
        summary=report.summary,
    )


def _file(file: FileReport) -> dict[str, object]:
    return {
        "path": file.path,
        "questions": [_question(*pair) for pair in file],
        "findings": [finding(each) for each in file.findings],
        "kept": [finding(each) for each in file.kept],
    }


def _question(question: Question, result: LintResult) -> dict[str, object]:
    return {
        "text": question.text,
        "location": location(question.location),
        "speaker": question.speaker,
        "violations": [violation(each) for each in result.violations],
        "kept": [violation(each) for each in result.kept],
    } | ({"rewrite": result.rewrite} if result.rewrite else {})
