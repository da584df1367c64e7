"""What the commands of `mom study` print."""

import os
from collections.abc import Iterator, Sequence

from mom_cli.console.terminal import count
from mom_cli.render.json_parts import document, location
from mom_cli.render.review import json, pretty, wording
from mom_cli.render.review.outline import Line
from mom_core import CheckedQuotation, MomError, Quote, Review, Summary

_TONES = {"found": "fact", "altered": "fluff", "absent": "objection"}


def found(quotes: Sequence[Quote], limit: int, output_format: str) -> str:
    shown = quotes[:limit]
    more = len(quotes) - len(shown)
    if output_format == "json":
        return document(quotes=[json.quote(quote) for quote in shown], more=more)
    if not quotes:
        return "No sentence fits.\n"
    lines = [Line(quote=quote, source=_source_and_kind(quote)) for quote in shown]
    ending = f"… {more} more fit less well; --limit shows them.\n" if more else ""
    return pretty.listed(lines) + ending


def _source(quote: Quote) -> str:
    return f"{quote.person}, {wording.place(quote.location)}"


def _source_and_kind(quote: Quote) -> str:
    return f"{_source(quote)}, {quote.kind}" if quote.kind else _source(quote)


def call(summary: Summary, file: str, output_format: str) -> str:
    reviews = [
        review
        for review in summary.reviews
        if os.path.abspath(review.path) == os.path.abspath(file)
    ]
    if not reviews:
        causes = [*summary.problems, *summary.notices]
        cause = next((told for told in causes if told.path in (None, os.path.relpath(file))), None)
        raise MomError(str(cause or f"{file} is no call of this study"))
    sentences = [sentence for review in reviews for sentence in _sentences(review)]
    if output_format == "json":
        return document(sentences=sentences)
    lines = [
        Line(
            text=f"[{sentence['id']}] {sentence['speaker'] or 'Unknown'}: {sentence['text']}",
            aside=str(sentence["kind"] or ""),
        )
        for sentence in sentences
    ]
    return pretty.listed(lines)


def _sentences(review: Review) -> Iterator[dict[str, object]]:
    kinds = {signal.id: signal.kind for signal in review.signals}
    for sentence in review.sentences:
        yield {
            "id": sentence.id,
            "part": review.part,
            "speaker": sentence.speaker,
            "role": sentence.role,
            "text": sentence.text,
            "kind": kinds.get(sentence.id),
            "location": location(sentence.location),
        }


def checked(quotations: Sequence[CheckedQuotation], output_format: str) -> str:
    if output_format == "json":
        return document(quotes=[_as_json(quotation) for quotation in quotations])
    if not quotations:
        return "No quotations were found in it, so nothing was checked.\n"
    right = sum(quotation.status == "found" for quotation in quotations)
    lines = [_as_line(quotation) for quotation in quotations]
    total = f"{right} of {count(len(quotations), 'quotation')} found."
    interviewers = sum(quotation.is_interviewers for quotation in quotations)
    if interviewers:
        total += f" The interviewer said {count(interviewers, 'quotation')}, not the customer."
    return f"{pretty.listed(lines)}\n{total}\n"


def _as_json(quotation: CheckedQuotation) -> dict[str, object]:
    source = quotation.source
    return {
        "text": quotation.text,
        "status": quotation.status,
        "path": source.path if source else None,
        "location": location(source.location) if source else None,
        "original": quotation.original,
        "by_interviewer": quotation.is_interviewers,
        "from_notes": bool(source and source.is_note),
        "written_at": location(quotation.written_at),
    }


def _as_line(quotation: CheckedQuotation) -> Line:
    source = quotation.source
    remarks = []
    if source and quotation.status == "altered":
        original = wording.quoted(quotation.original or source.text, is_note=source.is_note)
        remarks.append(Line(text=f"The original: {original}"))
    if quotation.is_interviewers:
        remarks.append(Line(text="These are the interviewer's words.", tone="objection"))
    elif source and source.is_note:
        remarks.append(Line(text="This is from notes, so it may be a paraphrase."))
    return Line(
        text=f"“{quotation.text}” at {wording.place(quotation.written_at)}",
        tally=quotation.status,
        tone="objection" if quotation.is_interviewers else _TONES[quotation.status],
        aside=_source(source) if source else "",
        inside=remarks,
    )
