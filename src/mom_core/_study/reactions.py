"""How each person took the idea, and the quote that decides it."""

import attrs

from mom_core._review.model import YOU, Signal, Verdict
from mom_core._study.evidence import Quote, Talk, worth

_KIND_THAT_DECIDES: dict[Verdict, str] = {
    "no": "objection",
    "doubt": "objection",
    "committed": "commitment",
    "polite": "compliment",
}


@attrs.frozen
class Reaction:
    person: str
    verdict: Verdict
    is_confirmed: bool
    quote: Quote | None = None
    pitch: str | None = None
    """The description of the idea that the quote answered."""


def reaction_of(person: str, calls: list[Talk]) -> Reaction:
    heard = [(talk, signal) for talk in calls for signal in talk.review.signals]
    decided = [talk.review.verdict for talk in calls if talk.review.verdict]
    was_pitched = any(talk.review.pitches for talk in calls)
    signals = [signal for _, signal in heard]
    verdict = decided[-1] if decided else _verdict(signals, was_pitched)
    fitting = [pair for pair in heard if pair[1].kind == _KIND_THAT_DECIDES.get(verdict)]
    if not fitting:
        return Reaction(person, verdict, bool(decided))
    talk, signal = max(fitting, key=lambda pair: (pair[1].by == YOU, worth(pair[1])))
    is_confirmed = bool(decided) or signal.by == YOU
    quote = talk.quote(signal.id)
    return Reaction(person, verdict, is_confirmed, quote, _pitch_before(signal, talk))


def _verdict(signals: list[Signal], was_pitched: bool) -> Verdict:
    """What a person has confirmed is not outvoted by what is only suggested."""
    deciding = [signal for signal in signals if signal.kind in ("objection", "commitment")]
    confirmed = [signal for signal in deciding if signal.by == YOU]
    kinds = [signal.kind for signal in confirmed or deciding]
    objections = kinds.count("objection")
    compliments = sum(signal.kind == "compliment" for signal in signals)
    if "commitment" in kinds and objections <= compliments:
        return "committed"
    if objections:
        return "no" if objections > compliments else "doubt"
    return "polite" if was_pitched or compliments else "not-pitched"


def _pitch_before(signal: Signal, talk: Talk) -> str | None:
    earlier = [pitch for pitch in talk.review.pitches if pitch.turn < (signal.turn or 0)]
    latest_turn = [pitch.text for pitch in earlier if pitch.turn == earlier[-1].turn]
    return " ".join(latest_turn) or None
