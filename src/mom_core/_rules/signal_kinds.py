"""The categories that a signal can have, which the review gives a meaning."""

# A sentence has one kind: the first of these that it holds.
KINDS = ("commitment", "objection", "compliment", "request", "fact", "practice", "fluff", "problem")
EVIDENCE = ("fact", "practice")
POLITENESS = ("compliment", "fluff")

# What a fact or a practice names.
DETAILS = ("money", "time", "workaround", "tool")

# What an interviewer's turn does.
ASKS_FOR_SPECIFICS = "asks-for-specifics"
ASKS_ABOUT_NOW = "asks-about-now"
ASKS_FOR_COMMITMENT = "asks-for-commitment"
ASKS_FOR_VERDICT = "asks-for-a-verdict"
PITCHES = "pitches"
FLOATS_IDEA = "floats-the-idea"
_MOVES = (
    ASKS_FOR_SPECIFICS,
    ASKS_ABOUT_NOW,
    ASKS_FOR_COMMITMENT,
    ASKS_FOR_VERDICT,
    PITCHES,
    FLOATS_IDEA,
)

SIGNAL_CATEGORIES = (*KINDS, *DETAILS, *_MOVES)
