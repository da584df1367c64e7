"""What linting one question gives."""

from dataclasses import dataclass, field

from mom_core._model.severity import Severity
from mom_core._model.text import Range


@dataclass(frozen=True, slots=True)
class LintViolation:
    """One match of one rule. `span` indexes the question as it was passed in."""

    rule: str
    explanation: str
    category: str
    span: tuple[int, int]
    severity: Severity = "error"
    suggestion: str | None = None
    reason: str | None = None
    range: Range | None = field(default=None, compare=False, repr=False)
    """Where the matched words are, if the question came from a file with lines."""


@dataclass(frozen=True, slots=True)
class LintResult:
    """The verdict on one question. `kept` holds the matches that were accepted with a reason."""

    question: str
    violations: tuple[LintViolation, ...]
    kept: tuple[LintViolation, ...] = ()
    notices: tuple[str, ...] = ()
    rewrite: str | None = None

    @property
    def is_clean(self) -> bool:
        return not self.violations
