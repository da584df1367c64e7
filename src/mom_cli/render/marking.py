"""What the reporters for people share: a question cut at its matches, its place, and advice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mom_core import LintResult, LintViolation, Location, Question

SEVERITIES = ("error", "warning", "advice")
"""The severities that a report shows, worst first."""

_CONTEXT_CHARACTERS = 160
"""How much is shown on each side of a match in a long text."""
_SHORTEST_CUT = 60
"""Leaving out no more characters than this would not be worth the ellipsis."""

_Span = tuple[int, int]


class Piece(NamedTuple):
    text: str
    is_matched: bool


class Advice(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def pieces(text: str, spans: Iterable[_Span], *, shorten: bool = True) -> list[Piece]:
    """The text, cut at the edges of its matches. `shorten` leaves out what is far from any."""
    found: list[Piece] = []
    position = 0
    for start, end in _merged(spans):
        before = text[position:start]
        if shorten:
            before = _shortened(before, keep_start=bool(found), keep_end=True)
        found.append(Piece(before, False))
        found.append(Piece(text[start:end], True))
        position = end
    rest = text[position:]
    if shorten and found:
        rest = _shortened(rest, keep_start=True, keep_end=False)
    found.append(Piece(rest, False))
    return [piece for piece in found if piece.text]


def _merged(spans: Iterable[_Span]) -> list[_Span]:
    """The spans in order, with those that touch or overlap made into one."""
    merged: list[_Span] = []
    for start, end in sorted(spans):
        if merged:
            last_start, last_end = merged[-1]
            if start <= last_end:
                merged[-1] = (last_start, max(last_end, end))
                continue
        merged.append((start, end))
    return merged


def _shortened(text: str, *, keep_start: bool, keep_end: bool) -> str:
    """A long text as an ellipsis, with whole words from its start, its end, or both."""
    kept_ends = 2 if keep_start and keep_end else 1
    if len(text) <= kept_ends * _CONTEXT_CHARACTERS + _SHORTEST_CUT:
        return text
    parts = []
    if keep_start:
        parts.append(text[:_CONTEXT_CHARACTERS].rsplit(" ", 1)[0])
    parts.append("…")
    if keep_end:
        parts.append(text[-_CONTEXT_CHARACTERS:].split(" ", 1)[-1])
    return " ".join(parts)


def whereabouts(place: Location | None, speaker: str | None = None) -> str:
    """What helps to find a place, beyond its label. With a line number, no heading is needed."""
    if place is None:
        return ""
    heading = place.heading if place.line is None else None
    return " · ".join(part for part in (heading, place.time, speaker) if part)


def severity(result: LintResult) -> str:
    """The worst severity among the violations."""
    severities = [violation.severity for violation in result.violations]
    return min(severities, key=SEVERITIES.index, default="warning")


def explained(violation: LintViolation) -> str:
    if violation.reason:
        return f"{violation.explanation} ({violation.reason})"
    return violation.explanation


def by_rule(violations: Sequence[LintViolation]) -> list[LintViolation]:
    """One violation for each rule, errors first."""
    first_of_rule: dict[str, LintViolation] = {}
    for violation in sorted(violations, key=_is_not_error):
        first_of_rule.setdefault(violation.rule, violation)
    return list(first_of_rule.values())


def rule_names(violations: Iterable[LintViolation]) -> str:
    """Each rule once, with spaces between them, as a keep lists them."""
    names = dict.fromkeys(violation.rule for violation in violations)
    return " ".join(names)


def advice(result: LintResult) -> Advice | None:
    """What to do about a flagged question."""
    if result.covered_by:
        return Advice("Cut it", f"“{result.covered_by.text}”{_where(result.covered_by)} covers it.")
    return Advice("Try", result.suggestion) if result.suggestion else None


def _where(question: Question) -> str:
    """Nobody can find a paragraph by its number, so only a line is named."""
    return f" at line {question.location.label}" if question.location.line else ""


def _is_not_error(violation: LintViolation) -> bool:
    return violation.severity != "error"
