"""Weighs evidence. Where a step has to guess, a table of named cues scores each candidate."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

import attrs

Candidate = TypeVar("Candidate")


@attrs.frozen
class Cue(Generic[Candidate]):
    """One piece of evidence. A negative weight counts against the candidate."""

    name: str
    weight: float
    strength: Callable[[Candidate], float]
    """How far it holds, from 0 to 1. A cue that either holds or does not gives a `bool`."""


def score(candidate: Candidate, cues: Iterable[Cue[Candidate]]) -> float:
    return sum(cue.weight * cue.strength(candidate) for cue in cues)
