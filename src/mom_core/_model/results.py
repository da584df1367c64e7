"""What linting one question gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from mom_core._model.rewording import reworded
from mom_core._model.script import Question
from mom_core._model.severity import Severity
from mom_core._model.text import Range


class _Suggesting(Protocol):
    """A violation, or the finding that it is made from."""

    @property
    def suggestion(self) -> str | None: ...
    @property
    def severity(self) -> str: ...
    @property
    def span(self) -> tuple[int, int] | None: ...


_Fault = TypeVar("_Fault", bound=_Suggesting)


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
    covered_by: Question | None = field(default=None, repr=False)
    """In a guide, what makes this question needless: another, or the suggestion for another."""

    @property
    def is_clean(self) -> bool:
        return not self.violations

    @property
    def suggestion(self) -> str | None:
        """What to ask instead, according to the most specific violation."""
        best = most_specific(self.violations)
        return best.suggestion if best else None

    @property
    def reworded(self) -> str | None:
        """The whole question without its faulty sentences, and with the suggestion in their place.

        If another question covers it, only its other sentences are left, so it may be empty.
        """
        if self.covered_by:
            faults = [violation.span for violation in self.violations if not violation.reason]
            return reworded(self.question, faults, "")
        faults = [violation.span for violation in self.violations if violation.suggestion]
        return self.suggestion and reworded(self.question, faults, self.suggestion)


def most_specific(faults: Iterable[_Fault]) -> _Fault | None:
    """Among those with a suggestion, an error wins over a warning, and then the longest match."""

    def specificity(fault: _Fault) -> tuple[bool, int]:
        start, end = fault.span or (0, 0)
        return fault.severity == "error", end - start

    return max((fault for fault in faults if fault.suggestion), key=specificity, default=None)
