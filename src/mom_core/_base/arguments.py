"""Converters for arguments that take one value or several."""

from collections.abc import Iterable
from typing import TypeVar, cast

from mom_core._base.errors import MomError

_T = TypeVar("_T")


def listed(value: Iterable[_T]) -> tuple[_T, ...]:
    """A lone string means a list of one, never a list of letters."""
    if isinstance(value, str):
        return cast(tuple[_T, ...], (value,))
    return tuple(value)


def texts(value: str | Iterable[str]) -> tuple[str, ...]:
    """`listed` for strings. mypy takes an attrs field's type from this signature."""
    return listed(value)


def storable(text: str) -> str:
    """Under the wrong locale, bytes arrive that are no text. Storing a ? would lose them."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise MomError(f"{text!a} is not valid text; is the terminal set to UTF-8?") from None
