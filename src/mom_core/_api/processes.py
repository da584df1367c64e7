"""Spreads a large run over processes. The caller does the work itself whenever they cannot."""

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from threading import Thread
from typing import Any, TypeVar

from mom_core._checks.check import Progress

_T = TypeVar("_T")
_Worker = Callable[[list[str]], _T]

# Work is weighed in bytes of text. Opening a file costs as much as some more of them.
_WEIGHT_OF_A_FILE = 2_000
_WEIGHT_OF_A_SHARE = 100_000
# A lighter run takes less than about a second, and starting processes gains it nothing.
_LEAST_TOTAL_WEIGHT = 400_000

_worker: _Worker[Any]
"""In a child process, what it does with each share."""


def shares_of(files: Sequence[str]) -> list[list[str]]:
    """The files in order, cut into shares. There are none for a small run, or one with a pipe."""
    if not all(map(os.path.isfile, files)):
        return []
    try:
        weights = [os.path.getsize(file) + _WEIGHT_OF_A_FILE for file in files]
    except OSError:
        return []
    if sum(weights) < _LEAST_TOTAL_WEIGHT:
        return []
    shares: list[list[str]] = [[]]
    weight_of_share = 0
    for file, weight in zip(files, weights, strict=True):
        if weight_of_share >= _WEIGHT_OF_A_SHARE:
            shares.append([])
            weight_of_share = 0
        shares[-1].append(file)
        weight_of_share += weight
    return shares if len(shares) > 1 else []


def spread(
    make_worker: Callable[[], _Worker[_T]],
    shares: list[list[str]],
    processes: int,
    progress: Progress,
) -> list[_T] | None:
    """The result of each share, or None if anything went wrong. Each process makes one worker."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    earlier_children = set(active_children())
    with ExitStack() as stack:
        try:
            pool = ProcessPoolExecutor(
                min(processes, len(shares)), initializer=_start, initargs=(make_worker,)
            )
            stack.enter_context(pool)
            futures = [pool.submit(_run, share) for share in shares]
        except Exception:
            # This system cannot start processes, or the linter cannot be sent to them.
            return None
        our_children = set(active_children()) - earlier_children
        results: list[_T] = []
        total = sum(map(len, shares))
        done = 0
        try:
            for share, future in zip(shares, futures, strict=True):
                if future.exception():
                    return None
                results.append(future.result())
                done += len(share)
                progress("Checking", done, total)
        finally:
            # After a failure or Ctrl-C, the pool would wait for the other shares to finish.
            if len(results) < len(shares):
                for child in our_children:
                    child.terminate()
    return results


def _start(make_worker: Callable[[], _Worker[Any]]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    Thread(target=_end_with_parent, daemon=True).start()
    _worker = make_worker()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(share: list[str]) -> Any:
    return _worker(share)
