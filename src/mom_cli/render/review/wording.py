"""The words that every format uses for a review, so that they all say the same."""

from mom_cli.console.terminal import count
from mom_core import Evidence, Exchange, Location, Quote, Review

# The title of each kind, with the evidence first.
KINDS = {
    "objection": "Objections",
    "commitment": "Commitments",
    "problem": "Problems",
    "practice": "Practices",
    "fact": "Facts",
    "request": "Requests",
    "compliment": "Compliments",
    "fluff": "Fluff",
}
VERDICTS = {
    "no": "no",
    "doubt": "doubt",
    "committed": "committed",
    "polite": "polite",
    "not-pitched": "not pitched",
}


def place(location: Location | None) -> str:
    if location is None:
        return ""
    return location.time or (f"line {location.label}" if location.line else location.label)


def people(number: int) -> str:
    return "1 person" if number == 1 else f"{number:,} people"


def tally(evidence: Evidence, everybody: int) -> str:
    """It never says "0 of 10", because a listener may well have missed what is there."""
    confirmed = evidence.confirmed
    suggested = evidence.suggested
    if confirmed and suggested:
        return f"{confirmed} confirmed, {suggested} more suggested, of {everybody}"
    if suggested:
        return f"{suggested} of {everybody} suggested"
    return f"{confirmed} of {everybody}" if confirmed else ""


def quoted(text: str, *, is_note: bool) -> str:
    """A note may be a paraphrase, so it never stands in quotation marks."""
    return f"Note: {text}" if is_note else f"“{text}”"


def said(quote: Quote, most: int) -> str:
    return quoted(shortened(quote.text, most), is_note=quote.is_note)


def answer(review: Review, exchange: Exchange) -> str:
    return " ".join(review.turns[index].text for index in exchange.answers)


def shortened(text: str, most: int = 400) -> str:
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + " …"


def ending(text: str, most: int) -> str:
    """A spoken turn comes to its question last."""
    return text if len(text) <= most else "… " + text[-most:].split(" ", 1)[-1]


def glance(review: Review) -> str:
    """One call in a few words."""
    parts = ["notes"] if review.is_notes else []
    if review.talk_share is not None:
        parts.append(f"you spoke {review.talk_share:.0%}")
    if review.flagged:
        parts.append(f"{len(review.flagged)} of {count(review.questions, 'question')} flagged")
    return ", ".join(parts)
