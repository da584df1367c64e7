"""A table for a pull-request comment."""

from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry, worst_first
from mom_cli.render.markdown_parts import emphasised, escape, messages, table
from mom_core import LintViolation, Report

_HEADER = ("Where", "Question", "Why it misleads", "Try")


def render(report: Report, *, quiet: bool, summary: str) -> str:
    paragraphs = ["### Mom Test", summary]
    rows = [_row(entry) for entry in worst_first(report)]
    if rows:
        paragraphs.append(table(_HEADER, rows))
    paragraphs += messages("Not checked", report.problems)
    paragraphs += messages("Notices", report.notices)
    return "\n\n".join(paragraphs) + "\n"


def _row(entry: Entry) -> list[str]:
    violations = entry.result.violations
    reasons = " ".join(_reason(violation) for violation in marking.by_rule(violations))
    suggestion = entry.result.suggestion or str(marking.advice(entry.result) or "")
    return [escape(entry.where), emphasised(entry.result), reasons, escape(suggestion)]


def _reason(violation: LintViolation) -> str:
    explanation = escape(marking.explained(violation))
    return f"{violation.severity.capitalize()}: {explanation} `{violation.rule}`"
