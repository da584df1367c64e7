"""The TOML form of a pack."""

import os
from collections.abc import Iterator
from pathlib import Path

from mom_core._base.arguments import listed
from mom_core._base.errors import MomError, located
from mom_core._base.toml import FLAG, TABLE, TABLES, TEXT, TEXT_OR_TEXTS, TEXTS, Table, check_keys, read_toml
from mom_core._rules.patterns import Words
from mom_core._rules.rule import Override, Rule

CONTENT_KEYS = {"words": TABLE, "rule": TABLES, "override": TABLES, "signal": TABLES}
_PACK_KEYS = {
    "name": TEXT,
    "description": TEXT,
    "default": FLAG,
    "languages": TEXTS,
    "language": TABLE,
    "defer": FLAG,
    "unless": TEXTS,
    **CONTENT_KEYS,
}
_RULE_KEYS = dict.fromkeys(["name", "category", "explanation", "suggestion", "severity"], TEXT) | {
    "pattern": TEXT_OR_TEXTS,
    "unless": TEXT_OR_TEXTS,
    "bad": TEXTS,
    "good": TEXTS,
}
_OVERRIDE_KEYS = {"rules": TEXTS, "pattern": TEXT_OR_TEXTS, "severity": TEXT, "reason": TEXT, "from": TEXT}


def fields_in_file(path: str | os.PathLike[str]) -> Table:
    table = read_toml(path)
    check_keys(table, _PACK_KEYS)
    return fields_in_table({"name": Path(path).stem, **table}, os.fspath(path))


def _lists(table: Table, key: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = table.get(key, {})
    with located(f"[{key}]"):
        check_keys(lists, dict.fromkeys(lists, TEXTS))
        if empty := [name for name, entries in lists.items() if not entries or not all(entries)]:
            raise MomError(f"the word list '{empty[0]}' is empty or has an empty entry")
    return lists


def fields_in_table(table: Table, source: str) -> Table:
    """The arguments of `Pack`, from a table whose top-level keys have been checked."""
    words = Words(_lists(table, "words"))
    _lists(table, "language")
    overrides = []
    for number, entry in enumerate(table.get("override", ()), 1):
        with located(f"[[override]] {number}"):
            check_keys(entry, _OVERRIDE_KEYS, required=("rules", "severity"))
            overrides.append(Override(**{key.replace("from", "from_"): entry[key] for key in entry}, words=words))
    settings = {key: value for key, value in table.items() if key not in (*CONTENT_KEYS, "unless")}
    rules, signals = (list(_rules(table, key, words)) for key in ("rule", "signal"))
    return settings | {"rules": rules, "overrides": overrides, "signals": signals, "source": source}


def _rules(table: Table, key: str, words: Words) -> Iterator[Rule]:
    for number, entry in enumerate(table.get(key, ()), 1):
        with located(f"[[{key}]] {entry.get('name', number)}"):
            check_keys(entry, _RULE_KEYS, required=("name", "category", "pattern", "explanation"))
            unless = (*listed(entry.get("unless", ())), *table.get("unless", ()))
            rule = Rule(**entry | {"unless": unless}, words=words)
        yield rule
