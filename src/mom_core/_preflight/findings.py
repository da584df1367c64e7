"""What is wrong with a turn, as JSON for a program and as feedback for a model.

The text and the context may be private, so nothing here quotes them unless `snippets` is on.
"""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from mom_core._model.results import LintViolation
from mom_core._model.severity import Severity
from mom_core._model.text import Span
from mom_core._preflight import praise
from mom_core._preflight.breaches import Breach

_FEEDBACK_OPENING = (
    "Write this turn again. Ask about something specific that the person did. Fix these:"
)
_MOST_FINDINGS_IN_FEEDBACK = 20


@attrs.frozen(kw_only=True)
class TurnFinding:
    rule: str
    severity: Severity | Literal["hold"]
    span: Span | None
    explanation: str
    suggestion: str | None = None
    snippet: str | None = None
    """The words at `span`."""
    entry: str | None = None
    """Which part of the context was broken, such as `forbidden[0]`."""
    value: str | None = None
    """What that part holds."""

    @classmethod
    def from_breach(cls, breach: Breach, text: str, *, snippets: bool) -> "TurnFinding":
        return cls(
            rule=breach.rule,
            severity="hold",
            span=breach.span,
            explanation=breach.explanation,
            snippet=_words_at(breach.span, text) if snippets else None,
            entry=breach.entry,
            value=breach.value if snippets else None,
        )

    @classmethod
    def from_violation(
        cls, violation: LintViolation, text: str, suggestion: str | None, *, snippets: bool
    ) -> "TurnFinding":
        return cls(
            rule=violation.rule,
            severity=violation.severity,
            span=violation.span,
            explanation=violation.explanation,
            suggestion=suggestion,
            snippet=_words_at(violation.span, text) if snippets else None,
        )

    @classmethod
    def from_praise(cls, span: Span, text: str, *, snippets: bool) -> "TurnFinding":
        return cls(
            rule=praise.RULE,
            severity="warning",
            span=span,
            explanation=praise.EXPLANATION,
            snippet=_words_at(span, text) if snippets else None,
        )

    def as_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "rule": self.rule,
            "severity": self.severity,
            "span": self.span,
            "explanation": self.explanation,
            "suggestion": self.suggestion,
        }
        if self.snippet is not None:
            shown["snippet"] = self.snippet
        if self.entry:
            shown["context"] = self.entry
        if self.value:
            shown["value"] = self.value
        return shown

    def as_feedback(self) -> str:
        where = []
        if self.span:
            start, end = self.span
            where.append(f"characters {start} to {end}")
        if self.entry:
            where.append(self.entry)
        if self.snippet is not None:
            where.append(repr(self.snippet))
        elif self.value:
            where.append(repr(self.value))
        line = f"- {self.rule} ({', '.join(where)}): {self.explanation}"
        if self.suggestion:
            line += f" For example: {self.suggestion}"
        return line


def feedback_on(findings: Sequence[TurnFinding]) -> str | None:
    """A message that asks the model to write the turn again, or None if nothing is wrong."""
    if not findings:
        return None
    lines = [finding.as_feedback() for finding in findings[:_MOST_FINDINGS_IN_FEEDBACK]]
    return "\n".join([_FEEDBACK_OPENING, *lines])


def _words_at(span: Span | None, text: str) -> str | None:
    if span is None:
        return None
    start, end = span
    return text[start:end]
