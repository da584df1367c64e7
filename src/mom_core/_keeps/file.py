"""mom-keep.toml: keeps that go by the words of a question, wherever it stands."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from mom_core._decode import decode, read_bytes
from mom_core._errors import MomError
from mom_core._keeps.model import Keep
from mom_core._matching.normalise import normalise
from mom_core._results import LintResult
from mom_core._save import save_text
from mom_core._toml import NUMBER, TABLES, TEXT, TEXTS, check_keys, located, read_toml

NAME = "mom-keep.toml"
_VERSION = 1
_HEADER = (
    f"# Findings that were kept on purpose. `mom keep` adds to this file, and you can edit it.\nversion = {_VERSION}\n"
)
_KEYS = {"question": TEXT, "reason": TEXT, "rules": TEXTS, "path": TEXT}


def key(question: str) -> str:
    """Stored files rely on this staying the same."""
    return normalise(question.encode(errors="replace").decode()).casefold()


class KeepFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.by_question: dict[str, list[Keep]] = defaultdict(list)
        self.seen_in: dict[Keep, str | None] = {}
        """The file in which each was first found. Once that is linted, an unused keep is known to be stale."""
        if path.exists():
            with located(path):
                self._load()

    def _load(self) -> None:
        table = read_toml(self.path)
        if table.get("version", _VERSION) != _VERSION:
            raise MomError(f"this is format version {table['version']!r}, and this mom reads {_VERSION}; upgrade mom")
        check_keys(table, {"version": NUMBER, "keep": TABLES})
        for number, entry in enumerate(table.get("keep", ()), 1):
            with located(f"[[keep]] {number}"):
                check_keys(entry, _KEYS, required=("question", "reason"))
                if not entry["reason"].strip():
                    raise MomError("the reason is empty")
            keep = Keep(entry["reason"], tuple(entry.get("rules", ())), f"[[keep]] {number} ({entry['question'][:60]})")
            self.by_question[key(entry["question"])].append(keep)
            self.seen_in[keep] = entry.get("path")


def record(path: Path, findings: Iterable[tuple[str | None, LintResult]], reason: str) -> None:
    """Add entries to the end, so that whatever is there stays as it is."""
    known = KeepFile(path).by_question
    text = _existing(path)
    newline = "\r\n" if "\r\n" in text else "\n"
    added = [] if text.endswith("\n") else ["\n"]
    for source, result in findings:
        keeps = known[key(result.question)]
        rules = sorted({each.rule for each in result.violations} - {rule for keep in keeps for rule in keep.rules})
        if rules:
            keeps.append(Keep(reason, tuple(rules), ""))
            fields = {"question": result.question, "rules": rules, "reason": reason, "path": source}
            added += ["\n[[keep]]\n", *(f"{name} = {_toml(value)}\n" for name, value in fields.items() if value)]
    text += "".join(added).replace("\n", newline)
    try:
        tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError:
        raise MomError(f"{path}: cannot add to it; write its entries as [[keep]] tables") from None
    save_text(path, text)


def _existing(path: Path) -> str:
    data = read_bytes(path) if path.exists() else b""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = decode(data)[0]
    return text if text.strip() else _HEADER


def _toml(value: object) -> str:
    """JSON's strings are TOML's, except that TOML also wants DEL escaped and has no lone surrogates."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").encode(errors="replace").decode()
