"""What the model says of a sentence: a row of scores, each from 0 to 1."""

KINDS = ("none", "fact", "practice", "fluff", "compliment", "objection", "request", "commitment")
"""The first columns. Their scores add up to one."""

PROBLEM = len(KINDS)
PITCH = PROBLEM + 1
COLUMNS = PITCH + 1

Scores = list[list[float]]
"""A row for each sentence of a call."""
