"""A review for the terminal: the findings, and with --full all that they were made from."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from mom_cli.console.terminal import plain, rendered
from mom_cli.render.review import details, findings, wording
from mom_cli.render.review.outline import Line, Section
from mom_cli.render.terminal_parts import indented
from mom_core import Summary

_COLOURS = {
    "objection": "red",
    "commitment": "cyan",
    "problem": "blue",
    "fact": "green",
    "fluff": "yellow",
}
_LONGEST_QUOTE = 160
_HOW_TO_GO_ON = (
    "--full lists everything. In the calls' folder, `mom study find WORDS` searches them, and "
    "`mom study mark ID` with `--kind KIND` or `--theme NAME` confirms, corrects or files a quote."
)


def render(summary: Summary, *, full: bool = False) -> str:
    if not summary.people:
        return ""
    title = f"Interview review: {findings.title(summary)}"
    parts: list[RenderableType] = [Text(plain(title), "bold underline")]
    parts.append(Text(findings.introduction(summary), "dim"))
    for section in [*findings.sections(summary), *details.of_guide(summary)]:
        if full or section.shown != 0:
            parts += _section(section, full)
    calls = list(zip(summary.reviews, summary.names, strict=True))
    if full:
        for review, name in calls:
            parts.append(Text.assemble("\n", (plain(name), "bold underline")))
            for section in details.of_call(review, name):
                parts += _section(section, full)
    elif len(calls) == 1:
        parts += _section(details.of_call(*calls[0])[0], full)
    elif calls:
        glances = [Line(text=name, aside=wording.glance(review)) for review, name in calls]
        parts += _section(Section("The calls", glances, shown=15), full)
    if calls and not full:
        parts.append(Text(f"\n{_HOW_TO_GO_ON}", "dim"))
    return rendered(*parts)


def listed(lines: Sequence[Line]) -> str:
    """Lines with no title, each with its whole quote."""
    return rendered(*_lines(lines, lines, full=True))


def _section(section: Section, full: bool) -> Iterator[RenderableType]:
    tally = f": {section.tally}" if section.tally else ""
    yield Text.assemble("\n", (section.title, "bold"), tally)
    if section.note:
        yield indented(Text(plain(section.note), "dim"))
    if section.lines:
        yield indented(*_lines(section.lines, section.lines[: section.shown], full))


def _lines(lines: Sequence[Line], preview: Sequence[Line], full: bool) -> Iterator[RenderableType]:
    visible = lines if full else preview
    rows = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for line in visible:
        inside = line.inside if full else line.preview
        hidden = len(line.inside) - len(inside)
        text = _text(line, full)
        if hidden and not (inside or line.tally):
            text.append(f" (+{hidden} more)", "dim")
        rows.add_row("•", text)
        if inside:
            rows.add_row("", *_lines(line.inside, line.preview, full))
    if len(lines) > len(visible):
        rows.add_row("…", Text(f"{len(lines) - len(visible)} more", "dim"))
    yield rows


def _text(line: Line, full: bool) -> Text:
    colour = _COLOURS.get(line.tone, "")
    text = Text()
    if line.tally:
        text.append(plain(f"{line.lead} "))
        text.append(line.tally, f"bold {colour}")
    elif line.text:
        text.append(plain(line.text), colour)
    faint = [line.aside]
    if line.quote:
        words = wording.said(line.quote, len(line.quote.text) if full else _LONGEST_QUOTE)
        text.append(plain(f" · {words}" if text else words))
        faint += [f"({line.source})" if line.source else "", f"[{line.quote.id}]"]
    elif line.aside:
        faint = [f"({line.aside})"]
    for part in filter(None, faint):
        text.append(plain(f" {part}"), "dim")
    return text
