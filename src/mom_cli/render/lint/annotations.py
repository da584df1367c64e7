"""What SARIF and GitHub's workflow commands share."""

import os
from pathlib import Path

from mom_cli.console.terminal import plain
from mom_cli.render.lint.entries import Entry
from mom_cli.render.marking import explained, suggestion
from mom_core import LintViolation


def relative(path: str) -> str:
    return Path(os.path.relpath(path)).as_posix()


def message(entry: Entry, violation: LintViolation) -> str:
    place = f"{entry.location.label}: " if entry.location and not entry.location.line else ""
    start, end = violation.span
    words = f"“{entry.result.question[start : min(end, start + 200)]}”: " if end else ""
    advice = f" Try: {better}" if (better := suggestion([violation])) else ""
    return plain(f"{place}{words}{explained(violation)}{advice}")
