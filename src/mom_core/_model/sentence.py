"""One sentence of a call: the unit that a listener labels and a person marks."""

import attrs

from mom_core._model.blocks import Location
from mom_core._model.script import TurnRole


@attrs.frozen
class Sentence:
    id: str
    """It stays the same when other sentences, or other calls, change."""
    text: str
    speaker: str | None
    role: TurnRole
    location: Location
    turn: int
    """The index of its turn in the call."""
    span: tuple[int, int]
    """Where it is in the text of that turn."""
