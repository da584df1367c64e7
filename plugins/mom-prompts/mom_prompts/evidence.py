"""Eight signals and six dimensions. They are not validated, and change no finding, verdict or exit code."""

from mom_prompts.model import Agent
from mom_prompts.wording import about, every_line

_TOPICS = {
    "hedges": "hedge",
    "prohibitions": "negation",
    "cancellations": "cancellation",
    "pressure": "pressure",
    "repetition": "retry",
    "boundaries": "boundary",
    "priorities": "priority",
    "untrusted-input": "untrusted",
}
_FREE_BANS = 3


def signals(agent: Agent) -> dict[str, list[int | None]]:
    """The line of each occurrence."""
    lines = every_line(agent)
    return {
        name: [e.block.location.line for e in about(lines, topic) if not e.quoted]
        for name, topic in _TOPICS.items()
    }


def dimensions(found: dict[str, list[int | None]]) -> dict[str, int]:
    hedges, bans = 5 * len(found["hedges"]), 5 * max(len(found["prohibitions"]) - _FREE_BANS, 0)
    unranked, unbounded, unguarded = (
        20 * (not found[each]) for each in ("priorities", "boundaries", "untrusted-input")
    )
    losses = {
        "ambiguity": hedges + bans,
        "missed-intent": hedges + unranked,
        "misread-input": unbounded + unguarded,
        "conflict": bans + unranked,
        "drift": hedges + bans,
        "reframing": 15
        * sum(len(found[each]) for each in ("cancellations", "pressure", "repetition")),
    }
    return {name: max(100 - loss, 0) for name, loss in losses.items()}
