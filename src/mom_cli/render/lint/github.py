"""GitHub Actions workflow commands, which become annotations on a pull request."""

from mom_cli.console.terminal import plain
from mom_cli.render.lint.annotations import message, relative
from mom_cli.render.lint.entries import Entry, flagged
from mom_core import LintViolation, Report

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, *, quiet: bool, summary: str) -> str:
    lines = [
        _command(
            violation.severity,
            message(entry, violation),
            file=relative(entry.path),
            **_position(entry, violation),
            title=violation.rule,
        )
        for entry in flagged(report, advice=False)
        for violation in entry.result.violations
    ]
    for level, messages in (("error", report.problems), ("notice", report.notices)):
        lines += [
            _command(level, each.message, file=each.path and relative(each.path), title="mom")
            for each in messages
        ]
    return "".join(lines)


def _position(entry: Entry, violation: LintViolation) -> dict[str, object]:
    if not violation.range:
        return {"line": entry.location.line, "col": entry.location.column} if entry.location else {}
    start, end = violation.range.start, violation.range.end
    if start.line != end.line:  # GitHub takes columns only within one line.
        return {"line": start.line, "endLine": end.line}
    return {"line": start.line, "col": start.column, "endColumn": end.column - 1}


def _command(level: str, text: str, **properties: object) -> str:
    listed = ",".join(
        f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items() if value
    )
    return plain(f"::{level} {listed}::{text.translate(_DATA)}") + "\n"
