"""Reads a TOML file that a person wrote, and checks its keys and their types."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import tomli  # It is `tomllib`, compiled, and reads the built-in packs in a third of the time.

from mom_core._base.errors import MomError, describe, unknown
from mom_core._base.files import decode, read_bytes

Table = dict[str, Any]


class ValueKind(NamedTuple):
    """What the value of a key must be."""

    description: str
    """It ends the message "'key' must be …". It is a format string, which may use `{key}`."""
    accepts: Callable[[object], bool]


def _is_list_of(value: object, *types: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, types) for item in value)


TEXT = ValueKind("text in quotes", lambda value: isinstance(value, str))
TEXTS = ValueKind('a list of texts, such as ["a", "b"]', lambda value: _is_list_of(value, str))
TEXT_OR_TEXTS = ValueKind(
    "text, or a list of texts",
    lambda value: isinstance(value, str) or _is_list_of(value, str),
)
PHRASES = ValueKind(
    "a list of phrases, each a text or {{ phrase = …, bad = … }}",
    lambda value: isinstance(value, str) or _is_list_of(value, str, dict),
)
FLAG = ValueKind("true or false", lambda value: isinstance(value, bool))
# `isinstance` would accept true and false as well, since a bool is an int.
NUMBER = ValueKind("a whole number", lambda value: type(value) is int)
TABLE = ValueKind("a table", lambda value: isinstance(value, dict))
TABLES = ValueKind("tables written as [[{key}]]", lambda value: _is_list_of(value, dict))


def read_toml(path: str | os.PathLike[str]) -> Table:
    return parse_toml(decode(read_bytes(path)).text)


def parse_toml(text: str) -> Table:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        # The name of the exception's class would mean nothing to the file's author.
        cause = re.sub(r"^\w+: ", "", describe(error))
        raise MomError(f"not valid TOML: {cause}") from None


def check_keys(
    table: Mapping[str, Any], kinds: Mapping[str, ValueKind], required: tuple[str, ...] = ()
) -> None:
    """Refuses a key that `kinds` lacks, a value of the wrong kind, and a missing required key."""
    for key, value in table.items():
        if key not in kinds:
            raise unknown("key", key, kinds)
        kind = kinds[key]
        if not kind.accepts(value):
            raise MomError(f"'{key}' must be {kind.description.format(key=key)}")
    for key in required:
        if key not in table:
            raise MomError(f"'{key}' is missing")
