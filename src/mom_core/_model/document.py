"""A file as the checks see it, and what the pipeline remembers beside that."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import attrs

from mom_core._model.blocks import Address, Block, Location
from mom_core._model.keeps import Keep
from mom_core._model.script import Question, Script
from mom_core._model.text import MappedText

INTERVIEW_KINDS = ("guide", "survey", "transcript")
LOOSE_QUESTIONS = "questions"
"""The kind of a document that was handed over as strings, and so is not a whole file."""

Layout = Literal["guide", "labels", "turns", "guessed", "notes"]
"""How a file's turns were told apart.

A `guide` has no turns. A transcript has speakers' `labels`, or has unlabelled `turns` that its
lines or its formatting set apart, or runs on so that each sentence's speaker is `guessed`. `notes`
are what somebody wrote down, perhaps under the questions.
"""


@attrs.frozen(eq=False)
class Document:
    """`blocks` is all that the file holds. `script` is the view of it that is asked aloud."""

    kind: str
    """Any name is allowed, because plugins have kinds of their own."""
    blocks: Sequence[Block]
    script: Script
    data: bytes = attrs.field(default=b"", repr=False)
    """The file's bytes. They are kept only for a plugin's own kind of document."""

    @property
    def path(self) -> str:
        return self.script.path


class Speech(NamedTuple):
    """One turn of a transcript, with the way back to its place in the file."""

    text: MappedText
    starts: tuple[tuple[int, Location], ...]
    """For each cue or line of the turn, its offset in the text and its place in the file."""
    session: Address
    """Which conversation it is part of, in a file that holds several."""
    layout: Layout
    """How that interview is written."""
    question: int | None = None
    """Its index among the script's questions, if it is linted."""


@attrs.define(eq=False)
class Reading:
    """A document, and what was learnt in reading it that checks do not see."""

    document: Document
    directives: Sequence[Keep] = ()
    keeps: Mapping[Block | Question, Sequence[Keep]] = attrs.field(factory=dict)
    """The directives that are about each place."""
    speech: Sequence[Speech] = ()
    """One for each turn of the transcript."""
    layout: Layout = "guide"
    guesses: Sequence[Question] = ()
    """The passages that were skipped on a guess, and so may be questions after all."""
    titles: Mapping[Address, str] = attrs.field(factory=dict)
    """What the file calls each of its interviews, by session."""
    unheard: Sequence[str] = ()
    """The statements in a file of interviews that are nobody's words, such as a summary."""
    warnings: Sequence[str] = ()
    """What a review should have its user check about this reading."""
