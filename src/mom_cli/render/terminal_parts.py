"""What the reports for a terminal are drawn with."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from mom_cli.console.terminal import plain
from mom_cli.render import marking

COLOURS = {"error": "red", "warning": "yellow", "advice": "cyan"}


class Underlined:
    """A wrapped question with a rule under its matched words, which shows without colour too."""

    def __init__(self, text: str, spans: Iterable[tuple[int, int]], severity: str) -> None:
        self._colour = COLOURS[severity]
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


def grid() -> Table:
    """A dim label, and a text that wraps beside it."""
    return Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 2))


def indented(*parts: RenderableType) -> Padding:
    return Padding(Group(*parts), (0, 0, 0, 2), expand=False)
