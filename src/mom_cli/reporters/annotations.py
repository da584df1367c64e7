"""What SARIF and GitHub's workflow commands share."""

import os
from pathlib import Path

from mom_cli.reporters.marking import suggestion
from mom_cli.terminal import plain
from mom_core import LintViolation, Question


def relative(path: str) -> str:
    return Path(os.path.relpath(path)).as_posix()


def message(question: Question, violation: LintViolation) -> str:
    place = "" if question.location.line else f"{question.location.label}: "
    reason = f" ({violation.reason})" if violation.reason else ""
    advice = f" Try: {better}" if (better := suggestion([violation])) else ""
    return plain(f"{place}“{question.text[slice(*violation.span)][:200]}”: {violation.explanation}{reason}{advice}")
