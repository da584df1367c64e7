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
from mom_core import LintViolation, Message, Report

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_RESULTS_FOR_GITHUB = 25_000
_DIGEST_LENGTH = 32

_Json = dict[str, object]


def render(report: Report, *, quiet: bool, summary: str) -> str:
    entries = flagged(report, advice=False)
    results = _results(entries)
    if len(results) > _MOST_RESULTS_FOR_GITHUB:
        say(
            f"notice: GitHub rejects more than {_MOST_RESULTS_FOR_GITHUB:,} results, "
            f"and this has {len(results):,}"
        )
    driver = {"name": "mom", "version": version("mom-cli"), "rules": _rules(entries)}
    run = {
        "tool": {"driver": driver},
        "invocations": [_invocation(report)],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _invocation(report: Report) -> _Json:
    notifications = [_notification("error", problem) for problem in report.problems]
    notifications += [_notification("note", notice) for notice in report.notices]
    return {"executionSuccessful": not report.problems, "toolExecutionNotifications": notifications}


def _notification(level: str, told: Message) -> _Json:
    return {"level": level, "message": _message_without_links(str(told))}


def _rules(entries: list[Entry]) -> list[_Json]:
    """Each rule that was broken, described from its first violation."""
    first_of_rule: dict[str, LintViolation] = {}
    for entry in entries:
        for violation in entry.result.violations:
            first_of_rule.setdefault(violation.rule, violation)
    return [_rule(violation) for violation in first_of_rule.values()]


def _rule(example: LintViolation) -> _Json:
    return {
        "id": example.rule,
        "shortDescription": _message(example.explanation),
        "fullDescription": _message(example.explanation),
        "help": _message(example.explanation),
        "properties": {"tags": [example.category]},
    }


def _results(entries: list[Entry]) -> list[_Json]:
    results = []
    times_seen: Counter[str] = Counter()
    for entry in entries:
        uri = quote(relative(entry.path), errors="surrogateescape")
        digest_of_rule = _digests(uri, entry)
        for violation in entry.result.violations:
            digest = digest_of_rule[violation.rule]
            times_seen[digest] += 1
            fingerprint = f"{digest}:{times_seen[digest]}"
            results.append(_result(uri, entry, violation, fingerprint))
    return results


def _digests(uri: str, entry: Entry) -> dict[str, str]:
    """For each rule that a question breaks, a hash of the file's name, the rule and the wording.

    No line number goes into it, so it survives edits elsewhere in the file. It is made once for
    each rule, because a very long question can break one rule thousands of times.
    """
    wording = " ".join(entry.result.question.casefold().split())
    rules = {violation.rule for violation in entry.result.violations}
    digests = {}
    for rule in rules:
        identity = json.dumps([uri, rule, wording])
        digests[rule] = hashlib.sha256(identity.encode()).hexdigest()[:_DIGEST_LENGTH]
    return digests


def _result(uri: str, entry: Entry, violation: LintViolation, fingerprint: str) -> _Json:
    place = {"artifactLocation": {"uri": uri}, "region": _region(entry, violation)}
    return {
        "ruleId": violation.rule,
        "level": violation.severity,
        "message": _message_without_links(message(entry, violation)),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {
            "momQuestion/v1": fingerprint,
            "primaryLocationLineHash": fingerprint,
        },
    }


def _region(entry: Entry, violation: LintViolation) -> dict[str, int]:
    if violation.range:
        return {
            "startLine": violation.range.start.line,
            "startColumn": violation.range.start.column,
            "endLine": violation.range.end.line,
            "endColumn": violation.range.end.column,
        }
    # GitHub shows no result that lacks a line, so a Word paragraph or a cell is put on line 1.
    if entry.location:
        return {"startLine": entry.location.line or 1, "startColumn": entry.location.column or 1}
    return {"startLine": 1, "startColumn": 1}


def _message_without_links(text: str) -> dict[str, str]:
    """In a result's message, brackets would make a link, so they and backslashes are escaped."""
    return _message(re.sub(r"[\[\]\\]", r"\\\g<0>", text))


def _message(text: str) -> dict[str, str]:
    """In any message, braces would make a placeholder, so they are doubled."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}
