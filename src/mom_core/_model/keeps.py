"""Findings that the user has accepted, with a reason: in the script, or in mom-keep.toml."""

from collections import defaultdict
from pathlib import Path

import attrs

from mom_core._model.normalise import normalise


@attrs.frozen(eq=False)
class Keep:
    """One decision to accept findings."""

    reason: str
    rules: tuple[str, ...]
    """Selectors for the rules that it is about. With none, it keeps every finding."""
    place: str
    """Where the decision is written, for messages."""


def key(question: str) -> str:
    """What a question is looked up by. Users' mom-keep.toml files rely on this never changing."""
    # A lone surrogate cannot be saved in a file, so it becomes "?" here as well.
    storable = question.encode(errors="replace").decode()
    return normalise(storable).casefold()


@attrs.define
class StoredKeeps:
    """The entries of one mom-keep.toml."""

    path: Path
    by_question: dict[str, list[Keep]] = attrs.field(factory=lambda: defaultdict(list))
    """The keeps, by the `key` of their question.

    Those under "" accept something that a whole file lacks, and hold only in that file.
    """
    seen_in: dict[Keep, str | None] = attrs.field(factory=dict)
    """The file that each keep was made for. If linting that file does not use it, it is stale."""
