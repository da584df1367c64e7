"""The TOML form of a pack: one file, or a folder of files that are read as one."""

import os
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
    ValueKind,
    check_keys,
    read_toml,
)
from mom_core._rules.patterns import PatternLists
from mom_core._rules.rule import Override, Phrase, Rule, Setting

MAIN_FILE = "pack.toml"

CONTENT_KEYS = {
    "words": TABLE,
    "lists": TABLE,
    "rule": TABLES,
    "override": TABLES,
    "signal": TABLES,
    "setting": TABLES,
    "frames": PHRASES,
    "suggestions": TABLE,
}
"""What any file of a pack may hold, and so may a project's configuration."""

# Only a pack's main file has these.
_PACK_KEYS = {
    "name": TEXT,
    "description": TEXT,
    "languages": TEXTS,
    "language": TABLE,
    "suggested-in": TEXT,
    "default": FLAG,
    "defer": FLAG,
    "exclusive": FLAG,
}
_SCOPE_KEYS = {"where": TEXT_OR_TEXTS, "not-in": TEXT_OR_TEXTS}
_KEYS_FOR_ALL_RULES = {"unless": TEXTS, **_SCOPE_KEYS}

_RULE_KEYS = {
    "name": TEXT,
    "category": TEXT,
    "explanation": TEXT,
    "suggestion": TEXT,
    "severity": TEXT,
    "pattern": TEXT_OR_TEXTS,
    "unless": TEXT_OR_TEXTS,
    "match": PHRASES,
    "spare": PHRASES,
    "bad": TEXTS,
    "good": TEXTS,
    **_SCOPE_KEYS,
}
_OVERRIDE_KEYS = {
    "rules": TEXTS,
    "pattern": TEXT_OR_TEXTS,
    "match": PHRASES,
    "severity": TEXT,
    "reason": TEXT,
    "from": TEXT,
    **_SCOPE_KEYS,
}
_SETTING_KEYS = {"name": TEXT, "description": TEXT, "match": PHRASES, "spare": PHRASES}
_PHRASE_KEYS = {
    "phrase": TEXT,
    "severity": TEXT,
    "suggestion": TEXT,
    "bad": TEXT,
    "good": TEXT,
    "example": TEXT,
    "lasts": FLAG,
    **_SCOPE_KEYS,
}

_FIELD_OF_KEY = {"from": "from_", "not-in": "not_in"}
# What a phrase's example is called in the file depends on what it shows.
_FIELD_OF_PHRASE_KEY = {"not-in": "not_in", "bad": "example", "good": "example"}


def fields_in_file(path: str | os.PathLike[str]) -> Table:
    """The arguments of `Pack`. In a folder, the lists and the top-level keys hold for all files."""
    main_file, *other_files = _files_of(path)
    tables = {main_file: _checked_file(main_file, CONTENT_KEYS | _PACK_KEYS | _KEYS_FOR_ALL_RULES)}
    for file in other_files:
        tables[file] = _checked_file(file, CONTENT_KEYS)
    return {"name": Path(path).stem} | fields_in_tables(tables)


def _files_of(path: str | os.PathLike[str]) -> list[str]:
    """The main file comes first."""
    if not os.path.isdir(path):
        return [os.fspath(path)]
    main_file = Path(path, MAIN_FILE)
    others = sorted(file for file in Path(path).glob("*.toml") if file != main_file)
    return [os.fspath(file) for file in (main_file, *others)]


def _checked_file(file: str, keys: dict[str, ValueKind]) -> Table:
    with located(file):
        table = read_toml(file)
        check_keys(table, keys)
    return table


def fields_in_tables(tables: dict[str, Table]) -> Table:
    """The same from each file's table, main file first, once their top-level keys are checked."""
    main_file, main = next(iter(tables.items()))
    fields: Table = {key.replace("-", "_"): main[key] for key in _PACK_KEYS if key in main}
    fields["source"] = main_file
    pattern_lists = PatternLists(_merged_lists(tables, "words"))
    fields["lists"] = _merged_lists(tables, "lists")
    fields["suggestions"] = _merged_lists(tables, "suggestions")
    fields["language"] = _merged_lists(tables, "language")
    for key in ("rule", "override", "signal", "setting"):
        entries = []
        for file, table in tables.items():
            for number, entry in enumerate(table.get(key, ()), 1):
                with located(f"{file}: [[{key}]] {entry.get('name', number)}"):
                    entries.append(_entry(key, entry, file, main, pattern_lists))
        fields[f"{key}s"] = entries
    fields["frames"] = []
    for file, table in tables.items():
        with located(file):
            fields["frames"] += _phrases(table.get("frames", ()), file)
    return fields


def _merged_lists(tables: dict[str, Table], key: str) -> dict[str, list[str]]:
    merged = {}
    for file, table in tables.items():
        if key in table:
            with located(f"{file}: [{key}]"):
                merged.update(checked_lists(table[key]))
    return merged


def checked_lists(lists: dict[str, list[str]]) -> dict[str, list[str]]:
    check_keys(lists, dict.fromkeys(lists, TEXTS))
    for name, entries in lists.items():
        if not entries or not all(entries):
            raise MomError(f"the word list '{name}' is empty or has an empty entry")
    return lists


def _entry(
    key: str, entry: Table, file: str, main: Table, pattern_lists: PatternLists
) -> Rule | Override | Setting:
    if key == "override":
        check_keys(entry, _OVERRIDE_KEYS, required=("rules", "severity"))
        return Override(**_fields(entry, file), words=pattern_lists)
    if key == "setting":
        check_keys(entry, _SETTING_KEYS, required=("name", "match"))
        return Setting(**_fields(entry, file))
    wording = "match" if "match" in entry else "pattern"
    check_keys(entry, _RULE_KEYS, required=("name", "category", wording, "explanation"))
    return Rule(**_fields(_with_pack_wide_keys(entry, main), file), words=pattern_lists)


def _with_pack_wide_keys(rule: Table, main: Table) -> Table:
    """A pack's `unless` and `not-in` add to a rule's. A rule's `where` replaces its pack's."""
    joined = {"where": main.get("where", ()), **rule}
    for key in ("unless", "not-in"):
        joined[key] = (*listed(rule.get(key, ())), *listed(main.get(key, ())))
    return joined


def _fields(entry: Table, file: str) -> Table:
    fields = {_FIELD_OF_KEY.get(key, key): value for key, value in entry.items()}
    for key in ("match", "spare"):
        if key in entry:
            fields[key] = _phrases(entry[key], file)
    return fields


def _phrases(entries: str | list[str | Table], file: str) -> list[Phrase]:
    return [_phrase(entry, file) for entry in listed(entries)]


def _phrase(entry: str | Table, file: str) -> Phrase:
    if isinstance(entry, str):
        return Phrase(entry, source=file)
    with located(f"the phrase '{entry.get('phrase', '')}'"):
        check_keys(entry, _PHRASE_KEYS, required=("phrase",))
    fields = {_FIELD_OF_PHRASE_KEY.get(key, key): value for key, value in entry.items()}
    return Phrase(**fields, source=file)
