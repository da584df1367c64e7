"""What a review of one call holds."""

import attrs

from mom_core._model.blocks import Location
from mom_core._model.results import LintResult
from mom_core._model.script import Turn
from mom_core._review.signals import Signal


@attrs.frozen
class Advice:
    topic: str
    """pitch, talk, questions, next-step, follow-up or specifics."""
    text: str
    location: Location
    turn: int


@attrs.frozen
class Exchange:
    """A question, and the answer that it produced. `turn` and `answers` index the review's turns."""

    turn: int
    result: LintResult
    answers: tuple[int, ...]

    @property
    def discounted(self) -> bool:
        """False if every finding was softened, as for a request to record or a real ask."""
        return any(each.severity == "error" or not each.reason for each in self.result.violations)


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
