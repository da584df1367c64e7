"""A review as Markdown, for a team's notes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from mom_cli.render.markdown_parts import emphasised, escape, messages, table
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Call, Summary
from mom_core import Asked, Location, Review, Signal, Study


def render(summary: Summary) -> str:
    parts = ["# Interview review", *(_summary(summary) if summary.calls else ())]
    if len(summary.calls) > 1:
        rows = ([escape(call.name), *wording.figures(call.review)] for call in summary.calls)
        parts += ["## Call by call", table(wording.COLUMNS, rows)]
    parts += _guide(summary, summary.study) if summary.study else ()
    parts += [part for call in summary.calls for part in _review(call.name, call.review)]
    return "\n\n".join([*parts, *messages("Not reviewed", summary.problems)]) + "\n"


def _item(summary: Summary, call: Call, text: str, location: Location | None) -> str:
    return f"- {escape(text)} ({escape(summary.source(call, wording.place(location)))})"


def _summary(summary: Summary) -> Iterator[str]:
    for finding in summary.findings():
        yield f"**{finding.title}:** {finding.tally}"
        if finding.quotes:
            yield "\n".join(
                _item(summary, call, f"“{each.text}”", each.location)
                for call, each in finding.quotes
            )
    if named := summary.named():
        yield f"**Tools, sums and times named:** {escape(named)}"
    yield f"**Politeness and fluff:** {summary.politeness()}"
    if steps := summary.steps():
        yield "**Next call**"
        yield "\n".join(_item(summary, call, each.text, each.location) for call, each, _ in steps)


def _guide(summary: Summary, study: Study) -> Iterator[str]:
    def items(asked: Sequence[Asked], text: Callable[[Asked], str]) -> str:
        return "\n".join(
            _item(
                summary,
                summary.call_of(each.review),
                text(each),
                each.review.turns[each.exchange.turn].location,
            )
            for each in asked
        )

    rows = (
        [
            escape(question.text),
            *(
                "●" if any(each.review is call.review for each in asked) else "·"
                for call in summary.calls
            ),
        ]
        for question, asked in study.guide
    )
    yield from ("## The guide", "● found, · not found.")
    yield table(["Question", *(escape(call.name) for call in summary.calls)], rows)
    for heading, group in groupby(study.guide, lambda pair: pair[0].location.heading):
        yield from [f"### {escape(heading)}"] if heading else []
        for question, asked in group:
            yield f"**{escape(question.text)}**"
            yield (
                items(asked, lambda each: f"“{wording.answer(each.review, each.exchange)}”")
                or "Not found."
            )
    if study.improvised:
        yield "### Improvised, or reworded past recognition"
        yield items(study.improvised, lambda each: each.exchange.result.question)


def _review(name: str, review: Review) -> Iterator[str]:
    yield f"## {escape(name)}"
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
        aside = "; ".join(
            filter(None, [wording.place(signal.location), wording.remarks(review, signal)])
        )
        lines.append(f"- “{escape(signal.text)}” ({escape(aside)})")
    if lines:
        yield "\n".join(lines)
