"""What SARIF and GitHub's workflow commands share."""

import os
from pathlib import Path

from mom_cli.console.terminal import plain
from mom_cli.render.lint.entries import Entry
from mom_cli.render.marking import advice, explained
from mom_core import LintViolation

_LONGEST_QUOTATION = 200


def relative(path: str) -> str:
    return Path(os.path.relpath(path)).as_posix()


def message(entry: Entry, violation: LintViolation) -> str:
    text = ""
    if entry.location and not entry.location.line:
        # An annotation can point only at a line, so a paragraph or a cell is named in words.
        text += f"{entry.location.label}: "
    start, end = violation.span
    if end:  # A finding about what the whole file lacks has no words to quote.
        matched = entry.result.question[start:end]
        text += f"“{matched[:_LONGEST_QUOTATION]}”: "
    text += explained(violation)
    if violation.suggestion:
        text += f" Try: {violation.suggestion}"
    elif entry.result.covered_by:
        text += f" {advice(entry.result)}"
    return plain(text)
