"""mom-keep.toml: keeps that go by the words of a question, wherever it stands."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mom_core._base.errors import MomError, located
from mom_core._base.files import decode, read_bytes
from mom_core._base.saving import save_text
from mom_core._base.toml import NUMBER, TABLES, TEXT, TEXTS, check_keys, read_toml
from mom_core._model.keeps import Keep, StoredKeeps, key

NAME = "mom-keep.toml"
_VERSION = 1
_HEADER = f"# Findings that were kept on purpose. `mom keep` adds to this file, and you can edit it.\nversion = {_VERSION}\n"
_KEYS = {"question": TEXT, "reason": TEXT, "rules": TEXTS, "path": TEXT}


class Entry(NamedTuple):
    question: str
    rules: set[str]
    path: str | None


def read_keeps(path: Path) -> StoredKeeps | None:
    if not path.exists():
        return None
    stored = StoredKeeps(path)
    with located(path):
        table = read_toml(path)
        if table.get("version", _VERSION) != _VERSION:
            raise MomError(
                f"this is format version {table['version']!r}, and this mom reads {_VERSION}; upgrade mom"
            )
        check_keys(table, {"version": NUMBER, "keep": TABLES})
        for number, entry in enumerate(table.get("keep", ()), 1):
            with located(f"[[keep]] {number}"):
                check_keys(entry, _KEYS, required=("question", "reason"))
                if not entry["reason"].strip():
                    raise MomError("the reason is empty")
            keep = Keep(
                entry["reason"],
                tuple(entry.get("rules", ())),
                f"[[keep]] {number} ({entry['question'][:60]})",
            )
            stored.by_question[key(entry["question"])].append(keep)
            stored.seen_in[keep] = entry.get("path")
    return stored


def record(path: Path, entries: Iterable[Entry], reason: str) -> None:
    """Add entries to the end, so that whatever is there stays as it is."""
    import tomlkit

    stored, added = read_keeps(path) or StoredKeeps(path), []
    for question, rules, source in entries:
        keeps = stored.by_question[key(question)]
        rules = rules - {
            rule
            for keep in keeps
            if question or stored.seen_in[keep] == source
            for rule in keep.rules
        }
        if rules:
            keeps.append(keep := Keep(reason, tuple(rules), ""))
            stored.seen_in[keep] = source
            added.append({"question": question, "rules": sorted(rules), "reason": reason})
            added[-1] |= {"path": source} if source else {}
    data = read_bytes(path) if path.exists() else b""
    text = decode(data)[0] if data.strip() else _HEADER
    if added:
        # TOML has no lone surrogates. tomlkit writes ESC in a way that tomllib cannot read.
        tables = tomlkit.dumps({"keep": added}).encode(errors="replace").decode()
        text += (
            "\n" * (not text.endswith("\n"))
            + "\n"
            + re.sub(r"\\.", lambda found: r"\u001b" if found[0] == r"\e" else found[0], tables)
        )
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise MomError(f"{path}: cannot add to it; write its entries as [[keep]] tables") from None
    save_text(path, text.replace("\n", "\r\n") if b"\r\n" in data else text)
