"""The pieces that every JSON output is made of."""

import dataclasses
import json

from mom_core import Finding, LintViolation, Location, Range

_FORMAT_VERSION = 1


def document(**fields: object) -> str:
    return json.dumps({"version": _FORMAT_VERSION, **fields}, indent=2) + "\n"


def location(place: Location) -> dict[str, object]:
    fields: dict[str, object] = {"line": place.line, "column": place.column, "label": place.label}
    if place.time:
        fields["time"] = place.time
    if place.heading:
        fields["heading"] = place.heading
    return fields


def violation(found: LintViolation) -> dict[str, object]:
    fields = _shared_fields(found)
    fields["span"] = found.span
    fields["range"] = _range(found.range)
    return fields


def finding(found: Finding) -> dict[str, object]:
    fields = _shared_fields(found)
    fields["location"] = location(found.location) if found.location else None
    fields["range"] = _range(found.range)
    return fields


def _shared_fields(found: LintViolation | Finding) -> dict[str, object]:
    return {
        "rule": found.rule,
        "category": found.category,
        "severity": found.severity,
        "explanation": found.explanation,
        "suggestion": found.suggestion,
        "reason": found.reason,
    }


def _range(text_range: Range | None) -> dict[str, object] | None:
    return dataclasses.asdict(text_range) if text_range else None
