"""At most three things to do differently in the next call, the costliest first."""

from collections.abc import Iterator
from itertools import islice

from mom_core._review.model import Advice, Review
from mom_core._rules.signal_kinds import EVIDENCE

_MOST, _TALKATIVE = 3, 0.45


def advice_for(review: Review) -> tuple[Advice, ...]:
    return tuple(islice(_all(review), _MOST))


def _all(review: Review) -> Iterator[Advice]:
    def at(turn: int, topic: str, text: str) -> Advice:
        return Advice(topic, text, review.turns[turn].location, turn)

    if review.pitch_turn is not None:
        text = "You described your idea, and after that people are polite. Keep it back until you have their story."
        yield at(review.pitch_turn, "pitch", text)
    if review.talk_share and review.talk_share > _TALKATIVE and review.monologue_turn is not None:
        text = (
            f"You did {review.talk_share:.0%} of the talking, most of all here. Ask, and then wait."
        )
        yield at(review.monologue_turn, "talk", text)
    if review.interviewers and review.commitment_ask is None:
        text = "No ask for a next step was found. End by asking for time, an introduction or money."
        yield at(len(review.turns) - 1, "next-step", text)
    errors = [
        each
        for each in review.flagged
        if any(one.severity == "error" for one in each.result.violations)
    ]
    if len(errors) > 1:
        text = f"Of the flagged questions, {len(errors)} plainly invited a guess or a courtesy. Ask about the past."
        yield at(errors[0].turn, "questions", text)
    for missed in review.missed_follow_ups[:1]:
        text = "You let a general claim pass. Ask: When did that last happen?"
        yield at(missed.turn or 0, "follow-up", text)
    if review.interviewers and not any(each.kind in EVIDENCE for each in review.signals):
        yield at(0, "specifics", "No fact was found. Open with: Tell me about the last time…")
