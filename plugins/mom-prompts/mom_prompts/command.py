"""Runs `mom prompts`, and gives each file a verdict. The reporters are those of `mom lint`."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

import attrs

from mom_core import FileReport, Message, Output, Report, Run
from mom_prompts import evidence
from mom_prompts.catalogue import entries
from mom_prompts.flags import options_from, parse_flags
from mom_prompts.inputs import agent_in
from mom_prompts.model import Agent

Verdict = Literal["FAIL", "REVIEW", "PASS"]
_WORST_FIRST: tuple[Verdict, ...] = ("FAIL", "REVIEW", "PASS")


def run(arguments: list[str]) -> Output:
    flags = parse_flags(arguments)
    report = Run(options_from(flags)).lint(flags.paths)
    report = _without_empty_files(report, flags.paths, allow_empty=flags.allow_empty)
    details = [] if flags.quiet else list(_details(report, with_evidence=flags.evidence))
    return Output(
        report,
        _summary(report),
        format=flags.format,
        path=flags.output,
        quiet=flags.quiet,
        details=details,
        amend_json=partial(_amend_json, report),
    )


def _agent(file: FileReport) -> Agent:
    assert file.document
    return agent_in(file.document)


def _without_empty_files(report: Report, paths: list[str], *, allow_empty: bool) -> Report:
    """A file that was named must hold something for a model. In a folder, most files do not."""
    named_paths = {os.path.abspath(path) for path in paths}
    files = []
    problems = list(report.problems)
    notices = list(report.notices)
    for file in report.files:
        if not _agent(file).is_empty:
            files.append(file)
            continue
        message = Message(file.path, "no prompt, tool or message was found in this")
        if os.path.abspath(file.path) in named_paths and not allow_empty:
            problems.append(message)
        else:
            notices.append(message)
    if not (files or problems or allow_empty):
        problems.append(
            Message(None, "no prompt, tool or message was found, so nothing was checked")
        )
    return attrs.evolve(
        report, files=tuple(files), problems=tuple(problems), notices=tuple(notices)
    )


def _verdict(file: FileReport) -> Verdict:
    severities = {finding.severity for finding in file.findings}
    if "error" in severities:
        return "FAIL"
    if "warning" in severities:
        return "REVIEW"
    return "PASS"


def _summary(report: Report) -> str:
    counts = Counter(_verdict(file) for file in report.files)
    totals = [f"{counts[verdict]} {verdict}" for verdict in _WORST_FIRST if counts[verdict]]
    summary = f"Prompt files: {', '.join(totals) or 'none'}."
    if report.problems:
        summary += " Not everything could be checked."
    return summary


def _details(report: Report, *, with_evidence: bool) -> Iterator[str]:
    for file in report.files:
        yield f"{_verdict(file):6} {file.path}"
        if with_evidence:
            yield from _evidence_lines(_agent(file))


def _evidence_lines(agent: Agent) -> Iterator[str]:
    signals = evidence.signals(agent)
    for name, line_numbers in signals.items():
        listed = ", ".join(str(number) for number in dict.fromkeys(line_numbers))
        where = f" (lines {listed})" if line_numbers else ""
        yield f"  {name}: {len(line_numbers)}{where}"
    scores = [f"{name} {score}" for name, score in evidence.dimensions(signals).items()]
    yield "  not validated: " + ", ".join(scores)


def _amend_json(report: Report, report_json: dict[str, Any]) -> None:
    """Drops what the JSON of `mom lint` says of questions, and adds what is known of prompts."""
    del report_json["summary"]
    for file, file_json in zip(report.files, report_json["files"], strict=True):
        del file_json["questions"]
        signals = evidence.signals(_agent(file))
        file_json["verdict"] = _verdict(file)
        file_json["dimensions"] = evidence.dimensions(signals)
        file_json["signals"] = {
            name: {"count": len(line_numbers), "lines": line_numbers}
            for name, line_numbers in signals.items()
        }
        for finding_json in (*file_json["findings"], *file_json["kept"]):
            finding_json["code"] = _code_of(finding_json["rule"])


def _code_of(check_name: str) -> str | None:
    entry = entries().get(check_name)
    return entry.codes[0] if entry and entry.codes else None
