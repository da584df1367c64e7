"""A file as the checks see it, and what the pipeline remembers beside that."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs

from mom_core._model.blocks import Block, Location
from mom_core._model.keeps import Keep
from mom_core._model.script import Question, Script
from mom_core._model.text import MappedText

INTERVIEW_KINDS = ("guide", "survey", "transcript")
LOOSE_QUESTIONS = "questions"
"""The kind of a document that was handed over as strings, which is no whole file."""


@attrs.frozen(eq=False)
class Document:
    """`blocks` is all that the file holds. `script` is the view of it that is asked aloud."""

    kind: str
    blocks: Sequence[Block]
    script: Script
    data: bytes = attrs.field(default=b"", repr=False)
    """The file's bytes, for a check that needs more than its text. Only a plugin's own kind of document has them."""

    @property
    def path(self) -> str:
        return self.script.path


class Speech(NamedTuple):
    """The text of one turn, where each cue or line of it starts, and its index among the questions if it is linted."""

    text: MappedText
    starts: tuple[tuple[int, Location], ...]
    session: tuple[str | int, ...]
    question: int | None = None


@attrs.define(eq=False)
class Reading:
    document: Document
    directives: Sequence[Keep] = ()
    keeps: Mapping[Block | Question, Sequence[Keep]] = attrs.field(factory=dict)
    """The directives that are about each place."""
    speech: Sequence[Speech] = ()
    """One for each turn of the transcript."""
    layout: str = "guide"
    """How the turns were told apart: by `labels`, as unlabelled `turns`, or as `notes` typed under the questions."""
    guesses: Sequence[Question] = ()
    """What was skipped on a guess."""
