"""What the reporters for people share: a question cut at its matched words, its place, and the advice on it."""

import re
from collections.abc import Iterable, Sequence

from mom_core import LintResult, LintViolation, Location

SEVERITIES = ("error", "warning", "advice")
_CONTEXT = 160


def pieces(
    text: str, spans: Iterable[tuple[int, int]], *, shorten: bool = True
) -> list[tuple[str, bool]]:
    """The text as (piece, matched) pairs. Long stretches between matches lose their middle."""
    found: list[tuple[str, bool]] = []
    done = 0
    for start, end in sorted(spans):
        if found and start <= done:
            found[-1] = found[-1][0] + text[done:end], True
        else:
            found += [(text[done:start], False), (text[start:end], True)]
        done = max(done, end)
    found.append((text[done:], False))
    if shorten:
        last = len(found) - 1
        found = [
            (piece if hit else _cut(piece, at > 0, at < last), hit)
            for at, (piece, hit) in enumerate(found)
        ]
    return [pair for pair in found if pair[0]]


def _cut(piece: str, keep_start: bool, keep_end: bool) -> str:
    if len(piece) <= _CONTEXT * (keep_start + keep_end) + 60 or not (keep_start or keep_end):
        return piece
    start = piece[:_CONTEXT].rsplit(" ", 1)[0] + " " if keep_start else ""
    return start + "…" + (" " + piece[-_CONTEXT:].split(" ", 1)[-1] if keep_end else "")


def whereabouts(place: Location | None, speaker: str | None = None) -> str:
    """What helps to find a place, beyond its label."""
    if place is None:
        return ""
    heading = place.heading if place.line is None else None
    return " · ".join(part for part in (heading, place.time, speaker) if part)


def severity(result: LintResult) -> str:
    return min(
        (each.severity for each in result.violations), key=SEVERITIES.index, default="warning"
    )


def explained(violation: LintViolation) -> str:
    return violation.explanation + (f" ({violation.reason})" if violation.reason else "")


def by_rule(violations: Sequence[LintViolation]) -> list[LintViolation]:
    """One violation for each rule, errors first."""
    ordered = sorted(violations, key=lambda each: each.severity != "error")
    return list(
        {
            each.rule: next(same for same in ordered if same.rule == each.rule) for each in ordered
        }.values()
    )


def suggestion(violations: Sequence[LintViolation]) -> str | None:
    """The advice of the most specific finding: an error before a warning, then the longest match.

    A softened finding gives none: a request to record needs no rewording.
    """
    best = _most_specific(violations)
    return best.suggestion if best else None


def rewording(question: str, violations: Sequence[LintViolation]) -> tuple[int, int, str] | None:
    """The suggestion, and the span of the one sentence that it is to replace."""
    if not ((best := _most_specific(violations)) and best.suggestion):
        return None
    gaps = list(re.finditer(r"(?<=[.?!])(?<!e\.g\.)(?<!i\.e\.) +", question))
    start = max((gap.end() for gap in gaps if gap.end() <= best.span[0]), default=0)
    return (
        start,
        min((gap.start() for gap in gaps if gap.start() >= best.span[1]), default=len(question)),
        best.suggestion,
    )


def _most_specific(violations: Sequence[LintViolation]) -> LintViolation | None:
    offering = [
        each
        for each in violations
        if each.suggestion and not (each.reason and each.severity == "warning")
    ]
    return min(
        offering,
        key=lambda each: (each.severity != "error", each.span[0] - each.span[1]),
        default=None,
    )
