"""What a check finds. The pipeline knows no other shape until it makes the report."""

from typing import Literal

import attrs

from mom_core._model.blocks import Block, Location
from mom_core._model.results import LintViolation
from mom_core._model.script import Question
from mom_core._model.severity import Severity
from mom_core._model.text import Range, Span


@attrs.frozen
class Finding:
    """Something in a block or a question, or with no `at`, something that the whole file lacks.

    `span` indexes the text of `at`. What a check leaves empty is filled in from its own fields.
    """

    at: Block | Question | None = None
    span: Span | None = None
    explanation: str = attrs.field(default="", kw_only=True)
    suggestion: str | None = attrs.field(default=None, kw_only=True)
    severity: Severity | Literal[""] = attrs.field(default="", kw_only=True)
    rule: str = attrs.field(default="", kw_only=True)
    category: str = attrs.field(default="", kw_only=True)
    reason: str | None = attrs.field(default=None, kw_only=True)
    """Why an override or a keep changed its severity."""

    @property
    def text(self) -> str:
        return str(self.at.text) if self.at else ""

    @property
    def location(self) -> Location | None:
        return self.at.location if self.at else None

    @property
    def range(self) -> Range | None:
        return self.at.range(self.span or (0, len(self.at.text))) if self.at else None

    def as_violation(self) -> LintViolation:
        """The same in the shape of a rule's match. With no span, it covers all of its text."""
        return LintViolation(
            self.rule,
            self.explanation,
            self.category,
            self.span or (0, len(self.text)),
            self.severity or "warning",
            self.suggestion,
            self.reason,
            self.range,
        )


@attrs.frozen
class Unchecked:
    """What a check that fails open did not do: for one question or, with none, in the whole run."""

    message: str
    question: Question | None = None
