"""One line for each violation, and a tick for each clean question."""

from mom_cli.console.terminal import plain
from mom_cli.render.lint.entries import entries
from mom_core import LintViolation, Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    lines = []
    for file in report.files:
        for entry in entries(file, advice=False):
            place = plain(entry.where)
            result = entry.result
            for violation in result.violations:
                lines.append(f"{place}: {violation.rule} — {plain(_explained(violation))}\n")
            if result.rewrite:
                lines.append(f"{place}: Try: {plain(result.rewrite)}\n")
            is_clean_question = not result.violations and entry.finding is None
            if is_clean_question and not quiet:
                lines.append(f"{place}: ✓\n")
    return "".join(lines)


def _explained(violation: LintViolation) -> str:
    """The explanation, and then the severity unless it is a plain error."""
    if violation.reason:
        return f"{violation.explanation} ({violation.severity}: {violation.reason})"
    if violation.severity == "error":
        return violation.explanation
    return f"{violation.explanation} ({violation.severity})"
