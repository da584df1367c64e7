"""For a person at a terminal: only the questions with a problem, errors first."""

from rich.console import Group, RenderableType
from rich.text import Text

from mom_cli.console.terminal import plain, rendered
from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry, worst_first
from mom_cli.render.terminal_parts import COLOURS, Underlined, advised, indented
from mom_core import LintViolation, Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    return rendered(*map(drawn, worst_first(report)))


def drawn(entry: Entry) -> Group:
    """One entry: its place, the question, why it misleads, and what to ask instead."""
    result = entry.result
    severity = entry.severity
    body: list[RenderableType] = []
    if result.question:
        spans = [violation.span for violation in result.violations]
        body.append(Underlined(result.question, spans, severity))
    for violation in marking.by_rule(result.violations):
        body.append(_explanation(violation))
    advice = marking.advice(result)
    if advice:
        body.append(advised(advice, "green" if severity == "error" else "dim"))
    blank_line = Text()
    return Group(_heading(entry, severity), indented(*body), blank_line)


def _heading(entry: Entry, severity: str) -> Text:
    if severity == "error":
        severity_style = f"bold {COLOURS[severity]}"
        place_style = "bold"
    else:
        severity_style = COLOURS[severity]
        place_style = ""
    whereabouts = marking.whereabouts(entry.location, entry.speaker)
    return Text.assemble(
        (severity, severity_style),
        (plain(f" {entry.where}"), place_style),
        (plain(f"  {whereabouts}"), "dim"),
    )


def _explanation(violation: LintViolation) -> Text:
    style = "" if violation.severity == "error" else "dim"
    text = Text(plain(violation.explanation), style)
    if violation.reason:
        text.append(plain(f" ({violation.reason})"), "not dim italic")
    text.append(f" [{violation.rule}]", "dim")
    return text
