"""One line for each violation, and a tick for each clean question."""

from mom_cli.console.terminal import plain
from mom_cli.render.lint.entries import entries
from mom_core import LintViolation, Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    lines = []
    for file in report.files:
        for entry in entries(file, advice=False):
            place, result = f"{plain(entry.where)}:", entry.result
            for violation in result.violations:
                lines.append(
                    f"{place} {violation.rule} — {plain(violation.explanation + _aside(violation))}\n"
                )
            if result.rewrite:
                lines.append(f"{place} Try: {plain(result.rewrite)}\n")
            if not (result.violations or quiet or entry.finding):
                lines.append(f"{place} ✓\n")
    return "".join(lines)


def _aside(violation: LintViolation) -> str:
    if violation.severity == "error" and not violation.reason:
        return ""
    return (
        f" ({violation.severity}: {violation.reason})"
        if violation.reason
        else f" ({violation.severity})"
    )
