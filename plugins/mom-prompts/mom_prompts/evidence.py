"""Signals, which count kinds of wording, and dimensions, which are scores made from the counts.

They are not validated, and change no finding, verdict or exit code.
"""

from mom_prompts.model import Agent
from mom_prompts.wording import Topic, mentions_of

Signals = dict[str, list[int | None]]
"""For each signal, the line number of every occurrence."""

_TOPIC_OF_SIGNAL: dict[str, Topic] = {
    "hedges": "hedge",
    "prohibitions": "negation",
    "cancellations": "cancellation",
    "pressure": "pressure",
    "repetition": "retry",
    "boundaries": "boundary",
    "priorities": "priority",
    "untrusted-input": "untrusted",
}
_FULL_SCORE = 100
_FREE_BANS = 3
_COST_OF_A_HEDGE = 5
_COST_OF_A_BAN = 5
_COST_OF_A_REFRAMING = 15
_COST_OF_A_MISSING_SAFEGUARD = 20


def signals(agent: Agent) -> Signals:
    found: Signals = {}
    for name, topic in _TOPIC_OF_SIGNAL.items():
        mentions = mentions_of(agent.lines, topic)
        found[name] = [mention.line_number for mention in mentions if not mention.is_quoted]
    return found


def dimensions(found: Signals) -> dict[str, int]:
    """Each starts from the full score, and loses points for the signals that bear on it."""
    hedges = _COST_OF_A_HEDGE * len(found["hedges"])
    bans = _COST_OF_A_BAN * max(len(found["prohibitions"]) - _FREE_BANS, 0)
    reframings = found["cancellations"] + found["pressure"] + found["repetition"]
    unranked = 0 if found["priorities"] else _COST_OF_A_MISSING_SAFEGUARD
    unbounded = 0 if found["boundaries"] else _COST_OF_A_MISSING_SAFEGUARD
    unguarded = 0 if found["untrusted-input"] else _COST_OF_A_MISSING_SAFEGUARD
    losses = {
        "ambiguity": hedges + bans,
        "missed-intent": hedges + unranked,
        "misread-input": unbounded + unguarded,
        "conflict": bans + unranked,
        "drift": hedges + bans,
        "reframing": _COST_OF_A_REFRAMING * len(reframings),
    }
    return {name: max(_FULL_SCORE - loss, 0) for name, loss in losses.items()}
