"""A review as Markdown, for a team's notes."""

from collections.abc import Iterator, Sequence

from mom_cli.render.markdown_parts import escape
from mom_cli.render.review import details, findings, wording
from mom_cli.render.review.outline import Line, Section
from mom_core import Summary


def render(summary: Summary) -> str:
    parts = [f"# Interview review: {escape(findings.title(summary))}"]
    parts.append(findings.introduction(summary))
    for section in [*findings.sections(summary), *details.of_guide(summary)]:
        parts += _section(section, "##")
    for review, name in zip(summary.reviews, summary.names, strict=True):
        parts.append(f"## {escape(name)}")
        for section in details.of_call(review, name):
            parts += _section(section, "###")
    return "\n\n".join(parts) + "\n"


def _section(section: Section, rank: str) -> Iterator[str]:
    yield f"{rank} {section.title}" + (f": {section.tally}" if section.tally else "")
    if section.note:
        yield escape(section.note)
    visible = section.lines[: section.shown]
    folded = section.lines[len(visible) :]
    if visible:
        yield "\n".join(_items(visible, depth=0))
    if folded:
        yield f"<details><summary>{len(folded)} {'more' if visible else 'in all'}</summary>"
        yield "\n".join(_items(folded, depth=0))
        yield "</details>"


def _items(lines: Sequence[Line], depth: int) -> Iterator[str]:
    for line in lines:
        parts = [f"{escape(line.lead)} **{line.tally}**" if line.tally else escape(line.text)]
        if line.quote:
            parts += ["·"] if line.text else []
            parts.append(escape(wording.said(line.quote, len(line.quote.text))))
        aside = "; ".join(filter(None, [line.source, line.aside]))
        if aside:
            parts.append(f"({escape(aside)})")
        yield f"{'  ' * depth}- {' '.join(filter(None, parts))}"
        yield from _items(line.inside, depth + 1)
