"""The categories that a signal can have, which the review gives a meaning."""

# A sentence has one kind: the first of these that it holds.
KINDS = ("commitment", "objection", "compliment", "fact", "practice", "fluff")
EVIDENCE = ("fact", "practice")
POLITENESS = ("compliment", "fluff")
DETAILS = ("money", "time", "workaround", "tool")
ASKS_FOR_SPECIFICS, ASKS_ABOUT_NOW, ASKS_FOR_COMMITMENT, ASKS_FOR_VERDICT, PITCHES, FLOATS_IDEA = (
    _MOVES
) = (
    "asks-for-specifics",
    "asks-about-now",
    "asks-for-commitment",
    "asks-for-a-verdict",
    "pitches",
    "floats-the-idea",
)
SIGNAL_CATEGORIES = (*KINDS, *DETAILS, *_MOVES)
