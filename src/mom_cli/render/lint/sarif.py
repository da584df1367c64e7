"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
import re
from collections import Counter
from importlib.metadata import version
from urllib.parse import quote

from mom_cli.console.terminal import say
from mom_cli.render.lint.annotations import message, relative
from mom_cli.render.lint.entries import Entry, flagged
from mom_core import LintViolation, Report

_MOST_FOR_GITHUB = 25_000


def render(report: Report, *, quiet: bool, summary: str) -> str:
    rules: dict[str, LintViolation] = {}
    results, seen = [], Counter[str]()
    for entry in flagged(report, advice=False):
        uri = quote(relative(entry.path), errors="surrogateescape")
        wording = json.dumps(" ".join(entry.result.question.casefold().split()))
        digests: dict[str, str] = {}
        for violation in entry.result.violations:
            rules.setdefault(violation.rule, violation)
            # No line number goes into a fingerprint, so it survives edits elsewhere in the file.
            if violation.rule not in digests:
                identity = f"[{json.dumps(uri)}, {json.dumps(violation.rule)}, {wording}]"
                digests[violation.rule] = hashlib.sha256(identity.encode()).hexdigest()[:32]
            seen[digest := digests[violation.rule]] += 1
            results.append(_result(uri, entry, violation, f"{digest}:{seen[digest]}"))
    if len(results) > _MOST_FOR_GITHUB:
        say(
            f"notice: GitHub rejects more than {_MOST_FOR_GITHUB:,} results, and this has {len(results):,}"
        )
    notes = [
        {"level": level, "message": _message_without_links(str(each))}
        for level, messages in (("error", report.problems), ("note", report.notices))
        for each in messages
    ]
    run = {
        "tool": {
            "driver": {
                "name": "mom",
                "version": version("mom-cli"),
                "rules": [*map(_rule, rules.values())],
            }
        },
        "invocations": [
            {"executionSuccessful": not report.problems, "toolExecutionNotifications": notes}
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _message_without_links(text: str) -> dict[str, str]:
    """In a result's message, brackets make a link."""
    return _message(re.sub(r"[\[\]\\]", r"\\\g<0>", text))


def _message(text: str) -> dict[str, str]:
    """In any message string, braces make a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _rule(example: LintViolation) -> dict[str, object]:
    return {
        "id": example.rule,
        "shortDescription": _message(example.explanation),
        "fullDescription": _message(example.explanation),
        "help": _message(example.explanation),
        "properties": {"tags": [example.category]},
    }


def _region(entry: Entry, violation: LintViolation) -> dict[str, int]:
    if violation.range:
        start, end = violation.range.start, violation.range.end
        return {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        }
    # GitHub shows nothing without a line, so a Word paragraph or a cell is named in the message.
    place = entry.location
    return {"startLine": (place and place.line) or 1, "startColumn": (place and place.column) or 1}


def _result(
    uri: str, entry: Entry, violation: LintViolation, fingerprint: str
) -> dict[str, object]:
    region = _region(entry, violation)
    return {
        "ruleId": violation.rule,
        "level": violation.severity,
        "message": _message_without_links(message(entry, violation)),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {
            "momQuestion/v1": fingerprint,
            "primaryLocationLineHash": fingerprint,
        },
    }
