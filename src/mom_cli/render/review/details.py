"""What lies behind the findings: the guide's questions, and everything in each call."""

from collections.abc import Iterator, Sequence

from mom_cli.console.terminal import count
from mom_cli.render.review import wording
from mom_cli.render.review.outline import Line, Section
from mom_core import Asked, Exchange, Quote, Review, Signal, Summary


def of_guide(summary: Summary) -> list[Section]:
    if not summary.grid:
        return []
    names = dict(zip(map(id, summary.reviews), summary.names, strict=True))

    def source(asked: Asked) -> str:
        place = wording.place(asked.review.turns[asked.exchange.turn].location)
        return f"{names[id(asked.review)]}, {place}"

    rows = []
    for question, found in summary.grid.guide:
        calls = len({id(asked.review) for asked in found})
        answers = [
            Line(text=_answer(asked.review, asked.exchange), aside=source(asked)) for asked in found
        ]
        tally = f"{calls} of {len(summary.reviews)}" if calls else "not found"
        rows.append(Line(text=question.text, tally=tally, inside=answers))
    improvised = [
        Line(text=wording.ending(asked.exchange.result.question, 300), aside=source(asked))
        for asked in summary.grid.improvised
    ]
    note = "The calls in which each question was found. A paraphrase may be missed."
    sections = [
        Section("The guide", rows, note=note),
        Section("Questions that match none in the guide", improvised, shown=0),
    ]
    return [section for section in sections if section.lines]


def of_call(review: Review, person: str) -> list[Section]:
    flagged = [_flagged(review, exchange) for exchange in review.flagged]
    sections = [Section("The call", list(_overview(review))), Section("Flagged questions", flagged)]
    for kind, title in wording.KINDS.items():
        signals = [signal for signal in review.signals if signal.kind == kind]
        sections.append(Section(title, _signals(review, person, signals)))
    missed = _signals(review, person, review.missed_follow_ups)
    note = "You let these pass. Try: When did that last happen?"
    sections.append(Section("Missed follow-ups", missed, note=note))
    return [section for section in sections if section.lines]


def _overview(review: Review) -> Iterator[Line]:
    yield Line(text=f"File: {review.path}")
    if not review.is_notes:
        who = " and ".join(review.interviewers) or "not known"
        yield Line(text=f"Interviewer: {who}", aside=review.why)
    if review.talk_share is None or review.monologue_turn is None:
        yield Line(text="Talk share: withheld", aside=review.withheld or "")
    else:
        start = wording.place(review.turns[review.monologue_turn].location)
        longest = f"longest run {count(review.longest_monologue or 0, 'word')}, at {start}"
        yield Line(text=f"Talk share: {review.talk_share:.0%} of the words", aside=longest)
    if review.commitment_ask is not None:
        asked_at = wording.place(review.turns[review.commitment_ask].location)
        yield Line(text=f"You asked for a next step at {asked_at}")
    for exchange in review.kept:
        reasons = "; ".join(dict.fromkeys(kept.reason or "" for kept in exchange.result.kept))
        question = wording.shortened(exchange.result.question, 80)
        place = wording.place(review.turns[exchange.turn].location)
        yield Line(text=f"Kept: “{question}” at {place}", aside=reasons)


def _answer(review: Review, exchange: Exchange) -> str:
    answer = wording.shortened(wording.answer(review, exchange))
    return wording.quoted(answer, is_note=review.is_notes) if answer else "No answer."


def _flagged(review: Review, exchange: Exchange) -> Line:
    violations = exchange.result.violations
    rules = ", ".join(dict.fromkeys(violation.rule for violation in violations))
    verdict = f"Probably harmless: {violations[0].reason}"
    if exchange.discounted:
        verdict = "Count only the facts in this answer"
    place = wording.place(review.turns[exchange.turn].location)
    answer = Line(text=_answer(review, exchange), aside=verdict)
    return Line(
        text=wording.ending(exchange.result.question, 400),
        aside=f"{place}; {rules}",
        inside=[answer],
        preview=[answer],
    )


def _signals(review: Review, person: str, signals: Sequence[Signal]) -> list[Line]:
    lines = []
    for signal in signals:
        turn = review.turns[signal.turn or 0]
        location = signal.location or turn.location
        quote = Quote(
            signal.id,
            signal.text,
            person,
            review.path,
            location,
            signal.kind,
            signal.by,
            None,
            review.is_notes,
        )
        remarks = [f"names {' and '.join(signal.details)}"] if signal.details else []
        if turn.role == "unknown":
            remarks.append("speaker in doubt")
        source = wording.place(location) + ("" if quote.is_confirmed else ", suggested")
        lines.append(Line(quote=quote, source=source, aside="; ".join(remarks)))
    return lines
