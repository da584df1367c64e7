"""What a review of one call holds."""

from typing import Literal

import attrs

from mom_core._model.blocks import Location
from mom_core._model.results import LintResult
from mom_core._model.script import Turn
from mom_core._model.sentence import Sentence

YOU = "you"
"""Who a signal or a tie is `by` once a person has decided it."""

Relation = Literal["theme", "supports", "contradicts"]
Verdict = Literal["no", "doubt", "polite", "committed", "not-pitched"]


@attrs.frozen
class Signal:
    """One sentence of an answer. `span` indexes the answer. A review adds `turn` and `location`."""

    kind: str
    text: str
    span: tuple[int, int]
    details: tuple[str, ...] = ()
    """What a fact, a practice or a problem names: money, time, workaround or tool."""
    location: Location | None = None
    turn: int | None = None
    discounted: bool = False
    """It is fluff or a compliment that a flagged question drew out."""
    named: tuple[str, ...] = ()
    """The tools, sums and lengths of time, in their own words."""
    tools: tuple[str, ...] = ()
    problem: bool = False
    """It names a problem of theirs, whatever its kind."""
    id: str = ""
    by: str = "phrases"
    score: float | None = None


@attrs.frozen
class Tie:
    """A sentence, as evidence for a theme, or for or against an assumption."""

    sentence: str
    """Its id."""
    relation: Relation
    name: str
    by: str = YOU


@attrs.frozen
class Advice:
    topic: str
    """pitch, talk, questions, next-step, follow-up or specifics."""
    text: str
    location: Location
    turn: int


@attrs.frozen
class Exchange:
    """A question, and the answer that it produced. `turn` and `answers` index the call's turns."""

    turn: int
    result: LintResult
    answers: tuple[int, ...]

    @property
    def discounted(self) -> bool:
        """False if every finding was softened, as for a request to record or a real ask."""
        violations = self.result.violations
        return any(found.severity == "error" or not found.reason for found in violations)


@attrs.frozen
class Review:
    path: str
    turns: tuple[Turn, ...]
    interviewers: tuple[str, ...]
    why: str
    questions: int
    """How many of the interviewer's turns ask something or were flagged."""
    talk_share: float | None
    withheld: str | None
    """Why the share and the monologue are not given."""
    longest_monologue: int | None
    """In words. `monologue_turn` is where it starts."""
    monologue_turn: int | None
    flagged: tuple[Exchange, ...]
    signals: tuple[Signal, ...]
    missed_follow_ups: tuple[Signal, ...]
    commitment_ask: int | None
    """The first turn that asks for time, an introduction or money."""
    kept: tuple[Exchange, ...] = ()
    """The questions with a finding that was kept."""
    part: int | None = None
    """Which interview this is, from 1, in a file of several."""
    pitch_turn: int | None = None
    """The first turn that describes the idea."""
    exchanges: tuple[Exchange, ...] = attrs.field(default=(), repr=False)
    """Everything that the interviewers said, but for murmurs."""
    advice: tuple[Advice, ...] = ()
    is_notes: bool = False
    """Somebody wrote it down, so a sentence may be a paraphrase."""
    title: str | None = None
    """What the file calls this interview or this person."""
    unread: tuple[str, ...] = ()
    """What in the file was not read, such as a scanned page."""
    sentences: tuple[Sentence, ...] = attrs.field(default=(), repr=False)
    pitches: tuple[Sentence, ...] = attrs.field(default=(), repr=False)
    listener: str = "phrases"
    to_confirm: tuple[Signal, ...] = ()
    """What the listener was unsure of. These are in no count."""
    ties: tuple[Tie, ...] = ()
    person: str | None = None
    """The name that the study gives them."""
    verdict: Verdict | None = None
    """Their reaction to the idea, if the study has decided it."""
