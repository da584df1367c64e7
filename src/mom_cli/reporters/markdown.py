"""A table for a pull-request comment."""

import re
from collections.abc import Iterable, Sequence

from mom_cli.reporters import marking
from mom_cli.reporters.summary import summary_line
from mom_cli.terminal import plain
from mom_core import LintResult, Message, Question, Report

# A zero-width space stops GitHub from turning text into a mention, a link to an issue, or a web link.
_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "@": "@&#8203;",
    "#": "\\#&#8203;",
    "://": ":&#8203;//",
    "www.": "www&#8203;.",
}
_SPECIAL = re.compile(r"[&<>@#\\`*_\[\]|~$]|://|www\.")


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), plain(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def emphasised(result: LintResult) -> str:
    pieces = marking.pieces(result.question, (each.span for each in result.violations))
    return "".join(f"**{escape(piece)}**" if matched else escape(piece) for piece, matched in pieces)


def render(report: Report, *, quiet: bool = False) -> str:
    parts = ["### Mom Test", summary_line(report)]
    if flagged := marking.flagged(report):
        parts.append(table(["Where", "Question", "Why it misleads", "Try"], (_row(*each) for each in flagged)))
    parts += [*messages("Not checked", report.problems), *messages("Notices", report.notices)]
    return "\n\n".join(parts) + "\n"


def messages(title: str, items: Sequence[Message]) -> list[str]:
    return [f"**{title}**", "\n".join(f"- {escape(str(each))}" for each in items)] if items else []


def _row(path: str, question: Question, result: LintResult) -> list[str]:
    reasons = [
        f"{each.severity.capitalize()}: {escape(each.explanation + (f' ({each.reason})' if each.reason else ''))} "
        f"`{each.rule}`"
        for each in marking.by_rule(result.violations)
    ]
    advice = marking.suggestion(result.violations) or ""
    return [escape(f"{path}:{question.location.label}"), emphasised(result), " ".join(reasons), escape(advice)]
