"""The flags of `mom prompts`, and the options of a run that they come to."""

import argparse
import os

from mom_core import MomError, Options
from mom_prompts.catalogue import entries

# --fail-on takes a verdict, or the severity that leads to it.
_GATES = {
    "fail": "error",
    "review": "warning",
    "never": "never",
    "error": "error",
    "warning": "warning",
}
# In a folder, prompts are in data and code as well as in text, but not in these documents.
_ALSO_READ = ["*.json", "*.jsonl", "*.py", "*.j2", "*.jinja", "*.jinja2", "*.mdc", "*.prompty"]
# Tools write these, and they are large.
_GENERATED = ["*.min.js", "*.d.ts", "*-lock.json", "*-lock.yaml"]
_NEVER_PROMPTS = [
    "*.doc*",
    "*.dot*",
    "*.odt",
    "*.ott",
    "*.rtf",
    "*.pdf",
    "*.csv",
    "*.tsv",
    "*.xls*",
    "*.vtt",
    "*.srt",
    "*.qsf",
    "*.htm*",
    "*.rst",
]


def parse_flags(arguments: list[str]) -> argparse.Namespace:
    parser = _parser()
    flags = parser.parse_args(arguments)
    # --patterns takes every word that follows it, so the paths among them are given back.
    paths = list(flags.paths)
    codes = []
    for word in flags.patterns:
        if os.path.exists(word):
            paths.append(word)
        else:
            codes.extend(_split_at_commas(word))
    if not paths:
        parser.error("the following arguments are required: PATH")
    flags.paths = paths
    flags.patterns = codes
    return flags


def options_from(flags: argparse.Namespace) -> Options:
    return Options(
        kind="prompt",
        select=_selected_checks(flags),
        ignore=flags.ignore,
        include=_ALSO_READ,
        exclude=[*_NEVER_PROMPTS, *_GENERATED, *flags.exclude],
        fail_on=_GATES[flags.fail_on],
        config=flags.config,
        isolated=flags.isolated,
        # The core cannot tell whether a file holds a prompt, so the command decides that later.
        allow_empty=True,
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mom prompts",
        description="Check an AI agent's prompts, tools and messages. "
        "Exits 0 if passed, 1 if gated, 2 if unchecked.",
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="files or folders")
    add("--format", choices=["pretty", "text", "markdown", "json", "sarif", "github"])
    add("--output", "-o", metavar="FILE", help="write the report to this file")
    add("--quiet", "-q", action="store_true", help="show only findings")
    add(
        "--role",
        choices=["interviewer", "other"],
        help="what the prompts are for, in place of the guess",
    )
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
    _add_list_of_checks(parser, "--select", "use only these")
    _add_list_of_checks(parser, "--ignore", "leave out these")
    _add_list_of_checks(parser, "--enable", "add these, which are off")
    add(
        "--exclude", metavar="GLOB", action="append", default=[], help="in folders, pass over these"
    )
    add("--allow-empty", action="store_true", help="accept a named file that holds no prompt")
    add("--config", metavar="FILE", help="use this configuration, not the nearest one")
    add("--isolated", action="store_true", help="read no configuration or keeps")
    return parser


def _add_list_of_checks(parser: argparse.ArgumentParser, flag: str, help_text: str) -> None:
    parser.add_argument(
        flag, metavar="CHECKS", action="extend", type=_split_at_commas, default=[], help=help_text
    )


def _split_at_commas(value: str) -> list[str]:
    return [part.strip() for part in value.split(",")]


def _selected_checks(flags: argparse.Namespace) -> list[str]:
    selected = list(flags.select)
    for code in flags.patterns:
        selected.extend(_checks_with_code(code.upper()))
    if not flags.enable:
        return selected
    # The core turns on a check that is off only by its whole name, so categories are spelt out.
    in_categories = [entry.name for entry in entries().values() if entry.category in flags.enable]
    already_on = selected or ["*"]
    return [*already_on, *flags.enable, *in_categories]


def _checks_with_code(code: str) -> list[str]:
    """Checks that are off stay so, unless the code stands for no others."""
    matching = [entry for entry in entries().values() if entry.has_code(code)]
    if not matching:
        raise MomError(f"no check has the code '{code}'; the codes are H1 to H7, P1 and P2")
    on_by_default = [entry for entry in matching if entry.severity != "off"]
    return [entry.name for entry in on_by_default or matching]
