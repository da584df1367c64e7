"""One line for each violation, and a tick for each clean question."""

from mom_cli.terminal import plain
from mom_core import LintViolation, Report


def render(report: Report, *, quiet: bool = False) -> str:
    lines = []
    for file in report.files:
        path = plain(file.path)
        for question, result in file:
            place = f"{path}:{plain(question.location.label)}:"
            for violation in result.violations:
                lines.append(f"{place} {violation.rule} — {plain(violation.explanation + _aside(violation))}\n")
            if result.rewrite:
                lines.append(f"{place} Try: {plain(result.rewrite)}\n")
            if not (result.violations or quiet):
                lines.append(f"{place} ✓\n")
    return "".join(lines)


def _aside(violation: LintViolation) -> str:
    if violation.severity == "error" and not violation.reason:
        return ""
    return f" ({violation.severity}: {violation.reason})" if violation.reason else f" ({violation.severity})"
