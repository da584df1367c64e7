"""Adds the model's opinions to results. It only adds, and it fails open."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from mom_core._packs.selection import JUDGE
from mom_core._results import LintResult
from mom_core._script.language import unsupported
from mom_core._script.wording import asks

if TYPE_CHECKING:
    from mom_core._linter import Linter

Progress = Callable[[str, int, int], None]
Linted = Sequence[tuple["Linter", LintResult]]


def is_on() -> bool:
    return os.environ.get("MAS_LLM_LINTER") == "1"


def _ask(task: str, questions: list[str], progress: Progress | None) -> tuple[dict[str, dict[str, str]], str]:
    if not is_on():
        return {}, "no model is switched on (MAS_LLM_LINTER=1)"
    try:
        from mom_core._judge import asking, tasks
    except ImportError as error:
        return {}, f"the module {error.name} is missing; install mom-core's 'judge' extra"
    return asking.answers(getattr(tasks, task), questions, progress or (lambda *_: None))


def judged(linted: Linted, progress: Progress | None = None) -> tuple[list[LintResult], str | None]:
    """The results with the judge's warnings, and a notice if some questions were not judged."""
    wanted = [JUDGE in linter._on and bool(result.question.strip()) for linter, result in linted]
    questions = [result.question for (_, result), flag in zip(linted, wanted, strict=True) if flag]
    answers, why = _ask("JUDGING", questions, progress) if questions else ({}, "")
    missed = sum(question not in answers for question in questions)
    notice = (
        f"the LLM judge did not judge {missed} of {len(questions)} question{'s' * (len(questions) > 1)}: {why}"
        if missed
        else None
    )
    results = []
    for (linter, result), flag in zip(linted, wanted, strict=True):
        answer = answers.get(result.question)
        if flag and not answer:
            result = replace(result, notices=(*result.notices, notice or ""))
        elif flag and answer and answer["category"] != "none":
            result = linter._with_opinion(
                result, answer["category"], answer["reason"] or f"A model finds this {answer['category']}."
            )
        results.append(result)
    return results, notice


def _is_clean(rewrite: str, linter: "Linter") -> bool:
    checkable = asks(rewrite) and not unsupported(rewrite, linter._languages)
    return checkable and linter._unfiltered._match(rewrite) == LintResult(rewrite, ())


def rewritten(linted: Linted, progress: Progress | None = None) -> tuple[list[LintResult], str | None]:
    """The results with a rewrite for each flagged question, where the model gave one that is itself clean."""
    questions = [result.question for _, result in linted if result.violations]
    answers, why = _ask("REWRITING", questions, progress) if questions else ({}, "")
    results, missed = [], 0
    for linter, result in linted:
        text = answers.get(result.question, {}).get("rewrite", "")
        if result.violations and _is_clean(text, linter):
            violations = tuple(replace(each, suggestion=text) for each in result.violations)
            result = replace(result, violations=violations, rewrite=text)
        else:
            missed += bool(result.violations)
        results.append(result)
    why = why or "the model's rewrite was not clean"
    return (
        results,
        f"the rules' own suggestions stand for {missed} of {len(questions)} flagged: {why}" if missed else None,
    )
