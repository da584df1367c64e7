"""A review for the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from mom_cli.console.terminal import console, plain, rendered
from mom_cli.render import marking
from mom_cli.render.review import wording
from mom_cli.render.terminal_parts import Underlined, indented
from mom_core import Review, Run, Signal

_COLOURS = {"fact": "green", "commitment": "cyan", "fluff": "yellow", "compliment": "magenta"}


def render(reviews: Sequence[Review], run: Run) -> str:
    parts = [part for review in reviews for part in _review(review)]
    return rendered(*parts, *(_comparison(reviews) if len(reviews) > 1 else ()))


def _grid() -> Table:
    return Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 2))


def _title(title: str, number: int, meaning: str, colour: str) -> Text:
    return Text.assemble("\n", (f"{title} ({number})", f"bold {colour}"), (f"  {meaning}", "dim"))


def _review(review: Review) -> Iterator[RenderableType]:
    overview = _grid()
    for name, value in wording.overview(review):
        overview.add_row(name, Text(plain(value)))
    yield from (Text(plain(review.path), "bold underline"), indented(overview))
    yield _title("Flagged questions", len(review.flagged), "Each with the answer that it produced.", "red")
    for exchange in review.flagged:
        result, grid = exchange.result, _grid()
        place = Text(plain(wording.place(review.turns[exchange.turn].location)))
        grid.add_row(
            place, Underlined(result.question, (each.span for each in result.violations), marking.severity(result))
        )
        grid.add_row(
            "",
            Text(
                plain(f"“{wording.shortened(wording.answer(review, exchange))}”")
                if exchange.answers
                else "(no answer)",
                "italic",
            ),
        )
        verdict = (plain(wording.verdict(exchange)), "red" if exchange.discounted else "yellow")
        grid.add_row("", Text.assemble(verdict, (f" [{wording.rule_names(exchange)}]\n", "dim")))
        yield indented(grid)
    for kind, (title, meaning) in wording.KINDS.items():
        yield from _signals(review, wording.of_kind(review, kind), title, meaning, _COLOURS[kind])
    yield from _signals(review, review.missed_follow_ups, *wording.MISSED, "yellow")
    yield Text()


def _signals(
    review: Review, signals: Sequence[Signal], title: str, meaning: str, colour: str
) -> Iterator[RenderableType]:
    yield _title(title, len(signals), meaning, colour)
    grid = _grid()
    for signal in signals:
        remarks = wording.remarks(review, signal)
        quote = Text.assemble(plain(f"“{signal.text}”"), (f" ({remarks})" if remarks else "", colour))
        grid.add_row(Text(plain(wording.place(signal.location))), quote)
    if signals:
        yield indented(grid)


def _comparison(reviews: Sequence[Review]) -> Iterator[RenderableType]:
    yield Text("Across the interviews", "bold underline")
    header = ["Interview", "Talk", "Flagged", "Facts", "Commits", "Fluff", "Praise", "Missed", "Asked"]
    rows = wording.comparison(reviews)
    if console().width < 78:
        for path, *cells in rows:
            figures = ", ".join(f"{name.lower()} {cell}" for name, cell in zip(wording.COLUMNS[1:], cells, strict=True))
            yield from (Text(plain(path)), indented(Text(figures)))
        return
    columns = [Column(name, justify="right", no_wrap=True) for name in header[1:]]
    table = Table(
        Column(header[0], overflow="fold"), *columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0)
    )
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    yield table
