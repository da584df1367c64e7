"""What the tools return."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from mom_core import LintResult

_T = TypeVar("_T")
_PAGE, _LONGEST_TEXT = 50, 1000


class Violation(BaseModel):
    rule: str
    category: str
    severity: str
    span: tuple[int, int]
    explanation: str
    suggestion: str | None
    reason: str | None


class Verdict(BaseModel):
    text: str
    place: str | None
    violations: list[Violation]

    @classmethod
    def of(cls, result: LintResult, place: str | None = None) -> "Verdict":
        violations = [
            Violation.model_validate(each, from_attributes=True)
            for each in result.violations[:_PAGE]
        ]
        return cls(text=shortened(result.question), place=place, violations=violations)


class Paged(BaseModel):
    summary: str
    next_offset: int | None
    notices: list[str]


class Linted(Paged):
    questions: list[Verdict]
    advice: list[str]


class Quote(BaseModel):
    path: str
    place: str
    kind: str
    text: str


class Reviewed(Paged):
    findings: list[str]
    advice: list[str]
    quotes: list[Quote]


class Gate(BaseModel):
    state: str
    feedback: str | None
    findings: list[dict[str, Any]]


class Explained(BaseModel):
    name: str
    category: str
    severity: str
    explanation: str
    suggestion: str | None
    bad: list[str]
    good: list[str]


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def page(items: Sequence[_T], offset: int) -> tuple[Sequence[_T], int | None, str]:
    """The items, where the next page starts, and a sentence that says so."""
    end = min(offset + _PAGE, len(items))
    more = end if end < len(items) else None
    told = f" Items {offset + 1} to {end} of {len(items)} are shown; call again with offset {end} for more."
    return items[offset:end], more, told if more else ""
