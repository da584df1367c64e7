"""GitHub Actions workflow commands, which become annotations on a pull request."""

from mom_cli.console.terminal import plain
from mom_cli.render.lint.annotations import message, relative
from mom_cli.render.lint.entries import Entry, flagged
from mom_core import LintViolation, Message, Report

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, *, quiet: bool, summary: str) -> str:
    lines = []
    for entry in flagged(report, advice=False):
        for violation in entry.result.violations:
            lines.append(_annotate_violation(entry, violation))
    lines += [_annotate_message("error", problem) for problem in report.problems]
    lines += [_annotate_message("notice", notice) for notice in report.notices]
    return "".join(lines)


def _annotate_violation(entry: Entry, violation: LintViolation) -> str:
    return _command(
        violation.severity,
        message(entry, violation),
        file=relative(entry.path),
        **_position(entry, violation),
        title=violation.rule,
    )


def _annotate_message(level: str, told: Message) -> str:
    file = relative(told.path) if told.path else None
    return _command(level, told.message, file=file, title="mom")


def _position(entry: Entry, violation: LintViolation) -> dict[str, object]:
    if violation.range:
        start = violation.range.start
        end = violation.range.end
        if start.line != end.line:  # GitHub takes columns only within one line.
            return {"line": start.line, "endLine": end.line}
        # A range ends after its last character, but GitHub's `endColumn` is that character.
        return {"line": start.line, "col": start.column, "endColumn": end.column - 1}
    if entry.location:
        return {"line": entry.location.line, "col": entry.location.column}
    return {}


def _command(level: str, text: str, **properties: object) -> str:
    """A line such as `::error file=a.md,line=3::text`. Empty properties are left out."""
    listed = ",".join(
        f"{name}={str(value).translate(_PROPERTY_ESCAPES)}"
        for name, value in properties.items()
        if value
    )
    return plain(f"::{level} {listed}::{text.translate(_MESSAGE_ESCAPES)}") + "\n"
