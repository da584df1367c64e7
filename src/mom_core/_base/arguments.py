"""Converters for arguments that take one value or several."""

from collections.abc import Iterable
from typing import TypeVar, cast

_T = TypeVar("_T")


def listed(value: Iterable[_T]) -> tuple[_T, ...]:
    """A lone string means a list of one, never a list of letters."""
    return cast(tuple[_T, ...], (value,)) if isinstance(value, str) else tuple(value)


def texts(value: str | Iterable[str]) -> tuple[str, ...]:
    return listed(value)
