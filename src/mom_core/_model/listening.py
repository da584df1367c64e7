"""What a listener is given, and what it returns.

A listener labels sentences by their numbers, so none can invent a quote.
"""

from collections.abc import Callable, Iterable

import attrs
from attrs.validators import instance_of, is_callable, optional

from mom_core._model.sentence import Sentence


@attrs.frozen
class Label:
    """What a listener says of one sentence."""

    sentence: int = attrs.field(validator=instance_of(int))
    """Its index in the call's sentences."""
    kind: str | None = None
    problem: bool = attrs.field(default=False, kw_only=True, converter=bool)
    pitch: bool = attrs.field(default=False, kw_only=True, converter=bool)
    """An interviewer describes or shows the idea."""
    score: float | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(float)
    )
    is_doubtful: bool = attrs.field(default=False, kw_only=True)
    """The kind is put to a person as a question, and is not counted."""


@attrs.frozen
class Call:
    """One whole interview."""

    sentences: tuple[Sentence, ...]
    is_notes: bool = False
    by_phrases: tuple[Label, ...] = ()
    """What the phrases make of it, as a second opinion."""
    is_english: bool = True


@attrs.frozen
class Listener:
    """Says what kind of answer each sentence of a call is. If it raises, the next one is used."""

    name: str = attrs.field(validator=attrs.validators.matches_re(r"[a-z][a-z0-9-]*"))
    listen: Callable[[Call], Iterable[Label]] = attrs.field(validator=is_callable())
    why_not_ready: Callable[[], str | None] | None = attrs.field(
        default=None, kw_only=True, validator=optional(is_callable())
    )
    """One line on what it still needs, or None."""
    any_language: bool = attrs.field(default=False, kw_only=True)
    """Without this, it is given only calls in English."""
    sends_to: Callable[[], str] | None = attrs.field(
        default=None, kw_only=True, validator=optional(is_callable())
    )
    """Where the text goes, if it leaves the process. The command says so before it does."""
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""


PHRASES = Listener("phrases", lambda call: call.by_phrases)
