"""What the caller knows about a turn: the values for it, its limits, and what came before."""

from collections.abc import Mapping, Sequence

import attrs

from mom_core._base.errors import MomError, unknown
from mom_core._preflight.placeholders import Placeholder


@attrs.frozen
class Context:
    required: Sequence[str] = ()
    """The names that must have a value in `bindings`."""
    bindings: Mapping[str, object] = attrs.field(factory=dict)
    forbidden: Sequence[str] = ()
    asked: Sequence[str] = ()
    """The earlier turns, which this one must not repeat."""
    max_questions: int | None = None
    max_words: int | None = None

    @classmethod
    def from_json(cls, given: object) -> "Context":
        """The values may be private, so no error here quotes one."""
        if not isinstance(given, Mapping):
            raise MomError("the context must be a JSON object")
        known_keys = attrs.fields_dict(cls)
        for key, value in given.items():
            if key not in known_keys:
                raise unknown("context key", str(key), known_keys)
            if key == "bindings":
                _check_bindings(value)
            elif key in ("max_questions", "max_words"):
                _check_limit(key, value)
            else:
                _check_texts(key, value)
        return cls(**given)

    def value_of(self, name: str) -> str | None:
        """The value that is bound to a name, as text. A blank one counts as none."""
        value = self.bindings.get(name)
        if value is None or not str(value).strip():
            return None
        return str(value)

    def value_for(self, placeholder: Placeholder) -> str | None:
        for name in placeholder.names:
            if value := self.value_of(name):
                return value
        return None


def _check_bindings(bindings: object) -> None:
    is_valid = isinstance(bindings, Mapping) and all(
        isinstance(value, str | int | float | None) for value in bindings.values()
    )
    if not is_valid:
        raise MomError("'bindings' must map names to text or numbers")


def _check_limit(key: str, limit: object) -> None:
    # `isinstance` would take True and False for whole numbers.
    if limit is not None and (type(limit) is not int or limit < 0):
        raise MomError(f"'{key}' must be a whole number, 0 or more")


def _check_texts(key: str, texts: object) -> None:
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise MomError(f"'{key}' must be a list of texts")
