"""Spreads a large run over processes. The caller does the work itself whenever they cannot."""

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any, TypeVar

from mom_core._checks.check import Progress

_T = TypeVar("_T")
# Work is weighed in bytes. Below about a second of it, starting processes gains nothing.
_PER_FILE, _WORTHWHILE, _SHARE = 2_000, 400_000, 100_000
_work: Callable[[list[str]], Any]


def shares_of(files: Sequence[str]) -> list[list[str]]:
    """The files in order, cut into shares. None at all for a small run, or one that reads a pipe."""
    if not all(map(os.path.isfile, files)):
        return []
    shares, weight, total = list[list[str]](), _SHARE, 0
    for file in files:
        if weight >= _SHARE:
            shares.append([])
            weight = 0
        shares[-1].append(file)
        with suppress(OSError):
            size = os.path.getsize(file) + _PER_FILE
            weight, total = weight + size, total + size
    return shares if total >= _WORTHWHILE and len(shares) > 1 else []


def spread(
    prepare: Callable[[], Callable[[list[str]], _T]],
    shares: list[list[str]],
    processes: int,
    progress: Progress,
) -> list[_T] | None:
    """The result of each share, or None if anything went wrong. Each process calls `prepare` once, for its worker."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    results, done, total, others = list[_T](), 0, sum(map(len, shares)), set(active_children())
    with ExitStack() as stack:
        try:
            pool = stack.enter_context(
                ProcessPoolExecutor(min(processes, len(shares)), None, _start, (prepare,))
            )
            futures = [pool.submit(_run, share) for share in shares]
        except Exception:  # This system cannot start any, or the linter cannot be sent to them.
            return None
        ours = set(active_children()) - others
        try:
            for share, future in zip(shares, futures, strict=True):
                if future.exception():
                    return None
                results.append(future.result())
                progress("Checking", done := done + len(share), total)
        finally:
            for child in (
                ours if len(results) < len(shares) else ()
            ):  # The pool would wait for shares that can be long.
                child.terminate()
    return results


def _start(prepare: Callable[[], Callable[[list[str]], Any]]) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    Thread(target=_end_with_parent, daemon=True).start()
    _work = prepare()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(share: list[str]) -> Any:
    return _work(share)
