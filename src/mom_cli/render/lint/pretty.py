"""For a person at a terminal: only the questions with a problem, errors first."""

from rich.console import Group, RenderableType
from rich.text import Text

from mom_cli.console.terminal import plain, rendered
from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry, worst_first
from mom_cli.render.terminal_parts import COLOURS, Underlined, indented
from mom_core import Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    return rendered(*map(drawn, worst_first(report)))


def drawn(entry: Entry) -> Group:
    result, severity = entry.result, entry.severity
    loud = severity == "error"
    head = Text.assemble(
        (severity, f"bold {COLOURS[severity]}" if loud else COLOURS[severity]),
        (plain(f" {entry.where}"), "bold" if loud else ""),
        (plain(f"  {marking.whereabouts(entry.location, entry.speaker)}"), "dim"),
    )
    body: list[RenderableType] = []
    if result.question:
        body.append(
            Underlined(result.question, (each.span for each in result.violations), severity)
        )
    for each in marking.by_rule(result.violations):
        why = Text(plain(each.explanation), "" if each.severity == "error" else "dim")
        if each.reason:
            why.append(plain(f" ({each.reason})"), "not dim italic")
        body.append(why.append(f" [{each.rule}]", "dim"))
    if advice := marking.suggestion(result.violations):
        body.append(
            Text.assemble(("Try: ", "bold"), plain(advice), style="green" if loud else "dim")
        )
    return Group(head, indented(*body), Text())
