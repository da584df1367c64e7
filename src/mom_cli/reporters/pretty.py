"""For a person at a terminal: only the questions with a problem, errors first."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from mom_cli.reporters import marking
from mom_cli.terminal import plain, rendered
from mom_core import LintResult, Question, Report

_COLOURS = {"error": "red", "warning": "yellow"}


class Underlined:
    """A wrapped question with a rule under its matched words, which shows without colour too."""

    def __init__(self, text: str, spans: Iterable[tuple[int, int]], severity: str) -> None:
        self._colour = _COLOURS[severity]
        self._mark = "━" if severity == "error" else "─"
        self._text = Text()
        for piece, matched in marking.pieces(text, spans):
            self._text.append(plain(piece), f"bold {self._colour}" if matched else None)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in self._text.wrap(console, options.max_width):
            yield line
            marks = ""
            for span in line.spans:
                marks = marks.ljust(cell_len(line.plain[: span.start]))
                marks += self._mark * cell_len(line.plain[span.start : span.end].rstrip())
            if marks:
                yield Text(marks, self._colour)


def render(report: Report, *, quiet: bool = False) -> str:
    return rendered(*(entry(*each) for each in marking.flagged(report)))


def indented(*parts: RenderableType, by: int = 2) -> Padding:
    return Padding(Group(*parts), (0, 0, 0, by), expand=False)


def entry(path: str, question: Question, result: LintResult) -> Group:
    severity = marking.severity(result)
    loud = severity == "error"
    head = Text.assemble(
        (severity, f"bold {_COLOURS[severity]}" if loud else _COLOURS[severity]),
        (plain(f" {path}:{question.location.label}"), "bold" if loud else ""),
        (plain(f"  {marking.whereabouts(question.location, question.speaker)}"), "dim"),
    )
    body: list[RenderableType] = [Underlined(question.text, (each.span for each in result.violations), severity)]
    for each in marking.by_rule(result.violations):
        why = Text(plain(each.explanation), "" if each.severity == "error" else "dim")
        if each.reason:
            why.append(plain(f" ({each.reason})"), "not dim italic")
        body.append(why.append(f" [{each.rule}]", "dim"))
    if advice := marking.suggestion(result.violations):
        body.append(Text.assemble(("Try: ", "bold"), plain(advice), style="green" if loud else "dim"))
    return Group(head, indented(*body), Text())
