"""Everything that was found in one call, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from mom_cli.console.terminal import plain
from mom_cli.render import marking
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Call
from mom_cli.render.terminal_parts import Underlined, grid, indented
from mom_core import Review, Signal

COLOURS = {
    "objection": "red",
    "commitment": "cyan",
    "practice": "green",
    "fact": "green",
    "compliment": "magenta",
    "fluff": "yellow",
}


def overview(call: Call, *, brief: bool = False) -> Iterator[RenderableType]:
    rows = grid()
    for name, value in wording.overview(call.review):
        if not (brief and name == "Longest monologue"):
            rows.add_row(name, Text(plain(value)))
    yield from (Text(plain(call.name), "bold underline"), indented(rows))


def _title(title: str, number: int, meaning: str, colour: str) -> Text:
    return Text.assemble("\n", (f"{title} ({number})", f"bold {colour}"), (f"  {meaning}", "dim"))


def parts(call: Call) -> Iterator[RenderableType]:
    review = call.review
    yield Text()
    yield from overview(call)
    yield _title(
        "Flagged questions", len(review.flagged), "Each with the answer that it produced.", "red"
    )
    for exchange in review.flagged:
        result, rows = exchange.result, grid()
        spans = (each.span for each in result.violations)
        place = Text(plain(wording.place(review.turns[exchange.turn].location)))
        rows.add_row(place, Underlined(result.question, spans, marking.severity(result)))
        answer = (
            f"“{wording.shortened(wording.answer(review, exchange))}”"
            if exchange.answers
            else "(no answer)"
        )
        rows.add_row("", Text(plain(answer), "italic"))
        verdict = (plain(wording.verdict(exchange)), "red" if exchange.discounted else "yellow")
        rows.add_row("", Text.assemble(verdict, (f" [{wording.rule_names(exchange)}]\n", "dim")))
        yield indented(rows)
    for kind, (title, meaning) in wording.KINDS.items():
        yield from _signals(review, wording.of_kind(review, kind), title, meaning, COLOURS[kind])
    yield from _signals(review, review.missed_follow_ups, *wording.MISSED, "yellow")


def _signals(
    review: Review, signals: Sequence[Signal], title: str, meaning: str, colour: str
) -> Iterator[RenderableType]:
    yield _title(title, len(signals), meaning, colour)
    rows = grid()
    for signal in signals:
        remarks = wording.remarks(review, signal)
        quote = Text.assemble(
            plain(f"“{signal.text}”"), (f" ({remarks})" if remarks else "", colour)
        )
        rows.add_row(Text(plain(wording.place(signal.location))), quote)
    if signals:
        yield indented(rows)
