"""A progress bar that appears only on a terminal, and only once a run has proved long."""

import sys
import time
from typing import TYPE_CHECKING, Self

from mom_cli.console.terminal import console

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_SHOWING = 0.5
_NEVER = float("inf")


class ProgressBar:
    """A context manager, to be passed to `Run` as its `progress`."""

    def __init__(self) -> None:
        self._show_from = _NEVER
        if sys.stderr.isatty():
            self._show_from = time.monotonic() + _SECONDS_BEFORE_SHOWING
        self._bar: Progress | None = None

    def __call__(self, what: str, done: int, total: int) -> None:
        if self._bar is None:
            if time.monotonic() < self._show_from:
                return
            self._bar = _new_bar(what)
            self._bar.start()
        [task] = self._bar.task_ids
        self._bar.update(task, description=what, completed=done, total=total)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()


def _new_bar(description: str) -> "Progress":
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(
        "[progress.description]{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(description)
    return bar
