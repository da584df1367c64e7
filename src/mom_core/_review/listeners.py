"""Chooses a listener. One that is not ready, or that fails, gives way to the next."""

from collections.abc import Callable, Sequence

from mom_core._base.errors import MomError, describe, unknown
from mom_core._engine.plugins import load_plugins
from mom_core._model.listening import PHRASES, Call, Label, Listener
from mom_core._rules.signal_kinds import KINDS

_MODEL = "model"
_NOT_INSTALLED = "it comes with the add-on mom-listen, which docs/install.md says how to install"


class Listeners:
    """`wanted` is a listener's name, or None for the default. `tell` is given each notice."""

    def __init__(self, wanted: str | None, tell: Callable[[str], None]) -> None:
        self._tell = tell
        installed = {listener.name: listener for listener in load_plugins().listeners}
        if wanted and wanted != _MODEL and wanted not in installed:
            raise unknown("listener", wanted, [*installed, _MODEL])
        self._queue: list[Listener] = []
        for name in dict.fromkeys([wanted or _MODEL, _MODEL]):
            if name == PHRASES.name:
                break
            listener = installed.get(name)
            why_not = _why_not_ready(listener)
            if listener and not why_not:
                self._queue.append(listener)
            elif name == wanted:
                tell(f"the listener '{name}' was not used: {why_not}")
        self._queue.append(PHRASES)

    @property
    def name(self) -> str:
        """The one that is tried first."""
        return self._queue[0].name

    def labels(self, call: Call) -> tuple[str, dict[int, Label]]:
        """The name of the listener that answered, and its labels by sentence."""
        while True:
            listener = self._queue[0]
            try:
                labels = [_checked(label) for label in listener.listen(call)]
            except Exception as error:  # It is a plugin's code, so it may raise anything.
                self._give_way(error)
            else:
                return listener.name, {label.sentence: label for label in labels}

    def who_asks(self, sentences: Sequence[str]) -> list[bool] | None:
        """None if the listener has no view of that."""
        guess = self._queue[0].who_asks
        if not guess:
            return None
        try:
            return [bool(asks) for asks, _ in zip(guess(sentences), sentences, strict=True)]
        except Exception as error:
            self._give_way(error)
            return self.who_asks(sentences)

    def _give_way(self, error: Exception) -> None:
        failed = self._queue.pop(0)
        self._tell(f"the listener '{failed.name}' failed ({describe(error)}); using '{self.name}'")


def _why_not_ready(listener: Listener | None) -> str | None:
    if not listener:
        return _NOT_INSTALLED
    try:
        return listener.why_not_ready() if listener.why_not_ready else None
    except Exception as error:
        return describe(error)


def _checked(label: object) -> Label:
    if not isinstance(label, Label):
        raise MomError(f"it returned a {type(label).__name__}, not a Label")
    if label.kind is not None and label.kind not in KINDS:
        raise unknown("kind", str(label.kind), KINDS)
    if label.score is not None and not 0 <= label.score <= 1:
        raise MomError(f"it gave the score {label.score}, which is not from 0 to 1")
    return label
