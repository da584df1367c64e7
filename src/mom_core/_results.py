"""What linting one question gives."""

from dataclasses import dataclass
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class LintViolation:
    """One match of one rule. `span` indexes the question as it was passed in."""

    rule: str
    explanation: str
    category: str
    span: tuple[int, int]
    severity: str = "error"
    suggestion: str | None = None
    reason: str | None = None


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

    @classmethod
    def _of(cls, question: str, found: list[LintViolation], notices: tuple[str, ...] = ()) -> "LintResult":
        """Sort the findings, and set the kept ones apart."""
        if len(found) == 1 and found[0].severity != "kept":
            return cls(question, (found[0],), (), notices)
        found = sorted(found, key=attrgetter("span", "rule"))
        violations = tuple([each for each in found if each.severity != "kept"])
        return cls(question, violations, tuple([each for each in found if each.severity == "kept"]), notices)
