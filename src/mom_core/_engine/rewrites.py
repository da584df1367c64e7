"""Asks the model to rewrite each flagged question, and takes the rewrites that are clean."""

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
    answers, why_unanswered = ask("REWRITING", flagged, progress)
    rewrites = {question: answer["rewrite"] for question, answer in answers.items()}
    new_files = []
    missed = len(flagged)
    for file, rules in zip(files, rule_sets, strict=True):
        results = []
        for result in file.results:
            rewrite = rewrites.get(result.question, "")
            if result.violations and _is_clean(rewrite, rules):
                result = _with_rewrite(result, rewrite)
                missed -= 1
            results.append(result)
        new_files.append(attrs.evolve(file, results=tuple(results)))
    if not missed:
        return new_files, None
    why = why_unanswered or "the model's rewrite was not clean"
    notice = f"the rules' own suggestions stand for {missed} of {len(flagged)} flagged: {why}"
    return new_files, notice


def _with_rewrite(result: LintResult, rewrite: str) -> LintResult:
    violations = tuple(replace(violation, suggestion=rewrite) for violation in result.violations)
    return replace(result, violations=violations, rewrite=rewrite, covered_by=None)


def _is_clean(text: str, rules: RuleSet) -> bool:
    """Text that the rules cannot check is not clean, and nor is one with a kept finding."""
    if not rules.language.asks(text) or unsupported(text, rules.language.codes):
        return False
    [result] = Pipeline(rules.unfiltered).lint_questions([text], certain=True)
    return not (result.violations or result.kept)
