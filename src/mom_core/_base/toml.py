"""Reads a TOML file that a person wrote, and checks its keys and their types."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from mom_core._base.errors import MomError, describe, unknown
from mom_core._base.files import decode, read_bytes

Table = dict[str, Any]

TEXT, TEXTS, FLAG, NUMBER = (
    "text in quotes",
    'a list of texts, such as ["a", "b"]',
    "true or false",
    "a whole number",
)
TEXT_OR_TEXTS, TABLE, TABLES = "text, or a list of texts", "a table", "tables written as [[name]]"
PHRASES = "a list of phrases, each a text or { phrase = …, bad = … }"
_TESTS: dict[str, Callable[[Any], bool]] = {
    TEXT: lambda value: isinstance(value, str),
    TEXTS: lambda value: isinstance(value, list) and all(isinstance(each, str) for each in value),
    TEXT_OR_TEXTS: lambda value: _TESTS[TEXT](value) or _TESTS[TEXTS](value),
    PHRASES: lambda value: (
        isinstance(value, list | str) and all(isinstance(each, str | dict) for each in value)
    ),
    FLAG: lambda value: isinstance(value, bool),
    NUMBER: lambda value: type(value) is int,
    TABLE: lambda value: isinstance(value, dict),
    TABLES: lambda value: isinstance(value, list) and all(isinstance(each, dict) for each in value),
}


def read_toml(path: str | os.PathLike[str]) -> Table:
    text = decode(read_bytes(path))[0]
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = re.sub(r"^\w+: ", "", describe(error))
        raise MomError(f"not valid TOML: {cause}") from None


def check_keys(
    table: Mapping[str, Any], kinds: Mapping[str, str], required: tuple[str, ...] = ()
) -> None:
    for key, value in table.items():
        if key not in kinds:
            raise unknown("key", key, kinds)
        if not _TESTS[kinds[key]](value):
            raise MomError(f"'{key}' must be {kinds[key].replace('name', key)}")
    for key in required:
        if key not in table:
            raise MomError(f"'{key}' is missing")
