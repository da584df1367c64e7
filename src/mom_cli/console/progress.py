"""A progress bar that appears only on a terminal, and only once a run has proved long."""

import sys
import time
from typing import TYPE_CHECKING, Self

from mom_cli.console.terminal import console

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.5


class ProgressBar:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
        self._bar: Progress | None = None

    def __call__(self, what: str, done: int, total: int) -> None:
        if self._bar is None and time.monotonic() >= self._due:
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
            self._bar = Progress(
                *columns, console=console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(what)
            self._bar.start()
        if self._bar:
            self._bar.update(self._bar.task_ids[0], description=what, completed=done, total=total)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
