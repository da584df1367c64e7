"""Runs `mom prompts`, and gives each file a verdict. The reporters are those of `mom lint`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from mom_core import FileReport, Output, Report, Run
from mom_prompts import evidence
from mom_prompts.catalogue import entries
from mom_prompts.flags import options_from, parse_flags
from mom_prompts.folders import agent_of, sifted, with_agent_folders
from mom_prompts.model import Agent
from mom_prompts.request import Request, serving
from mom_prompts.roles import interviewer_lines

Verdict = Literal["FAIL", "REVIEW", "PASS"]
_WORST_FIRST: tuple[Verdict, ...] = ("FAIL", "REVIEW", "PASS")


def run(arguments: list[str]) -> Output:
    flags = parse_flags(arguments)
    request = Request(tuple(flags.paths), flags.role, (*flags.select, *flags.enable))
    options = options_from(flags)
    with serving(request):
        report = Run(options).lint(with_agent_folders(flags.paths))
        report = sifted(
            report,
            request,
            allow_empty=flags.allow_empty,
            quiet=flags.quiet,
            must_read_all=options.fail_on == "warning",
        )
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


def _verdict(file: FileReport) -> Verdict:
    severities = {finding.severity for finding in file.findings}
    if "error" in severities:
        return "FAIL"
    if "warning" in severities or agent_of(file).unread:
        return "REVIEW"
    return "PASS"


def _summary(report: Report) -> str:
    counts = Counter(_verdict(file) for file in report.files)
    totals = [f"{counts[verdict]} {verdict}" for verdict in _WORST_FIRST if counts[verdict]]
    summary = f"Prompt files: {', '.join(totals) or 'none'}."
    if report.problems or report.doubts:
        summary += " Not everything could be checked."
    return summary


def _details(report: Report, *, with_evidence: bool) -> Iterator[str]:
    for file in report.files:
        yield f"{_verdict(file):6} {file.path}: {_in_words(agent_of(file))}"
        if with_evidence:
            yield from _evidence_lines(agent_of(file))


def _what_was_read(agent: Agent) -> dict[str, int]:
    return {
        "prompts": len(agent.prompts),
        "tools": len(agent.tools),
        "messages": sum(len(history) for history in agent.histories),
    }


def _in_words(agent: Agent) -> str:
    parts = [
        f"{count} {things.removesuffix('s') if count == 1 else things}"
        for things, count in _what_was_read(agent).items()
        if count
    ]
    if agent.prompts:
        parts.append(f"interviewer checks {'on' if interviewer_lines(agent) else 'off'}")
    if agent.unread:
        parts.append("not all checked")
    return ", ".join(parts)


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
        agent = agent_of(file)
        signals = evidence.signals(agent)
        file_json["read"] = {**_what_was_read(agent), "interviewer": bool(interviewer_lines(agent))}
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
