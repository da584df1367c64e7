"""Reads the files in languages/, and builds each named pattern from its phrases and parts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from mom_core._base.errors import unknown
from mom_core._model.phrase_regex import phrase_regex

WordLists = Mapping[str, Sequence[str]]
"""A pack's `[language]` table: plain words, by the name of the list that they add to."""

_FOLDER = Path(__file__).with_name("languages")
# A name is looked for in this order, and each file is read only when the search reaches it.
_FILES = (
    "en/sentences",
    "en/examples",
    "en/notes",
    "en/speakers",
    "en/headings",
    "en/columns",
    "en/interviews",
    "en/people",
    "en/guides",
)
_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_CURLY_OR_MISSING_APOSTROPHE = "['’]?"


@cache
def language_data(name: str) -> dict[str, Any]:
    """The contents of a TOML file in languages/."""
    return tomli.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def check_list_names(lists: WordLists) -> None:
    for name in lists:
        if name not in list_names():
            raise unknown("list", name, list_names())


def list_names() -> list[str]:
    """The lists to which a pack may add."""
    names: list[str] = []
    for file in _FILES:
        names.extend(language_data(file)["lists"])
    return names


class Definitions:
    """The English phrases and regexes, with the plain words that packs add to the lists."""

    def __init__(self, additions: Iterable[WordLists]) -> None:
        self._added: dict[str, list[str]] = {}
        for lists in additions:
            for name, words in lists.items():
                escaped = [re.escape(word.replace("’", "'")) for word in words]
                self._added.setdefault(name, []).extend(escaped)

    def compile(self, name: str) -> re.Pattern[str]:
        regex = self._expanded(name).replace("'", _CURLY_OR_MISSING_APOSTROPHE)
        if name not in _file_with(name)["regexes"]:
            # A phrase matches only whole words.
            regex = rf"(?<!\w)(?:{regex})(?!\w)"
        return re.compile(regex, re.IGNORECASE)

    def _expanded(self, name: str) -> str:
        """The regex for a name, with each `{name}` in it filled in."""
        regex = "|".join([*_alternatives(name), *self._added.get(name, ())])
        return _REFERENCE.sub(lambda reference: f"(?:{self._expanded(reference[1])})", regex)


@cache
def _alternatives(name: str) -> Sequence[str]:
    """A regex for each entry of a definition."""
    tables = _file_with(name)
    if name in tables["regexes"]:
        regexes = tables["regexes"][name]
        return [regexes] if isinstance(regexes, str) else list(regexes)
    table = "lists" if name in tables["lists"] else "phrases"
    lines = [line.strip() for line in tables[table][name].splitlines()]
    return [phrase_regex(line) for line in lines if line]


@cache
def _file_with(name: str) -> dict[str, Any]:
    """The tables of the file that defines a name."""
    for file in _FILES:
        tables = language_data(file)
        for table in tables.values():
            if name in table:
                return tables
    raise LookupError(f"no file in {_FOLDER} defines '{name}'")
