"""Turns the breaches and the rule findings into a state, feedback and corrections."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs

from mom_core._base.arguments import listed
from mom_core._base.errors import MomError
from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.rule_set import RuleSet
from mom_core._model.foreign import unsupported
from mom_core._model.results import LintViolation
from mom_core._preflight.context import PLACEHOLDER, Context

_EXIT_CODES = {"ALLOW": 0, "NOTICE": 0, "HOLD": 1, "ERROR": 2, "UNAVAILABLE": 3}


@attrs.frozen
class Preflight:
    """The verdict on one turn. `findings` and `corrections` have the shape that the command prints."""

    state: str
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
    corrected = None
    try:
        typed = Context.of({} if context is None else context)
        if isinstance(text, str) and (chosen := listed(apply)):
            text = corrected = _applied(text, typed, chosen)
        if not isinstance(text, str) or not text.strip():
            raise MomError("there is no text to check")
        if len(text) > QUESTION_CHARACTERS:
            raise too_long("the text")
    except MomError as error:
        return Preflight("ERROR", feedback=str(error))
    try:
        rules = pipeline().rules
        if why := unsupported(text, rules.language.codes):
            raise MomError(why)
        violations = Pipeline(rules).lint_questions([text], certain=True)[0].violations
    except MomError as error:
        return Preflight("UNAVAILABLE", feedback=str(error), hash=_hash(text), text=corrected)
    held = _breaches(text, typed, rules, snippets=snippets)
    state = "HOLD" if held else "NOTICE" if violations else "ALLOW"
    findings = [*held, *_flagged(text, violations, typed, rules, snippets=snippets)]
    corrections = [
        {"id": name, "span": span} | ({"replacement": value} if preview else {})
        for name, (span, value) in _corrections(text, typed).items()
    ]
    return Preflight(
        state, tuple(findings), _feedback(findings), _hash(text), tuple(corrections), corrected
    )


def _breaches(
    text: str, context: Context, rules: RuleSet, *, snippets: bool
) -> list[dict[str, Any]]:
    return [
        _finding(text, each.rule, "hold", each.span, each.explanation, None, snippets=snippets)
        | ({"context": each.entry} if each.entry else {})
        | ({"value": each.value} if snippets and each.value else {})
        for each in context.breaches(text, rules.language)
    ]


def _flagged(
    text: str,
    violations: Iterable[LintViolation],
    context: Context,
    rules: RuleSet,
    *,
    snippets: bool,
) -> Iterator[dict[str, Any]]:
    stock = {rule.name: rule.suggestion for pack in rules.choice.packs for rule in pack.rules}
    for each in violations:
        # A tailored suggestion quotes the text.
        suggestion = context.fitted(
            each.suggestion if snippets else stock.get(each.rule), rules.language
        )
        yield _finding(
            text,
            each.rule,
            each.severity,
            each.span,
            each.explanation,
            suggestion,
            snippets=snippets,
        )


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _finding(
    text: str,
    rule: str,
    severity: str,
    span: tuple[int, int] | None,
    explanation: str,
    suggestion: str | None,
    *,
    snippets: bool,
) -> dict[str, Any]:
    finding = {
        "rule": rule,
        "severity": severity,
        "span": span,
        "explanation": explanation,
        "suggestion": suggestion,
    }
    return finding | ({"snippet": text[slice(*span)]} if snippets and span else {})


def _feedback(findings: list[dict[str, Any]]) -> str | None:
    lines = []
    for each in findings[:20]:
        where = [f"characters {each['span'][0]} to {each['span'][1]}"] if each["span"] else []
        where += [each["context"]] if "context" in each else []
        where += [repr(each[key]) for key in ("snippet", "value") if key in each][:1]
        advice = f" For example: {each['suggestion']}" if each["suggestion"] else ""
        lines.append(f"- {each['rule']} ({', '.join(where)}): {each['explanation']}{advice}")
    return (
        "\n".join(
            [
                "Write this turn again. Ask about something specific that the person did. Fix these:",
                *lines,
            ]
        )
        if lines
        else None
    )


def _corrections(text: str, context: Context) -> dict[str, tuple[tuple[int, int], str]]:
    """An id starts with the text's hash, so it fits no other text."""
    prefix = _hash(text)[:16]
    return {
        f"{prefix}-fill-{number}": (found.span(), value)
        for number, found in enumerate(PLACEHOLDER.finditer(text), 1)
        if (value := context.value_for(found))
    }


def _applied(text: str, context: Context, chosen: Iterable[str]) -> str:
    offered = _corrections(text, context)
    if set(chosen) - offered.keys():
        raise MomError(
            "that correction was not offered for this text; an id fits only the text with the same hash"
        )
    for (start, end), value in sorted((offered[name] for name in set(chosen)), reverse=True):
        text = text[:start] + value + text[end:]
    return text
