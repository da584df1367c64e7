"""A file as it was read: the questions, and what was left out."""

from typing import Literal

import attrs

from mom_core._model.blocks import Location
from mom_core._model.text import NOWHERE, Origin, Range, Span

TurnRole = Literal["interviewer", "interviewee", "unknown"]


@attrs.frozen
class Question:
    """One line, list item, paragraph, cell or turn, as it would be spoken."""

    text: str
    location: Location
    speaker: str | None = None
    _origin: Origin = attrs.field(default=NOWHERE, repr=False, eq=False)
    order: int = attrs.field(default=0, kw_only=True, repr=False, eq=False)
    """Sorts the questions and the skipped passages of one file together. Those of one line tie."""

    def range(self, span: Span) -> Range | None:
        """Where a span of the text is in the file, or None in a format without lines."""
        return self._origin.range(span)


def origin_of(question: Question) -> Origin:
    """A function, because an attribute would become part of the public class."""
    return question._origin  # noqa: SLF001


@attrs.frozen
class Skipped:
    """Text that was read but is not linted, and why."""

    text: str
    location: Location
    reason: str
    is_heading: bool = attrs.field(default=False, kw_only=True, repr=False, eq=False)
    order: int = attrs.field(default=0, kw_only=True, repr=False, eq=False)
    """As for a `Question`."""


@attrs.frozen
class Turn:
    """What one person said before the next spoke."""

    text: str
    location: Location
    speaker: str | None
    role: TurnRole


@attrs.frozen
class Transcript:
    """A recorded conversation: every turn, and who was taken to be asking."""

    turns: tuple[Turn, ...]
    interviewers: tuple[str, ...]
    why: str
    """Why those were taken as the interviewers, or why nobody was."""
    is_guess: bool = False
    """The interviewers were picked from among the labelled speakers by a guess."""


@attrs.frozen
class Script:
    """What one file asks aloud, and what was set aside in finding that."""

    path: str
    questions: tuple[Question, ...]
    skipped: tuple[Skipped, ...] = ()
    transcript: Transcript | None = None
    notices: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """Why it cannot be called clean: a part was not read, or a skipped passage would be flagged."""
    unread: tuple[str, ...] = attrs.field(default=(), kw_only=True, repr=False, eq=False)
    """Those of the doubts that are about a part that was not read."""
