"""A table for a pull-request comment."""

from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry, worst_first
from mom_cli.render.markdown_parts import emphasised, escape, messages, table
from mom_core import Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    parts = ["### Mom Test", summary]
    if flagged := worst_first(report):
        parts.append(table(["Where", "Question", "Why it misleads", "Try"], map(_row, flagged)))
    parts += [*messages("Not checked", report.problems), *messages("Notices", report.notices)]
    return "\n\n".join(parts) + "\n"


def _row(entry: Entry) -> list[str]:
    result = entry.result
    reasons = [
        f"{each.severity.capitalize()}: {escape(marking.explained(each))} `{each.rule}`"
        for each in marking.by_rule(result.violations)
    ]
    advice = marking.suggestion(result.violations) or ""
    return [escape(entry.where), emphasised(result), " ".join(reasons), escape(advice)]
