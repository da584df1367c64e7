"""The pieces that every JSON output is made of."""

import dataclasses
import json

from mom_core import Finding, LintViolation, Location


def document(**fields: object) -> str:
    return json.dumps({"version": 1, **fields}, indent=2) + "\n"


def location(place: Location) -> dict[str, object]:
    known = {
        key: value for key, value in (("time", place.time), ("heading", place.heading)) if value
    }
    return {"line": place.line, "column": place.column, "label": place.label, **known}


def violation(found: LintViolation) -> dict[str, object]:
    keys = ("rule", "category", "severity", "explanation", "suggestion", "reason", "span")
    return {key: getattr(found, key) for key in keys} | {
        "range": found.range and dataclasses.asdict(found.range)
    }


def finding(found: Finding) -> dict[str, object]:
    keys = ("rule", "category", "severity", "explanation", "suggestion", "reason")
    return {key: getattr(found, key) for key in keys} | {
        "location": found.location and location(found.location),
        "range": found.range and dataclasses.asdict(found.range),
    }
