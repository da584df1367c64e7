"""A review as Markdown, for a team's notes."""

from collections.abc import Iterator, Sequence

from mom_cli.render.markdown_parts import emphasised, escape, messages, table
from mom_cli.render.review import wording
from mom_core import Review, Run, Signal


def render(reviews: Sequence[Review], run: Run) -> str:
    parts = ["# Interview review"]
    if len(reviews) > 1:
        parts.append(table(wording.COLUMNS, ([*map(escape, row)] for row in wording.comparison(reviews))))
    parts += [part for review in reviews for part in _review(review)]
    return "\n\n".join([*parts, *messages("Not reviewed", run.problems)]) + "\n"


def _review(review: Review) -> Iterator[str]:
    yield f"## {escape(review.path)}"
    yield "\n".join(f"- **{name}:** {escape(value)}" for name, value in wording.overview(review))
    yield f"### Flagged questions ({len(review.flagged)})"
    rows = [
        [
            escape(wording.place(review.turns[each.turn].location)),
            emphasised(each.result),
            escape(wording.shortened(wording.answer(review, each))),
            escape(f"{wording.verdict(each)}: {wording.rule_names(each)}"),
        ]
        for each in review.flagged
    ]
    if rows:
        yield table(["Where", "Question", "Answer", "Verdict"], rows)
    for kind, (title, meaning) in wording.KINDS.items():
        yield from _signals(review, wording.of_kind(review, kind), title, meaning)
    yield from _signals(review, review.missed_follow_ups, *wording.MISSED)


def _signals(review: Review, signals: Sequence[Signal], title: str, meaning: str) -> Iterator[str]:
    yield from (f"### {title} ({len(signals)})", meaning)
    lines = []
    for signal in signals:
        aside = "; ".join(filter(None, [wording.place(signal.location), wording.remarks(review, signal)]))
        lines.append(f"- “{escape(signal.text)}” ({escape(aside)})")
    if lines:
        yield "\n".join(lines)
