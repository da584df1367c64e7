"""What every format says about a review, so that they all say the same."""

from mom_cli.console.terminal import count
from mom_core import Exchange, Location, Review, Signal

# The title and the meaning of each kind, with the evidence first.
KINDS = {
    "objection": ("Objections", "They turn the idea down, doubt it, or have no such problem."),
    "commitment": ("Commitments", "Time, an introduction or money, actually offered."),
    "practice": ("Practices", "What they do, use or pay for now."),
    "fact": ("Facts", "Specific past events."),
    "compliment": ("Compliments", "Praise of the idea. It costs nothing."),
    "fluff": ("Fluff", "Generic, future or hypothetical claims."),
}
MISSED = (
    "Missed follow-ups",
    "Fluff after which you did not ask for a specific case. Try: When did that last happen?",
)
COLUMNS = [
    "Call",
    "Talk share",
    "Flagged",
    *(title for title, _ in KINDS.values()),
    "Asked to commit",
]


def place(location: Location | None) -> str:
    if location is None:
        return ""
    return location.time or (f"line {location.label}" if location.line else location.label)


def overview(review: Review) -> list[tuple[str, str]]:
    who = (
        f"{' and '.join(review.interviewers)} ({review.why})"
        if review.interviewers
        else f"not known ({review.why})"
    )
    rows = [("Interviewer", who)]
    if review.talk_share is None or review.monologue_turn is None:
        rows.append(("Talk share", f"withheld: {review.withheld}"))
    else:
        start = place(review.turns[review.monologue_turn].location)
        rows.append(("Talk share", f"{review.talk_share:.0%} of the words"))
        rows.append(
            ("Longest monologue", f"{count(review.longest_monologue or 0, 'word')}, at {start}")
        )
    ask = review.commitment_ask
    return [
        *rows,
        ("Flagged", f"{len(review.flagged)} of {count(review.questions, 'question')}"),
        *(("Kept", _kept(review, each)) for each in review.kept),
        (
            "Commitment",
            "no ask was found"
            if ask is None
            else f"asked for at {place(review.turns[ask].location)}",
        ),
    ]


def _kept(review: Review, exchange: Exchange) -> str:
    reasons = "; ".join(dict.fromkeys(each.reason or "" for each in exchange.result.kept))
    return f"“{shortened(exchange.result.question, 80)}” at {place(review.turns[exchange.turn].location)} ({reasons})"


def of_kind(review: Review, kind: str) -> list[Signal]:
    return [signal for signal in review.signals if signal.kind == kind]


def remarks(review: Review, signal: Signal) -> str:
    found = [f"names {' and '.join(signal.details)}"] if signal.details else []
    if signal.turn is not None and review.turns[signal.turn].role == "unknown":
        found.append("speaker in doubt")
    return "; ".join(found)


def answer(review: Review, exchange: Exchange) -> str:
    return " ".join(review.turns[index].text for index in exchange.answers)


def shortened(text: str, most: int = 400) -> str:
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + " …"


def ending(text: str, most: int) -> str:
    """A spoken turn comes to its question last."""
    return text if len(text) <= most else "… " + text[-most:].split(" ", 1)[-1]


def verdict(exchange: Exchange) -> str:
    return (
        "Count only the facts in this answer"
        if exchange.discounted
        else f"Probably harmless ({exchange.result.violations[0].reason})"
    )


def rule_names(exchange: Exchange) -> str:
    return ", ".join(dict.fromkeys(each.rule for each in exchange.result.violations))


def figures(review: Review) -> list[str]:
    """What follows a call's name, under COLUMNS."""
    return [
        "withheld" if review.talk_share is None else f"{review.talk_share:.0%}",
        f"{len(review.flagged)} of {review.questions}",
        *(str(len(of_kind(review, kind))) for kind in KINDS),
        "no" if review.commitment_ask is None else "yes",
    ]
