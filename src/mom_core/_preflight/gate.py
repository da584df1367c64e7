"""Checks a turn against its context and the rules, and gives the verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

import attrs

from mom_core._base.arguments import listed
from mom_core._base.errors import MomError
from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.rule_set import RuleSet
from mom_core._model.foreign import unsupported
from mom_core._model.results import LintViolation
from mom_core._preflight.breaches import breaches_of, fit_suggestion
from mom_core._preflight.context import Context
from mom_core._preflight.corrections import apply_corrections, corrections_for, hash_of
from mom_core._preflight.findings import TurnFinding, feedback_on
from mom_core._preflight.praise import praise_in

State = Literal["ALLOW", "NOTICE", "HOLD", "ERROR", "UNAVAILABLE"]

_EXIT_CODES: dict[State, int] = {
    "ALLOW": 0,  # Nothing was found.
    "NOTICE": 0,  # A rule matched, but a rule can be wrong, so the turn may still be said.
    "HOLD": 1,  # The turn breaks its context.
    "ERROR": 2,  # The caller's text, context or choice of corrections is at fault.
    "UNAVAILABLE": 3,  # The rules could not be loaded, or cannot check this text.
}


@attrs.frozen
class Preflight:
    """The verdict on one turn.

    `findings` and `corrections` have the shape that the command prints.
    """

    state: State
    findings: tuple[dict[str, Any], ...] = ()
    feedback: str | None = None
    hash: str | None = None
    corrections: tuple[dict[str, Any], ...] = ()
    text: str | None = None
    """The corrected text, if corrections were applied. The verdict is then on that text."""

    def __bool__(self) -> bool:
        """Whether the turn may be said."""
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        return _EXIT_CODES[self.state]


def verdict_on(
    text: str,
    context: Mapping[str, Any] | None,
    pipeline: Callable[[], Pipeline],
    *,
    snippets: bool,
    preview: bool,
    apply: Iterable[str],
) -> Preflight:
    """`pipeline` is called in here, so that a failure to load the rules becomes a state too."""
    corrected_text = None
    try:
        turn_context = Context.from_json({} if context is None else context)
        corrected_text = _corrected(text, turn_context, apply)
        if corrected_text is not None:
            text = corrected_text
        _require_checkable(text)
    except MomError as error:
        return Preflight("ERROR", feedback=str(error))

    try:
        rules = pipeline().rules
        violations = _violations_in(text, rules)
    except MomError as error:
        return Preflight(
            "UNAVAILABLE", feedback=str(error), hash=hash_of(text), text=corrected_text
        )

    holds = [
        TurnFinding.from_breach(breach, text, snippets=snippets)
        for breach in breaches_of(text, turn_context, rules.language)
    ]
    notices = list(_notices(text, violations, turn_context, rules, snippets=snippets))
    findings = [*holds, *notices]
    corrections = corrections_for(text, turn_context)
    return Preflight(
        state=_state_for(holds, notices),
        findings=tuple(finding.as_json() for finding in findings),
        feedback=feedback_on(findings),
        hash=hash_of(text),
        corrections=tuple(correction.as_json(preview=preview) for correction in corrections),
        text=corrected_text,
    )


def _corrected(text: object, context: Context, apply: Iterable[str]) -> str | None:
    """The text with the chosen corrections made, or None if there is nothing to correct."""
    if not isinstance(text, str):
        return None
    ids = listed(apply)
    return apply_corrections(text, context, ids) if ids else None


def _require_checkable(text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise MomError("there is no text to check")
    if len(text) > QUESTION_CHARACTERS:
        raise too_long("the text")


def _violations_in(text: str, rules: RuleSet) -> Sequence[LintViolation]:
    if reason := unsupported(text, rules.language.codes):
        raise MomError(reason)
    # A new pipeline has no stored keeps, and `certain` leaves out the judge, which is online.
    [result] = Pipeline(rules).lint_questions([text], certain=True)
    return result.violations


def _notices(
    text: str,
    violations: Iterable[LintViolation],
    context: Context,
    rules: RuleSet,
    *,
    snippets: bool,
) -> Iterator[TurnFinding]:
    stock_suggestions = {
        rule.name: rule.suggestion for pack in rules.choice.packs for rule in pack.rules
    }
    for violation in violations:
        # A violation's own suggestion may quote the text, which only snippets are allowed to do.
        suggestion = violation.suggestion if snippets else stock_suggestions.get(violation.rule)
        fitted = fit_suggestion(suggestion, context, rules.language)
        yield TurnFinding.from_violation(violation, text, fitted, snippets=snippets)
    for span in praise_in(text):
        yield TurnFinding.from_praise(span, text, snippets=snippets)


def _state_for(holds: Sequence[TurnFinding], notices: Sequence[TurnFinding]) -> State:
    if holds:
        return "HOLD"
    if notices:
        return "NOTICE"
    return "ALLOW"
