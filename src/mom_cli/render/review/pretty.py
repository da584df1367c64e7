"""A review for the terminal: the summary, and with --full everything that it was made from."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from mom_cli.console.terminal import console, count, plain, rendered
from mom_cli.render.review import pretty_call, wording
from mom_cli.render.review.summary import Quote, Summary
from mom_cli.render.terminal_parts import grid, indented
from mom_core import Study

_QUOTE, _QUESTION = 125, 60


def render(summary: Summary, *, full: bool = False) -> str:
    if not summary.calls:
        return ""
    parts = list(_summary(summary))
    if summary.study:
        parts += _guide(summary, summary.study, full=full)
    if full:
        parts += [part for call in summary.calls for part in pretty_call.parts(call)]
    else:
        parts.append(
            Text("\nPhrases found these, and they miss some. --full lists every quote.", "dim")
        )
    return rendered(*parts)


def _heading(title: str, tally: str, style: str = "") -> Text:
    return Text.assemble("\n", (title, f"bold {style}"), f": {tally}" if tally else "")


def _summary(summary: Summary) -> Iterator[RenderableType]:
    if len(summary.calls) == 1:
        yield from pretty_call.overview(summary.calls[0], brief=True)
    else:
        yield Text(count(len(summary.calls), "call"), "bold underline")
    for finding in summary.findings():
        yield _heading(finding.title, finding.tally, pretty_call.COLOURS[finding.kind])
        yield from (indented(_quote(summary, each)) for each in finding.quotes)
        if finding.kind == "fact" and (named := summary.named()):
            yield _heading("Tools, sums and times named", plain(named))
    yield _heading("Politeness and fluff", summary.politeness())
    if steps := summary.steps():
        rows = grid()
        for number, (call, advice, tally) in enumerate(steps, 1):
            where = "; ".join(
                filter(None, [summary.source(call, wording.place(advice.location)), tally])
            )
            rows.add_row(f"{number}.", Text.assemble(advice.text, (f" ({plain(where)})", "dim")))
        yield from (_heading("Next call", ""), indented(rows))
    if len(summary.calls) > 1:
        yield Text()
        yield from _comparison(summary)


def _quote(summary: Summary, quote: Quote) -> Text:
    source = summary.source(quote.call, wording.place(quote.signal.location))
    asked = f", to “{wording.ending(quote.question, _QUESTION)}”" if quote.question else ""
    return Text.assemble(
        plain(f"“{wording.shortened(quote.signal.text, _QUOTE)}”"),
        (plain(f" {source}{asked}"), "dim"),
    )


def _comparison(summary: Summary) -> Iterator[RenderableType]:
    header = ["Talk", "Flagged", "No", "Commits", "Does", "Facts", "Praise", "Fluff", "Asked"]
    rows = [(plain(call.name), wording.figures(call.review)) for call in summary.calls]
    widths = [
        max(len(name), *(len(cells[at]) for _, cells in rows)) + 2 for at, name in enumerate(header)
    ]
    # A name is never broken, so one that leaves no room for the figures goes above them.
    is_roomy = max(cell_len(name) for name, _ in rows) + sum(widths) + 1 < console().width
    if not is_roomy:
        for name, cells in rows:
            figures = ", ".join(
                f"{title.lower()} {cell}" for title, cell in zip(header, cells, strict=True)
            )
            yield from (Text(name), indented(Text(figures, "dim")))
        return
    columns = [Column(name, justify="right", no_wrap=True) for name in header]
    table = Table(
        Column("Call", no_wrap=True),
        *columns,
        box=box.SIMPLE_HEAD,
        show_edge=False,
        padding=(0, 1, 0, 0),
    )
    for name, cells in rows:
        table.add_row(Text(name), *cells)
    yield table


def _guide(summary: Summary, study: Study, *, full: bool) -> Iterator[RenderableType]:
    yield _heading("The guide", "a mark for each call, in the order above: ● found, · not found")
    rows, heading = grid(), None
    for question, asked in study.guide:
        if question.location.heading not in (heading, None):
            rows.add_row("", Text(plain(heading := question.location.heading or ""), "bold"))
        found = {summary.call_of(each.review).number for each in asked}
        marks = "".join("●" if call.number in found else "·" for call in summary.calls)
        rows.add_row(
            Text(marks, "not dim"),
            Text(plain(question.text), no_wrap=not full, overflow="ellipsis"),
        )
        for each in asked if full else ():
            answer = wording.shortened(wording.answer(each.review, each.exchange))
            rows.add_row(
                "",
                Text.assemble(
                    (plain(f"{summary.call_of(each.review).name} "), "dim"), plain(f"“{answer}”")
                ),
            )
    yield indented(rows)
    yield _heading(
        "Improvised, or reworded past recognition", count(len(study.improvised), "question")
    )
    for each in study.improvised if full else study.improvised[:3]:
        source = summary.source(
            summary.call_of(each.review),
            wording.place(each.review.turns[each.exchange.turn].location),
        )
        yield indented(
            Text.assemble(
                plain(wording.ending(each.exchange.result.question, _QUOTE)),
                (plain(f" {source}"), "dim"),
            )
        )
