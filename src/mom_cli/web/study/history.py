"""Takes back what was done on the page, the latest first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mom_cli.web.study.folder import STUDY_FILE, Folder
from mom_core import MomError, locked, save_bytes

_MOST_STEPS = 100


class _Step(NamedTuple):
    label: str
    undo: Callable[[], None]


class History:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._steps: list[_Step] = []

    @property
    def latest(self) -> str | None:
        return self._steps[-1].label if self._steps else None

    def add(self, label: str, undo: Callable[[], None]) -> None:
        self._steps = [*self._steps[-_MOST_STEPS:], _Step(label, undo)]

    @contextmanager
    def deciding(self, label: str) -> Iterator[None]:
        """Whatever is done inside changes mom-study.toml, and is undone as one step."""
        path = self._folder.file(STUDY_FILE)
        with locked(path):
            before = self._folder.decisions()
            yield
            after = self._folder.decisions()

        def restore() -> None:
            with locked(path):
                # To put the old file back would lose what somebody has decided since.
                if self._folder.decisions() != after:
                    self._steps.clear()
                    raise MomError(
                        "the study was changed elsewhere since, so that cannot be undone"
                    )
                save_bytes(path, before)

        if after != before:
            self.add(label, restore)

    def undo(self) -> None:
        if self._steps:
            self._steps[-1].undo()
            self._steps.pop()
