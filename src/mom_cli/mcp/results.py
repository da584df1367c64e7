"""What the tools return.

The models have no docstrings, because those would be sent to the assistant in each schema.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, Field, field_validator

from mom_core import LintResult

_Item = TypeVar("_Item")

# These keep one result from filling the assistant's context.
PAGE_SIZE = 50
MOST_NOTICES = 20
_LONGEST_TEXT = 1000

Offset = Annotated[
    int, Field(ge=0, description="Where to start: the next_offset of the result before.")
]


def as_text(value: Any) -> Any:
    """A file's name may hold bytes that are no UTF-8. They are spelt out for JSON."""
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    return list(map(as_text, value)) if isinstance(value, list) else value


class Result(BaseModel):
    _spell_out = field_validator("*", mode="before")(as_text)


class Violation(Result):
    rule: str
    category: str
    severity: str
    span: tuple[int, int]
    explanation: str
    suggestion: str | None
    reason: str | None


class Verdict(Result):
    text: str
    place: str | None
    violations: list[Violation]
    covered_by: str | None = Field(None, description="The place of a question that covers it.")

    @classmethod
    def of(cls, result: LintResult, place: str | None = None) -> "Verdict":
        violations = [
            Violation.model_validate(violation, from_attributes=True)
            for violation in result.violations[:PAGE_SIZE]
        ]
        covered_by = result.covered_by.location.label if result.covered_by else None
        text = shortened(result.question)
        return cls(text=text, place=place, violations=violations, covered_by=covered_by)


class Paged(Result):
    summary: str
    next_offset: int | None
    notices: list[str]


class Linted(Paged):
    questions: list[Verdict]
    advice: list[str]


class Quote(Result):
    path: str
    place: str
    kind: str
    text: str
    id: str
    by: str
    is_note: bool


class Reviewed(Paged):
    findings: list[str]
    advice: list[str]
    quotes: list[Quote]


class CallOfStudy(Result):
    path: str
    part: int | None
    person: str


class Topic(Result):
    name: str
    quotes: int
    best_ids: list[str]


class ReadStudy(Paged):
    takeaway: str
    findings: list[str]
    themes: list[Topic]
    assumptions: list[Topic]
    calls: list[CallOfStudy]


class NumberedSentence(Result):
    n: int
    id: str
    role: str
    text: str
    kind: str | None
    by: str | None


class ReadCall(Paged):
    sentences: list[NumberedSentence]


class FoundSentence(Result):
    id: str
    path: str
    person: str
    text: str
    question: str | None
    kind: str | None
    is_note: bool


class Searched(Paged):
    sentences: list[FoundSentence]


class Suggested(Result):
    summary: str
    sentences: list[str]


class Gate(Result):
    state: str
    feedback: str | None
    findings: list[dict[str, Any]]


class Explained(Result):
    name: str
    category: str
    severity: str
    explanation: str
    suggestion: str | None
    bad: list[str]
    good: list[str]


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


class Page(NamedTuple, Generic[_Item]):
    items: list[_Item]
    next_offset: int | None
    note: str
    """A sentence to add to the summary, on how to get the next page. It is empty on the last."""


def page_of(items: Sequence[_Item], offset: int) -> Page[_Item]:
    end = offset + PAGE_SIZE
    shown = list(items[offset:end])
    if end >= len(items):
        return Page(shown, next_offset=None, note="")
    note = (
        f" Items {offset + 1} to {end} of {len(items)} are shown; "
        f"call again with offset {end} for more."
    )
    return Page(shown, next_offset=end, note=note)
