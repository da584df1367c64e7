"""Findings that the user has accepted, with a reason: in the script, or in mom-keep.toml."""

from collections import defaultdict
from pathlib import Path

import attrs

from mom_core._model.normalise import normalise


@attrs.frozen(eq=False)
class Keep:
    reason: str
    rules: tuple[str, ...]
    """Selectors. With none, it keeps every finding."""
    place: str


def key(question: str) -> str:
    """Stored files rely on this staying the same."""
    return normalise(question.encode(errors="replace").decode()).casefold()


@attrs.define
class StoredKeeps:
    """The entries of one mom-keep.toml."""

    path: Path
    by_question: dict[str, list[Keep]] = attrs.field(factory=lambda: defaultdict(list))
    """Under "" are those for something that a whole file lacks. They hold only in that file."""
    seen_in: dict[Keep, str | None] = attrs.field(factory=dict)
    """The file in which each was first found. Once that is linted, an unused keep is known to be stale."""
