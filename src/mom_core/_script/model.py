"""A file as it was read: the questions, and what was left out."""

import attrs

from mom_core._keeps.model import Keep
from mom_core._readers.model import Location


@attrs.frozen
class Question:
    """One line, list item, paragraph, cell or turn, as it would be spoken."""

    text: str
    location: Location
    speaker: str | None = None
    _keeps: tuple[Keep, ...] = attrs.field(default=(), repr=False, eq=False)
    _turn: int | None = attrs.field(default=None, repr=False, eq=False)


@attrs.frozen
class Skipped:
    """Text that was read but is not linted, and why."""

    text: str
    location: Location
    reason: str


@attrs.frozen
class Turn:
    """What one person said before the next spoke. `role` is interviewer, interviewee or unknown."""

    text: str
    location: Location
    speaker: str | None
    role: str
    _lines: tuple[tuple[int, Location], ...] = attrs.field(default=(), repr=False, eq=False)
    """Where in the text each cue or line starts, and its own place."""


@attrs.frozen
class Transcript:
    turns: tuple[Turn, ...]
    interviewers: tuple[str, ...]
    why: str
    """Why those were taken as the interviewers, or why nobody was."""


@attrs.frozen
class Script:
    path: str
    questions: tuple[Question, ...]
    skipped: tuple[Skipped, ...] = ()
    transcript: Transcript | None = None
    notices: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    _keeps: tuple[Keep, ...] = attrs.field(default=(), repr=False, eq=False)
