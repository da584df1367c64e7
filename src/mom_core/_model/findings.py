"""What a check finds. The pipeline knows no other shape until it makes the report."""

import attrs

from mom_core._model.blocks import Block, Location
from mom_core._model.script import Question
from mom_core._model.text import Range, Span


@attrs.frozen
class Finding:
    """Something in a block or a question, or with no `at`, something that the whole file lacks.

    `span` indexes the text of `at`. What a check leaves empty is filled in from the check's own fields.
    """

    at: Block | Question | None = None
    span: Span | None = None
    explanation: str = attrs.field(default="", kw_only=True)
    suggestion: str | None = attrs.field(default=None, kw_only=True)
    severity: str = attrs.field(default="", kw_only=True)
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


@attrs.frozen
class Unchecked:
    """A check that fails open says what it did not do: to one question, or with none, in the whole run."""

    message: str
    question: Question | None = None
