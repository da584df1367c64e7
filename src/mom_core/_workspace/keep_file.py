"""mom-keep.toml: keeps that go by the words of a question, wherever it stands."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import tomli

from mom_core._base.errors import MomError, located
from mom_core._base.files import decode, read_bytes
from mom_core._base.saving import save_text
from mom_core._base.toml import NUMBER, TABLES, TEXT, TEXTS, Table, check_keys, read_toml
from mom_core._model.keeps import Keep, StoredKeeps, key

NAME = "mom-keep.toml"
_VERSION = 1
_HEADER = (
    "# Findings that were kept on purpose. `mom keep` adds to this file, and you can edit it.\n"
    f"version = {_VERSION}\n"
)
_FILE_KEYS = {"version": NUMBER, "keep": TABLES}
_KEEP_KEYS = {"question": TEXT, "reason": TEXT, "rules": TEXTS, "path": TEXT}
_CHARACTERS_QUOTED = 60
"""How much of its question a message quotes to point out a keep."""


class Entry(NamedTuple):
    """A finding that is to be kept."""

    question: str
    """It is empty for a finding about something that a whole file lacks."""
    rules: set[str]
    path: str | None


def read_keeps(path: Path) -> StoredKeeps | None:
    if not path.exists():
        return None
    stored = StoredKeeps(path)
    with located(path):
        content = read_toml(path)
        version = content.get("version", _VERSION)
        if version != _VERSION:
            raise MomError(
                f"this is format version {version!r}, and this mom reads {_VERSION}; upgrade mom"
            )
        check_keys(content, _FILE_KEYS)
        for number, table in enumerate(content.get("keep", ()), 1):
            keep = _keep_in(table, number)
            _store(stored, keep, table["question"], table.get("path"))
    return stored


def _keep_in(table: Table, number: int) -> Keep:
    place = f"[[keep]] {number}"
    with located(place):
        check_keys(table, _KEEP_KEYS, required=("question", "reason"))
        if not table["reason"].strip():
            raise MomError("the reason is empty")
    opening = table["question"][:_CHARACTERS_QUOTED]
    return Keep(table["reason"], tuple(table.get("rules", ())), f"{place} ({opening})")


def _store(stored: StoredKeeps, keep: Keep, question: str, seen_in: str | None) -> None:
    stored.by_question[key(question)].append(keep)
    stored.seen_in[keep] = seen_in


def record(path: Path, entries: Iterable[Entry], reason: str) -> None:
    """Add entries to the end, so that whatever is there stays as it is."""
    stored = read_keeps(path) or StoredKeeps(path)
    tables = []
    for entry in entries:
        new_rules = entry.rules - _rules_already_kept(stored, entry)
        if not new_rules:
            continue
        # It is stored at once, so that a later entry for the same question is not written too.
        _store(stored, Keep(reason, tuple(new_rules), place=""), entry.question, entry.path)
        table: Table = {"question": entry.question, "rules": sorted(new_rules), "reason": reason}
        if entry.path:
            table["path"] = entry.path
        tables.append(table)
    _append(path, tables)


def _rules_already_kept(stored: StoredKeeps, entry: Entry) -> set[str]:
    rules: set[str] = set()
    for keep in stored.by_question[key(entry.question)]:
        # A keep without a question holds only in the file for which it was made.
        if entry.question or stored.seen_in[keep] == entry.path:
            rules.update(keep.rules)
    return rules


def _append(path: Path, tables: list[Table]) -> None:
    old_data = read_bytes(path) if path.exists() else b""
    text = decode(old_data).text if old_data.strip() else _HEADER
    if tables:
        if not text.endswith("\n"):
            text += "\n"
        text += "\n" + _as_toml(tables)
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        # TOML allows no [[keep]] table after `keep = [...]`.
        raise MomError(f"{path}: cannot add to it; write its entries as [[keep]] tables") from None
    if b"\r\n" in old_data:
        text = text.replace("\n", "\r\n")
    save_text(path, text)


def _as_toml(tables: list[Table]) -> str:
    import tomlkit

    text = tomlkit.dumps({"keep": tables})
    # TOML allows no lone surrogate, so each becomes a question mark.
    text = text.encode(errors="replace").decode()
    return re.sub(r"\\.", _readable_escape, text)


def _readable_escape(escape: re.Match[str]) -> str:
    """tomlkit writes the ESC character in a short form that tomli cannot read."""
    return r"\u001b" if escape[0] == r"\e" else escape[0]
