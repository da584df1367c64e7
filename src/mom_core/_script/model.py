"""A file as it was read: the questions, and what was left out."""

import attrs

from mom_core._readers.model import Location


@attrs.frozen
class Question:
    """One line, list item, paragraph, cell or turn, as it would be spoken."""

    text: str
    location: Location
    speaker: str | None = None


@attrs.frozen
class Skipped:
    """Text that was read but is not linted, and why."""

    text: str
    location: Location
    reason: str


@attrs.frozen
class Script:
    path: str
    questions: tuple[Question, ...]
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
