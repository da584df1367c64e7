"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
import re
from collections import Counter
from importlib.metadata import version
from urllib.parse import quote

from mom_cli.reporters.annotations import message, relative
from mom_core import LintViolation, Question, Report


def render(report: Report, *, quiet: bool = False) -> str:
    rules: dict[str, LintViolation] = {}
    results, seen = [], Counter[str]()
    for file in report.files:
        uri = quote(relative(file.path), errors="surrogateescape")
        for question, result in file:
            for violation in result.violations:
                rules.setdefault(violation.rule, violation)
                # No line number goes into a fingerprint, so it survives edits elsewhere in the file.
                identity = json.dumps([uri, violation.rule, " ".join(question.text.casefold().split())])
                seen[identity] += 1
                digest = hashlib.sha256(identity.encode()).hexdigest()[:32]
                results.append(_result(uri, question, violation, f"{digest}:{seen[identity]}"))
    notes = [
        {"level": level, "message": _text(str(each))}
        for level, messages in (("error", report.problems), ("note", report.notices))
        for each in messages
    ]
    run = {
        "tool": {"driver": {"name": "mom", "version": version("mom-cli"), "rules": [*map(_rule, rules.values())]}},
        "invocations": [{"executionSuccessful": not report.problems, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _text(text: str) -> dict[str, str]:
    """In a message, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _rule(example: LintViolation) -> dict[str, object]:
    return {
        "id": example.rule,
        "shortDescription": {"text": example.explanation},
        "fullDescription": {"text": example.explanation},
        "help": {"text": f"Try: {example.suggestion}" if example.suggestion else example.explanation},
        "properties": {"tags": [example.category]},
    }


def _result(uri: str, question: Question, violation: LintViolation, fingerprint: str) -> dict[str, object]:
    place = question.location
    # GitHub shows nothing without a line, so a Word paragraph or a cell is named in the message.
    region = {"startLine": place.line or 1, "startColumn": place.column or 1}
    return {
        "ruleId": violation.rule,
        "level": violation.severity,
        "message": _text(message(question, violation)),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"momQuestion/v1": fingerprint},
    }
