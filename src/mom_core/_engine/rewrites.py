"""Asks the model for a better version of each flagged question, and takes those that are themselves clean."""

from collections.abc import Sequence
from dataclasses import replace

import attrs

from mom_core._checks.check import Progress
from mom_core._checks.judge.check import ask
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.rule_set import RuleSet
from mom_core._model.foreign import unsupported
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult


def rewritten(
    files: Sequence[FileReport], rule_sets: Sequence[RuleSet], progress: Progress
) -> tuple[list[FileReport], str | None]:
    """The reports with their rewrites, and a notice if some questions got none."""
    flagged = [result.question for file in files for result in file.results if result.violations]
    answers, why = ask("REWRITING", flagged, progress)
    texts = {question: answer["rewrite"] for question, answer in answers.items()}
    files = [
        attrs.evolve(
            file,
            results=tuple(
                _with(each, texts.get(each.question, ""), rules) for each in file.results
            ),
        )
        for file, rules in zip(files, rule_sets, strict=True)
    ]
    missed = len(flagged) - sum(bool(result.rewrite) for file in files for result in file.results)
    why = why or "the model's rewrite was not clean"
    return (
        files,
        f"the rules' own suggestions stand for {missed} of {len(flagged)} flagged: {why}"
        if missed
        else None,
    )


def _with(result: LintResult, text: str, rules: RuleSet) -> LintResult:
    if not (result.violations and _is_clean(text, rules)):
        return result
    return replace(
        result,
        violations=tuple(replace(each, suggestion=text) for each in result.violations),
        rewrite=text,
    )


def _is_clean(text: str, rules: RuleSet) -> bool:
    checkable = rules.language.asks(text) and not unsupported(text, rules.language.codes)
    return checkable and Pipeline(rules.unfiltered).lint_questions([text], certain=True) == (
        LintResult(text, ()),
    )
