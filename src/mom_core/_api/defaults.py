"""Linting with the installed packs that are on by default."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from mom_core._api.linter import Linter, pipeline_of
from mom_core._model.results import LintResult

if TYPE_CHECKING:
    from mom_core._preflight.gate import Preflight


@cache
def default_linter() -> Linter:
    return Linter()


def lint_question(question: str) -> LintResult:
    """Lint one question with the installed packs that are on by default."""
    return default_linter().lint_question(question)


def lint_script(questions: Iterable[str]) -> list[LintResult]:
    """Lint each question with the installed packs that are on by default."""
    return default_linter().lint_script(questions)


def preflight(
    text: str,
    context: Mapping[str, Any] | None = None,
    *,
    snippets: bool = False,
    preview: bool = False,
    apply: Iterable[str] = (),
    linter: Linter | None = None,
) -> "Preflight":
    """Check the turn that a program is about to say. It gives a state, and never raises."""
    from mom_core._preflight.gate import verdict_on

    return verdict_on(
        text,
        context,
        lambda: pipeline_of(linter or default_linter()),
        snippets=snippets,
        preview=preview,
        apply=apply,
    )
