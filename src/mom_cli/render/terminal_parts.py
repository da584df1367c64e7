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
_INDENT = 2
_GAP_BETWEEN_COLUMNS = 2


class Underlined:
    """A wrapped question with a line under its matched words, which shows without colour too."""

    def __init__(self, text: str, spans: Iterable[tuple[int, int]], severity: str) -> None:
        self._colour = COLOURS[severity]
        self._stroke = "━" if severity == "error" else "─"
        self._text = Text()
        for piece in marking.pieces(text, spans):
            style = f"bold {self._colour}" if piece.is_matched else None
            self._text.append(plain(piece.text), style)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in self._text.wrap(console, options.max_width):
            yield line
            underline = self._underline(line)
            if underline:
                yield Text(underline, self._colour)

    def _underline(self, line: Text) -> str:
        """Only matched words have a style, so the line's styled spans are what to underline."""
        underline = ""
        for span in line.spans:
            before = line.plain[: span.start]
            matched = line.plain[span.start : span.end].rstrip()
            # Widths are counted in cells, because some characters take two.
            underline = underline.ljust(cell_len(before))
            underline += self._stroke * cell_len(matched)
        return underline


def advised(advice: marking.Advice, style: str) -> Text:
    return Text.assemble((f"{advice.label}: ", "bold"), plain(advice.text), style=style)


def grid() -> Table:
    """A dim label, and a text that wraps beside it."""
    label = Column(style="dim", overflow="fold")
    text = Column(overflow="fold")
    return Table.grid(label, text, padding=(0, _GAP_BETWEEN_COLUMNS))


def indented(*parts: RenderableType) -> Padding:
    return Padding.indent(Group(*parts), _INDENT)
