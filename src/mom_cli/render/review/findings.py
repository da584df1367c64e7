"""What a review says of all the calls together, in the order in which a founder needs it."""

from collections.abc import Iterable, Iterator

from mom_cli.console.terminal import count
from mom_cli.render.review import wording
from mom_cli.render.review.outline import Line, Section
from mom_core import Assumption, Evidence, Quote, Reaction, Summary

_BY_PHRASES = (
    "What is “suggested” was found by phrases, which miss most objections and find no problems "
    "or requests. `mom listen setup` gets a model that does far better."
)
_SUGGESTED = "What is “suggested” is a program's guess, which no person has confirmed."
_MOST_WORDS_IN_A_BARE_ANSWER = 5
_LONGEST_QUESTION = 90
_LONGEST_PITCH = 160
_MOST_TOOLS = 8


def introduction(summary: Summary) -> str:
    return _BY_PHRASES if "phrases" in summary.listeners and summary.reviews else _SUGGESTED


def title(summary: Summary) -> str:
    if len(summary.people) == 1:
        return summary.people[0]
    calls = len(summary.reviews)
    in_calls = f", in {count(calls, 'call')}" if calls > len(summary.people) else ""
    return wording.people(len(summary.people)) + in_calls


def sections(summary: Summary) -> list[Section]:
    """A section with nothing to say is left out."""
    everything = [
        Section("Takeaway", [Line(text=text) for text in summary.takeaway.splitlines() if text]),
        Section("Not read", _messages([*summary.problems, *summary.unread], "objection")),
        Section("Left out", _messages(summary.left_out, ""), shown=5),
        Section("To check", _messages(summary.warnings, "fluff"), shown=5),
        Section("Problems", list(_themes(summary))),
        _of_evidence(
            "Problems with no theme yet" if summary.themes else "Problems",
            summary.unthemed,
            summary,
            shown=3 if summary.themes else 6,
        ),
        Section("Assumptions", [_assumption(item, summary) for item in summary.assumptions]),
        Section(
            "Reactions",
            [_reaction(reaction, summary) for reaction in summary.reactions],
            tally=_against(summary),
            shown=15,
        ),
        _of_evidence("Commitments", summary.commitments, summary, shown=None),
        Section(
            "To confirm",
            [_to_confirm(quote, summary) for quote in summary.to_confirm],
            note="The listener was unsure of these, so they are in no count.",
            shown=3,
        ),
        _of_evidence("What they do and pay today", summary.today, summary, 4, _tools(summary)),
        _of_evidence("Requests", summary.requests, summary, 2, "Ask “why?” about each of these."),
        # A summary to share has no calls, and its reader makes no next one.
        Section("The next call", list(_next_call(summary)) if summary.reviews else []),
    ]
    return [section for section in everything if section.lines or section.tally]


def quote_line(quote: Quote, summary: Summary, text: str = "", tone: str = "") -> Line:
    """A bare answer means little without its question, and so does a no."""
    is_bare = len(quote.text.split()) <= _MOST_WORDS_IN_A_BARE_ANSWER
    needs_question = is_bare or quote.kind == "objection"
    asked = quote.question if needs_question else None
    aside = f"to “{wording.ending(asked, _LONGEST_QUESTION)}”" if asked else ""
    return Line(text=text, quote=quote, source=_source(quote, summary), aside=aside, tone=tone)


def _source(quote: Quote, summary: Summary) -> str:
    person = quote.person if len(summary.people) > 1 else ""
    parts = [person, wording.place(quote.location), "" if quote.is_confirmed else "suggested"]
    return ", ".join(filter(None, parts))


def _messages(messages: Iterable[object], tone: str) -> list[Line]:
    return [Line(text=str(message), tone=tone, is_message=True) for message in messages]


def _quotes(evidence: Evidence, summary: Summary) -> list[Line]:
    return [quote_line(quote, summary) for quote in evidence.quotes]


def _of_evidence(
    title: str, evidence: Evidence, summary: Summary, shown: int | None, note: str = ""
) -> Section:
    tally = wording.tally(evidence, len(summary.people))
    return Section(title, _quotes(evidence, summary), tally=tally, note=note, shown=shown)


def _themes(summary: Summary) -> Iterator[Line]:
    for theme in summary.themes:
        tally = wording.tally(theme.evidence, len(summary.people)) or "no quotes yet"
        quotes = _quotes(theme.evidence, summary)
        yield Line(text=theme.name, tally=tally, tone="problem", inside=quotes, preview=quotes[:1])


def _assumption(assumption: Assumption, summary: Summary) -> Line:
    sides = [
        ("supported by", "Supports", "fact", assumption.supported_by),
        ("contradicted by", "Contradicts", "objection", assumption.contradicted_by),
        ("only talk from", "Only talk", "fluff", assumption.only_talk),
    ]
    counts = []
    best = []
    every = []
    for verb, label, tone, evidence in sides:
        if evidence.confirmed or evidence.suggested:
            counts.append(f"{verb} {_number(evidence)}")
        lines = [quote_line(quote, summary, label, tone) for quote in evidence.quotes]
        best += lines[:1]
        every += lines
    if counts and assumption.no_evidence:
        counts.append(f"no evidence from {assumption.no_evidence}")
    tally = "; ".join(counts) or "no evidence marked yet"
    return Line(text=assumption.name, tally=tally, inside=every, preview=best)


def _number(evidence: Evidence) -> str:
    if evidence.confirmed and evidence.suggested:
        return f"{evidence.confirmed} confirmed, {evidence.suggested} more suggested"
    return str(evidence.confirmed) if evidence.confirmed else f"{evidence.suggested} suggested"


def _against(summary: Summary) -> str:
    against = [reaction for reaction in summary.reactions if reaction.verdict in ("no", "doubt")]
    confirmed = sum(reaction.is_confirmed for reaction in against)
    tally = wording.tally(Evidence((), confirmed, len(against) - confirmed), len(summary.people))
    return f"no or doubt from {tally}" if tally and len(summary.people) > 1 else ""


def _reaction(reaction: Reaction, summary: Summary) -> Line:
    verdict = wording.VERDICTS[reaction.verdict]
    quote = reaction.quote
    source = wording.place(quote.location) if quote else ""
    if not reaction.is_confirmed:
        verdict += " (suggested)"
    elif quote and not quote.is_confirmed:
        source += ", quote suggested"
    tones = {"no": "objection", "doubt": "objection", "committed": "commitment"}
    answered = reaction.pitch or (quote and quote.question)
    return Line(
        text=reaction.person,
        tally=verdict,
        quote=quote,
        source=source,
        aside=f"to “{wording.shortened(answered, _LONGEST_PITCH)}”" if answered else "",
        tone=tones.get(reaction.verdict, ""),
    )


def _to_confirm(quote: Quote, summary: Summary) -> Line:
    return quote_line(quote, summary, f"{(quote.kind or '').capitalize()}?", quote.kind or "")


def _tools(summary: Summary) -> str:
    named = [
        f"{tool} ({wording.people(people)})" if people > 1 else tool
        for tool, people in summary.tools[:_MOST_TOOLS]
    ]
    more = len(summary.tools) - len(named)
    ending = f", and {more} more." if more else "."
    return f"Tools named: {', '.join(named)}{ending}" if named else ""


def _next_call(summary: Summary) -> Iterator[Line]:
    untested = [
        Line(text=assumption.name)
        for assumption in summary.assumptions
        if not any(
            side.confirmed or side.suggested
            for side in (assumption.supported_by, assumption.contradicted_by)
        )
    ]
    if untested:
        yield _first_of("Look for evidence on", untested)
    if summary.never_asked:
        unasked = [Line(text=question.text) for question in summary.never_asked]
        yield _first_of("Not found in any call, so ask", unasked)
    for technique in summary.techniques[:2]:
        where = wording.place(technique.advice.location)
        if len(summary.reviews) > 1:
            where = f"{_name_of(technique.review, summary)}, {where}"
        if technique.calls > 1:
            where += f"; likewise in {count(technique.calls - 1, 'other call')}"
        yield Line(text=technique.advice.text, aside=where)


def _name_of(review: object, summary: Summary) -> str:
    pairs = zip(summary.reviews, summary.names, strict=True)
    return next(name for candidate, name in pairs if candidate is review)


def _first_of(advice: str, items: list[Line]) -> Line:
    return Line(text=f"{advice}: {items[0].text}", inside=items[1:])
