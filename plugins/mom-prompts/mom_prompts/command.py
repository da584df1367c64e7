"""The flags of `mom prompts`, and its verdicts. The reporters are those of `mom lint`."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from mom_core import FileReport, Message, MomError, Options, Output, Report, Run
from mom_prompts import evidence
from mom_prompts.catalogue import entries
from mom_prompts.inputs import parsed
from mom_prompts.model import Agent

_GATES = {
    "fail": "error",
    "review": "warning",
    "never": "never",
    "error": "error",
    "warning": "warning",
}
_ALSO_READ = ["*.json", "*.jsonl", "*.yaml", "*.yml", "*.py"]
_NEVER_PROMPTS = [
    f"*.{each}"
    for each in [
        "doc*",
        "dot*",
        "odt",
        "ott",
        "rtf",
        "pdf",
        "csv",
        "tsv",
        "xls*",
        "vtt",
        "srt",
        "qsf",
        "htm*",
        "rst",
    ]
]


def _listed(value: str) -> list[str]:
    return [each.strip() for each in value.split(",")]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mom prompts",
        description="Check an AI agent's prompts, tools and messages. Exits 0 if passed, 1 if gated, 2 if unchecked.",
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="files or folders")
    add("--format", choices=["pretty", "text", "markdown", "json", "sarif", "github"])
    add("--output", "-o", metavar="FILE", help="write the report to this file")
    add("--quiet", "-q", action="store_true", help="show only findings")
    add("--evidence", action="store_true", help="also show the signals and the dimensions")
    add(
        "--fail-on",
        choices=_GATES,
        default="fail",
        help="the least that makes the exit code 1 (default: fail)",
    )
    add(
        "--patterns",
        metavar="CODE",
        nargs="+",
        default=[],
        help="only the checks with these codes, such as H1 H3",
    )
    for flag, text in (
        ("select", "use only these"),
        ("ignore", "leave out these"),
        ("enable", "add these, which are off"),
    ):
        add(f"--{flag}", metavar="CHECKS", action="extend", type=_listed, default=[], help=text)
    add(
        "--exclude", metavar="GLOB", action="append", default=[], help="in folders, pass over these"
    )
    add("--allow-empty", action="store_true", help="accept a named file that holds no prompt")
    add("--config", metavar="FILE", help="use this configuration, not the nearest one")
    add("--isolated", action="store_true", help="read no configuration or keeps")
    return parser


def _selected(given: argparse.Namespace) -> list[str]:
    chosen = list(given.select)
    for code in map(str.upper, given.patterns):
        named = [
            name
            for name, e in entries().items()
            if any(f"{c}.".startswith(f"{code}.") for c in e.get("codes", ()))
        ]
        if not named:
            raise MomError(f"no check has the code '{code}'; the codes are H1 to H7, P1 and P2")
        chosen += [name for name in named if entries()[name]["severity"] != "off"] or named
    # Only its whole name turns on a check that is off.
    named = [name for name, entry in entries().items() if f"prompt-{entry['in']}" in given.enable]
    return [*(chosen or ["*"]), *given.enable, *named] if given.enable else chosen


def run(arguments: list[str]) -> Output:
    given = (parser := _parser()).parse_args(arguments)
    codes = [code for each in given.patterns if not os.path.exists(each) for code in _listed(each)]
    # --patterns takes all that follows it, paths included.
    given.paths, given.patterns = [*given.paths, *filter(os.path.exists, given.patterns)], codes
    if not given.paths:
        parser.error("the following arguments are required: PATH")
    options = Options(
        kind="prompt",
        select=_selected(given),
        ignore=given.ignore,
        include=_ALSO_READ,
        exclude=[*_NEVER_PROMPTS, *given.exclude],
        fail_on=_GATES[given.fail_on],
        config=given.config,
        isolated=given.isolated,
        allow_empty=True,
    )
    report = _without_empty(Run(options).lint(given.paths), given.paths, allowed=given.allow_empty)
    verdicts = Counter(map(_verdict, report.files))
    summary = ", ".join(
        f"{verdicts[each]} {each}" for each in ("FAIL", "REVIEW", "PASS") if verdicts[each]
    )
    return Output(
        report,
        f"Prompt files: {summary or 'none'}."
        + " Not everything could be checked." * bool(report.problems),
        format=given.format,
        path=given.output,
        quiet=given.quiet,
        details=[
            line for file in report.files for line in _details(file, with_evidence=given.evidence)
        ]
        * (not given.quiet),
        amend_json=lambda printed: _amend(printed, report),
    )


def _agent(file: FileReport) -> Agent:
    assert file.document
    return parsed(file.document)


def _without_empty(report: Report, paths: list[str], *, allowed: bool) -> Report:
    """A file that was named must hold something. In a folder, most files do not."""
    named, problems, notices = {*map(os.path.abspath, paths)}, [*report.problems], [*report.notices]
    files = [file for file in report.files if not _agent(file).is_empty]
    for file in (each for each in report.files if _agent(each).is_empty):
        is_fault = os.path.abspath(file.path) in named and not allowed
        (problems if is_fault else notices).append(
            Message(file.path, "no prompt, tool or message was found in this")
        )
    if not (files or problems or allowed):
        problems.append(
            Message(None, "no prompt, tool or message was found, so nothing was checked")
        )
    return attrs.evolve(
        report, files=tuple(files), problems=tuple(problems), notices=tuple(notices)
    )


def _verdict(file: FileReport) -> str:
    severities = {each.severity for each in file.findings}
    return "FAIL" if "error" in severities else "REVIEW" if "warning" in severities else "PASS"


def _details(file: FileReport, *, with_evidence: bool) -> Iterator[str]:
    yield f"{_verdict(file):6} {file.path}"
    if with_evidence:
        signals = evidence.signals(_agent(file))
        for name, lines in signals.items():
            yield (
                f"  {name}: {len(lines)}"
                + f" (lines {', '.join(map(str, dict.fromkeys(lines)))})" * bool(lines)
            )
        yield "  not validated: " + ", ".join(
            f"{name} {score}" for name, score in evidence.dimensions(signals).items()
        )


def _amend(printed: dict[str, Any], report: Report) -> None:
    del printed["summary"]
    for shown, file in zip(printed["files"], report.files, strict=True):
        del shown["questions"]
        signals = evidence.signals(_agent(file))
        shown |= {"verdict": _verdict(file), "dimensions": evidence.dimensions(signals)}
        shown["signals"] = {
            name: {"count": len(lines), "lines": lines} for name, lines in signals.items()
        }
        for each in (*shown["findings"], *shown["kept"]):
            each["code"] = next(iter(entries().get(each["rule"], {}).get("codes", ())), None)
