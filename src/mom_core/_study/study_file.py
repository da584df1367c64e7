"""Reads and writes mom-study.toml.

Each mark is one line, so that git can merge two people's marks, and so that keeping both sides of
a conflict always gives a valid file.
"""

import json
import os
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, get_args

import attrs
import tomli

from mom_core._base.errors import MomError, located, unknown
from mom_core._base.files import decode, is_within, read_bytes
from mom_core._base.saving import locked, save_text
from mom_core._base.toml import FLAG, NUMBER, TABLES, TEXT, TEXTS, Table, check_keys, parse_toml
from mom_core._review.model import Verdict
from mom_core._review.review import NO_KIND
from mom_core._rules.signal_kinds import KINDS
from mom_core._study.marks import CallMark, Mark, Marks

NAME = "mom-study.toml"
_VERSION = 1
_NEW_FILE = f"""\
# What you decided about the calls in this folder. `mom study` changes it, and so can you.
version = {_VERSION}

# What you conclude. It leads every report.
takeaway = ""

# The file with your questions and your assumptions.
guide = ""

# Problems that recur.
themes = [
]

# What you assume, besides what the guide lists.
assumptions = [
]

# What you say of whole calls.
calls = [
]

# What you say of single sentences.
marks = [
]
"""
_FILE_KEYS = {
    "version": NUMBER,
    "takeaway": TEXT,
    "guide": TEXT,
    "themes": TEXTS,
    "assumptions": TEXTS,
    "dismissed": TEXTS,
    "calls": TABLES,
    "marks": TABLES,
}
_CALL_KEYS = {
    "file": TEXT,
    "part": NUMBER,
    "person": TEXT,
    "interviewers": TEXTS,
    "verdict": TEXT,
    "left-out": FLAG,
    "quote": TEXT,
}
_MARK_KEYS = {
    **dict.fromkeys(("file", "kind", "speaker", "by", "quote", "after"), TEXT),
    **dict.fromkeys(("themes", "supports", "contradicts", "rejects"), TEXTS),
    "problem": FLAG,
    "nth": NUMBER,
    "of": NUMBER,
}
_CHOICES = {
    "kind": (*KINDS, NO_KIND),
    "speaker": ("interviewer", "interviewee"),
    "verdict": get_args(Verdict),
    "by": ("you", "assistant", "llm"),
}
_START_OF_A_CONFLICT = "\n<<<<<<< "


def nearest(folder: str | os.PathLike[str], within: Sequence[str]) -> Path | None:
    """The folder of the nearest study, at or above this one."""
    start = Path(os.path.abspath(folder))
    studies = [at for at in (start, *start.parents) if os.path.lexists(at / NAME)]
    return next((at for at in studies if is_within(at / NAME, within)), None)


def check_choice(key: str, value: str | None) -> None:
    if value is not None and value not in _CHOICES[key]:
        raise unknown(key, value, _CHOICES[key])


def read_marks(folder: Path) -> Marks:
    with located(_shown(folder)):
        return _parsed(_text_in(folder))


def change_marks(folder: Path, change: Callable[[Marks], Marks]) -> Marks:
    """Reads, changes and writes under one lock. What did not change stays, comments included."""
    with locked(folder / NAME):
        with located(_shown(folder)):
            text = _text_in(folder)
            old = _parsed(text)
        new = change(old)
        if new == old and (folder / NAME).exists():
            return new
        with located(_shown(folder)):
            text = _rewritten(text, old, new)
            if _parsed(text) != new:
                raise MomError("it is laid out in a way that mom cannot add to")
        save_text(folder / NAME, text)
    return new


def _shown(folder: Path) -> str:
    return os.path.relpath(folder / NAME)


def _text_in(folder: Path) -> str:
    """An empty file is a study that somebody has started by hand."""
    if not os.path.lexists(folder / NAME):
        return _NEW_FILE
    data = read_bytes(folder / NAME)
    text = decode(data).text if data.strip() else _NEW_FILE
    return text.replace("\n", "\r\n") if b"\r\n" in data else text


def _parsed(text: str) -> Marks:
    if _START_OF_A_CONFLICT in text:
        raise MomError("a merge is unfinished; delete its <<<<<<<, ======= and >>>>>>> lines")
    content = parse_toml(text)
    version = content.pop("version", _VERSION)
    if version != _VERSION:
        raise MomError(
            f"this is format version {version!r}, and this mom reads {_VERSION}; upgrade mom"
        )
    check_keys(content, _FILE_KEYS)
    calls = []
    for number, table in enumerate(content.pop("calls", ()), 1):
        with located(f"call {number}"):
            check_keys(table, _CALL_KEYS, required=("file",))
            calls.append(CallMark(**_fields(table)))
    marks = []
    for number, table in enumerate(content.pop("marks", ()), 1):
        with located(f"mark {number}"):
            check_keys(table, _MARK_KEYS, required=("file", "quote"))
            marks.append(Mark(**_fields(table)))
    return Marks(**_fields(content), calls=tuple(calls), marks=tuple(marks))


def _fields(table: Table) -> dict[str, Any]:
    fields = {}
    for key, value in table.items():
        if key in _CHOICES:
            check_choice(key, value)
        fields[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return fields


def _rewritten(text: str, old: Marks, new: Marks) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    for field in attrs.fields(Marks):
        before = getattr(old, field.name)
        after = getattr(new, field.name)
        if after == before:
            continue
        if isinstance(after, str):
            document[field.name] = tomlkit.value(_as_toml(after))
        else:
            _update_list(document.setdefault(field.name, tomlkit.array("[\n]")), before, after)
    return tomlkit.dumps(document)


def _update_list(written: Any, before: Sequence[object], after: Sequence[object]) -> None:
    """Touches only the entries that differ. It works from the end, so that indexes hold."""
    import tomlkit

    is_array = isinstance(written, tomlkit.items.Array)
    if is_array and not before:
        written.multiline(True)
    differences = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for action, start, end, new_start, new_end in reversed(differences):
        if action == "equal":
            continue
        lines = [_as_toml(entry) for entry in after[new_start:new_end]]
        for index in reversed(range(start + len(lines), end)):
            del written[index]
        for index, line in enumerate(lines, start):
            # Somebody may have written the list as [[tables]], which cannot hold one line each.
            item = tomlkit.value(line) if is_array else tomli.loads(f"a = {line}")["a"]
            if index < end:
                written[index] = item
            else:
                written.insert(index, item)


def _as_toml(value: object) -> str:
    if isinstance(value, Mark | CallMark):
        pairs = [
            f"{field.name.replace('_', '-')} = {_as_toml(getattr(value, field.name))}"
            for field in attrs.fields(type(value))
            if getattr(value, field.name) != field.default
        ]
        return f"{{ {', '.join(pairs)} }}"
    # JSON writes texts, numbers, flags and lists as TOML does, but for the DEL character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
