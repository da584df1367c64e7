"""The TOML form of a pack: one file, or a folder of files that are read as one."""

import os
from collections.abc import Iterator
from pathlib import Path

from mom_core._base.arguments import listed
from mom_core._base.errors import MomError, located
from mom_core._base.toml import (
    FLAG,
    PHRASES,
    TABLE,
    TABLES,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    Table,
    check_keys,
    read_toml,
)
from mom_core._rules.patterns import Words
from mom_core._rules.rule import Override, Phrase, Rule, Setting

MAIN_FILE = "pack.toml"
CONTENT_KEYS = (
    dict.fromkeys(["words", "lists"], TABLE)
    | dict.fromkeys(["rule", "override", "signal", "setting"], TABLES)
    | {"frames": PHRASES}
)
_SCOPE_KEYS = {"where": TEXT_OR_TEXTS, "not-in": TEXT_OR_TEXTS}
_SHARED_KEYS = {"unless": TEXTS, **_SCOPE_KEYS}
_PACK_KEYS = {
    "name": TEXT,
    "description": TEXT,
    "languages": TEXTS,
    "language": TABLE,
    "suggested-in": TEXT,
}
_PACK_KEYS |= dict.fromkeys(["default", "defer", "exclusive"], FLAG)
_RULE_KEYS = (
    dict.fromkeys(["name", "category", "explanation", "suggestion", "severity"], TEXT) | _SCOPE_KEYS
)
_RULE_KEYS |= {
    "pattern": TEXT_OR_TEXTS,
    "unless": TEXT_OR_TEXTS,
    "match": PHRASES,
    "spare": PHRASES,
}
_RULE_KEYS |= {"bad": TEXTS, "good": TEXTS}
_OVERRIDE_KEYS = {
    "rules": TEXTS,
    "pattern": TEXT_OR_TEXTS,
    "match": PHRASES,
    "severity": TEXT,
    "reason": TEXT,
}
_OVERRIDE_KEYS |= {"from": TEXT, **_SCOPE_KEYS}
_SETTING_KEYS = {"name": TEXT, "description": TEXT, "match": PHRASES, "spare": PHRASES}
# What a phrase's example is called depends on what it shows.
_EXAMPLE_KEYS = ("bad", "good", "example")
_PHRASE_KEYS = dict.fromkeys(["phrase", "severity", "suggestion", *_EXAMPLE_KEYS], TEXT) | {
    "lasts": FLAG,
    **_SCOPE_KEYS,
}
_RENAMED = {"from": "from_", "not-in": "not_in"}
_PHRASE_FIELDS = _RENAMED | dict.fromkeys(_EXAMPLE_KEYS, "example")
_PLURALS = {"rule": "rules", "override": "overrides", "signal": "signals", "setting": "settings"}


def fields_in_file(path: str | os.PathLike[str]) -> Table:
    """The arguments of `Pack`. In a folder, the lists and the top-level keys hold for all its files."""
    is_folder = os.path.isdir(path)
    files: list[Path | str | os.PathLike[str]] = (
        [Path(path, MAIN_FILE), *sorted(set(Path(path).glob("*.toml")) - {Path(path, MAIN_FILE)})]
        if is_folder
        else [path]
    )
    tables = {}
    for file in [os.fspath(each) for each in files]:
        with located(file):
            tables[file] = read_toml(file)
            check_keys(
                tables[file], CONTENT_KEYS | (_PACK_KEYS | _SHARED_KEYS if len(tables) == 1 else {})
            )
    return {"name": Path(path).stem} | fields_in_tables(tables)


def fields_in_tables(tables: dict[str, Table]) -> Table:
    """The same from tables, by their files, whose top-level keys have been checked."""
    source, main = next(iter(tables.items()))
    lists: dict[str, dict[str, list[str]]] = {"words": {}, "lists": {}, "language": {}}
    for file, table in tables.items():
        for key in lists:
            with located(f"{file}: [{key}]"):
                lists[key] |= _checked_lists(table.get(key, {}))
    words = Words(lists.pop("words"))
    fields = (
        {key.replace("-", "_"): main[key] for key in _PACK_KEYS if key in main}
        | lists
        | {"source": source}
    )
    for key, field in _PLURALS.items():
        fields[field] = [
            each
            for file, table in tables.items()
            for each in _entries(file, table, key, main, words)
        ]
    frames = []
    for file, table in tables.items():
        with located(file):
            frames += [_phrase(each, file) for each in listed(table.get("frames", ()))]
    return fields | {"frames": frames}


def _checked_lists(lists: dict[str, list[str]]) -> dict[str, list[str]]:
    check_keys(lists, dict.fromkeys(lists, TEXTS))
    if empty := [name for name, entries in lists.items() if not entries or not all(entries)]:
        raise MomError(f"the word list '{empty[0]}' is empty or has an empty entry")
    return lists


def _entries(
    file: str, table: Table, key: str, main: Table, words: Words
) -> Iterator[Rule | Override | Setting]:
    for number, entry in enumerate(table.get(key, ()), 1):
        with located(f"{file}: [[{key}]] {entry.get('name', number)}"):
            made: Rule | Override | Setting
            if key == "override":
                check_keys(entry, _OVERRIDE_KEYS, required=("rules", "severity"))
                made = Override(**_fields(entry, file), words=words)
            elif key == "setting":
                check_keys(entry, _SETTING_KEYS, required=("name", "match"))
                made = Setting(**_fields(entry, file))
            else:
                wording = "match" if "match" in entry else "pattern"
                check_keys(entry, _RULE_KEYS, required=("name", "category", wording, "explanation"))
                shared = {
                    name: (*listed(entry.get(name, ())), *listed(main.get(name, ())))
                    for name in _SHARED_KEYS
                }
                shared["where"] = entry.get("where", main.get("where", ()))
                made = Rule(**_fields(entry | shared, file), words=words)
        yield made


def _fields(entry: Table, file: str) -> Table:
    fields = {_RENAMED.get(key, key): value for key, value in entry.items()}
    return fields | {
        key: [_phrase(each, file) for each in listed(entry[key])]
        for key in ("match", "spare")
        if key in entry
    }


def _phrase(entry: str | Table, file: str) -> Phrase:
    if isinstance(entry, str):
        return Phrase(entry, source=file)
    with located(f"the phrase '{entry.get('phrase', '')}'"):
        check_keys(entry, _PHRASE_KEYS, required=("phrase",))
    return Phrase(
        **{_PHRASE_FIELDS.get(key, key): value for key, value in entry.items()}, source=file
    )
