"""Converters for arguments that take one value or several."""

from collections.abc import Iterable
from typing import TypeVar, cast

_T = TypeVar("_T")


def listed(value: Iterable[_T]) -> tuple[_T, ...]:
    """A lone string means a list of one, never a list of letters."""
    if isinstance(value, str):
        return cast(tuple[_T, ...], (value,))
    return tuple(value)


def texts(value: str | Iterable[str]) -> tuple[str, ...]:
    """`listed` for strings. mypy takes an attrs field's type from this signature."""
    return listed(value)
