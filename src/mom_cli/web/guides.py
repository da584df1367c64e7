"""The functions of "Before the call".

A guide has `rows`, and the `file` that they came from. One with no file is a draft: it was pasted
or made new, or its format cannot be edited.
"""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

import attrs

from mom_cli.guides.decisions import NEW_GUIDE_WRITERS
from mom_cli.guides.starter import starter_guide
from mom_cli.web.rows import Row, edits_for, rows_of
from mom_cli.web.verdicts import verdicts_on
from mom_cli.web.wording import for_the_page
from mom_core import FileReport, Linter, MomError, Subject

Json = dict[str, Any]

PACK_FOR_FILES = "extended"
_PACK_THAT_IS_ALWAYS_ON = "spec"
_LENGTH_OF_AN_ID = 16


@lru_cache(maxsize=8)
def linter_with(*packs: str, about: str = "") -> Linter:
    """A linter with only the rules of these packs. It reads no configuration and asks no model."""
    unwanted = {pack.name for pack in Linter().known_packs if pack.rules}
    unwanted -= {*packs, _PACK_THAT_IS_ALWAYS_ON}
    return Linter(enable=packs, disable=unwanted, ignore=["llm-judge"], about=about or None)


def options() -> Json:
    """The packs that the page can turn on and off."""
    packs = [
        {"name": pack.name, "description": pack.description, "on": pack.default}
        for pack in Linter().known_packs
        if pack.rules and pack.name != _PACK_THAT_IS_ALWAYS_ON
    ]
    return {"packs": packs}


@lru_cache(maxsize=2)
def _original(name: str, data: bytes) -> FileReport:
    return linter_with(PACK_FOR_FILES).lint_text(data, path=name)


def open_guide(file: Json, as_draft: bool = False) -> Json:
    """The same file always gets the same id, by which the page finds its earlier edits."""
    name = file["name"]
    data = b64decode(file["data"])
    original = _original(name, data)
    can_edit = linter_with(PACK_FOR_FILES).can_edit(data, path=name)
    # An edit needs a question to start from, and a call's turns are no lines of a guide.
    is_draft = as_draft or not (can_edit and original.results) or bool(original.script.transcript)
    rows = rows_of(original, is_draft=is_draft)
    if not rows:
        unread = "".join(f"; {doubt}" for doubt in original.script.doubts)
        raise MomError(f"{name}: there is no text in this{unread}")
    return {
        "id": hashlib.sha256(ascii(name).encode() + data).hexdigest()[:_LENGTH_OF_AN_ID],
        "rows": [attrs.asdict(row) for row in rows],
        "is_draft": is_draft,
        "is_call": bool(original.script.transcript),
        "unread": [for_the_page(doubt) for doubt in original.script.unread],
    }


def new_guide(about: str, who: str = "", assumptions: Sequence[str] = ()) -> Json:
    items = starter_guide(about, who, assumptions)
    rows = [Row(**attrs.asdict(item), id=f"r{index}") for index, item in enumerate(items)]
    return {"rows": [attrs.asdict(row) for row in rows]}


class _Copy(NamedTuple):
    name: str
    data: bytes
    unplaced: dict[str, str]
    """Why a row's edit was left out, by the row's id."""
    not_removed: list[str]


def _copy(rows: Sequence[Row], file: Json | None, draft_suffix: str = ".md") -> _Copy:
    if file is None:
        return _Copy(f"guide{draft_suffix}", NEW_GUIDE_WRITERS[draft_suffix](rows), {}, [])
    name = file["name"]
    data = b64decode(file["data"])
    pairs = list(edits_for(rows, _original(name, data)))
    edited = linter_with(PACK_FOR_FILES).edit(data, [edit for _, edit in pairs], path=name)
    why_not = {id(edit): for_the_page(why) for edit, why in edited.unplaced}
    failed = [(row, edit) for row, edit in pairs if id(edit) in why_not]
    unplaced = {row.id: why_not[id(edit)] for row, edit in failed if row}
    not_removed = [f"“{edit.old}”: {why_not[id(edit)]}" for row, edit in failed if not row]
    return _Copy(name, edited.data, unplaced, not_removed)


def check_guide(rows: list[Json], file: Json | None, packs: list[str], about: str = "") -> Json:
    """It lints the file that would be downloaded, so that `mom lint` agrees later."""
    subject_problem = _why_no_subject(about)
    linter = linter_with(*packs, about="" if subject_problem else about)
    its_rows = [Row(**fields) for fields in rows]
    copy = _copy(its_rows, file)
    report = linter.lint_text(copy.data, path=copy.name)
    advice = [
        {"rule": finding.rule, "explanation": finding.explanation, "suggestion": finding.suggestion}
        for finding in report.findings
    ]
    return {
        "verdicts": verdicts_on(its_rows, report, linter),
        "advice": advice,
        "questions": len(report.results),
        "unplaced": copy.unplaced,
        "not_removed": copy.not_removed,
        "subject_problem": subject_problem,
    }


def _why_no_subject(about: str) -> str | None:
    try:
        if about:
            Subject.of(about)
    except MomError as error:
        return str(error)
    return None


def save_guide(rows: list[Json], file: Json | None, suffix: str = ".md") -> Json:
    """`suffix` is for a draft. Any other guide keeps the format of its file."""
    copy = _copy([Row(**fields) for fields in rows], file, suffix)
    return {
        "suffix": PurePath(copy.name).suffix,
        "data": b64encode(copy.data).decode(),
        "left_out": len(copy.unplaced) + len(copy.not_removed),
    }
