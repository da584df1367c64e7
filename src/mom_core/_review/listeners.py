"""Chooses a listener. One that is not ready, or that fails, gives way to the next."""

from collections.abc import Callable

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

    @property
    def reads_any_language(self) -> bool:
        return self._queue[0].any_language

    def labels(self, call: Call) -> tuple[Listener, dict[int, Label]]:
        """The listener that answered, and its labels by sentence. Unknown sentences are dropped."""
        listener = self._first_for(call)
        try:
            labels = [_checked(label) for label in listener.listen(call)]
        except Exception as error:  # It is a plugin's code, so it may raise anything.
            self._give_way(listener, error)
            return self.labels(call)
        known = range(len(call.sentences))
        return listener, {label.sentence: label for label in labels if label.sentence in known}

    def _first_for(self, call: Call) -> Listener:
        """The phrases are tried on any call, because a user's pack may be for its language."""
        able = (listener for listener in self._queue if call.is_english or listener.any_language)
        return next(able, PHRASES)

    def _give_way(self, failed: Listener, error: Exception) -> None:
        self._queue.remove(failed)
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
