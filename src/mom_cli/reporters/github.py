"""GitHub Actions workflow commands, which become annotations on a pull request."""

from mom_cli.reporters.annotations import message, relative
from mom_cli.terminal import plain
from mom_core import Report

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, *, quiet: bool = False) -> str:
    lines = [
        _command(
            violation.severity,
            message(question, violation),
            file=relative(file.path),
            line=question.location.line,
            col=question.location.column,
            title=violation.rule,
        )
        for file in report.files
        for question, result in file
        for violation in result.violations
    ]
    for level, messages in (("error", report.problems), ("notice", report.notices)):
        lines += [
            _command(level, each.message, file=each.path and relative(each.path), title="mom") for each in messages
        ]
    return "".join(lines)


def _command(level: str, text: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items() if value)
    return plain(f"::{level} {listed}::{text.translate(_DATA)}") + "\n"
