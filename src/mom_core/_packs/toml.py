"""The TOML form of a pack."""

import os
from collections.abc import Iterator
from pathlib import Path

from mom_core._errors import MomError
from mom_core._matching.patterns import Words
from mom_core._packs.model import Override, Pack, Rule, listed
from mom_core._toml import FLAG, TABLE, TABLES, TEXT, TEXT_OR_TEXTS, TEXTS, Table, check_keys, located, read_toml

CONTENT_KEYS = {"words": TABLE, "rule": TABLES, "override": TABLES, "signal": TABLES}
_PACK_KEYS = {
    "name": TEXT,
    "description": TEXT,
    "default": FLAG,
    "languages": TEXTS,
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


def read_pack(path: str | os.PathLike[str], *, default: bool = True) -> Pack:
    with located(path):
        table = read_toml(path)
        check_keys(table, _PACK_KEYS)
        return pack_of({"name": Path(path).stem, "default": default, **table}, os.fspath(path))


def pack_of(table: Table, source: str) -> Pack:
    """A pack from a table whose top-level keys have been checked."""
    words = table.get("words", {})
    with located("[words]"):
        check_keys(words, dict.fromkeys(words, TEXTS))
        if empty := [name for name, entries in words.items() if not entries or not all(entries)]:
            raise MomError(f"the word list '{empty[0]}' is empty or has an empty entry")
        words = Words(words)
    overrides = []
    for number, entry in enumerate(table.get("override", ()), 1):
        with located(f"[[override]] {number}"):
            check_keys(entry, _OVERRIDE_KEYS, required=("rules", "severity"))
            overrides.append(Override(**{key.replace("from", "from_"): entry[key] for key in entry}, words=words))
    settings = {key: value for key, value in table.items() if key not in (*CONTENT_KEYS, "unless")}
    rules, signals = (list(_rules(table, key, words)) for key in ("rule", "signal"))
    return Pack(**settings, rules=rules, overrides=overrides, signals=signals, source=source)


def _rules(table: Table, key: str, words: Words) -> Iterator[Rule]:
    for number, entry in enumerate(table.get(key, ()), 1):
        with located(f"[[{key}]] {entry.get('name', number)}"):
            check_keys(entry, _RULE_KEYS, required=("name", "category", "pattern", "explanation"))
            unless = (*listed(entry.get("unless", ())), *table.get("unless", ()))
            rule = Rule(**entry | {"unless": unless}, words=words)
        yield rule
