"""At most three things to do differently in the next call, the costliest first."""

from collections.abc import Iterator
from itertools import islice

from mom_core._review.model import Advice, Exchange, Review
from mom_core._rules.signal_kinds import EVIDENCE

_MOST_PIECES = 3
_TALKATIVE = 0.45


def advice_for(review: Review) -> tuple[Advice, ...]:
    """Notes show the questions, but not what else the interviewer said, or left unsaid."""
    pieces = _on_questions(review) if review.is_notes else _on_a_transcript(review)
    return tuple(islice(pieces, _MOST_PIECES))


def _on_a_transcript(review: Review) -> Iterator[Advice]:
    if review.pitch_turn is not None:
        text = (
            "You described your idea, and after that people are polite. "
            "Keep it back until you have their story."
        )
        yield _at(review, review.pitch_turn, "pitch", text)
    share = review.talk_share or 0
    if share > _TALKATIVE and review.monologue_turn is not None:
        text = f"You did {share:.0%} of the talking, most of all here. Ask, and then wait."
        yield _at(review, review.monologue_turn, "talk", text)
    has_commitment = any(signal.kind == "commitment" for signal in review.signals)
    if review.interviewers and review.commitment_ask is None and not has_commitment:
        text = "No ask for a next step was found. End by asking for time, an introduction or money."
        yield _at(review, len(review.turns) - 1, "next-step", text)
    yield from _on_questions(review)
    if review.missed_follow_ups:
        text = "You let a general claim pass. Ask: When did that last happen?"
        yield _at(review, review.missed_follow_ups[0].turn or 0, "follow-up", text)
    if review.interviewers and not any(signal.kind in EVIDENCE for signal in review.signals):
        text = "No fact was found. Open with: Tell me about the last time…"
        yield _at(review, 0, "specifics", text)


def _on_questions(review: Review) -> Iterator[Advice]:
    errors = [exchange for exchange in review.flagged if _has_an_error(exchange)]
    if len(errors) > 1:
        text = (
            f"Of the flagged questions, {len(errors)} plainly invited a guess or a courtesy. "
            "Ask about the past."
        )
        yield _at(review, errors[0].turn, "questions", text)


def _has_an_error(exchange: Exchange) -> bool:
    return any(violation.severity == "error" for violation in exchange.result.violations)


def _at(review: Review, turn: int, topic: str, text: str) -> Advice:
    return Advice(topic, text, review.turns[turn].location, turn)
