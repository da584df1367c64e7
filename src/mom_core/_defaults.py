"""Linting with the installed packs that are on by default."""

from collections.abc import Iterable
from functools import cache

from mom_core._linter import Linter
from mom_core._results import LintResult


@cache
def default_linter() -> Linter:
    return Linter()


def lint_question(question: str) -> LintResult:
    """Lint one question with the installed packs that are on by default."""
    return default_linter().lint_question(question)


def lint_script(questions: Iterable[str]) -> list[LintResult]:
    """Lint each question with the installed packs that are on by default."""
    return default_linter().lint_script(questions)
