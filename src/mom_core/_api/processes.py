"""Spreads a large run over processes. The caller does the work itself whenever they cannot."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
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
    """The result of each share, or None if anything went wrong. Each process makes one worker.

    Each process has a pipe of its own, so ending one at any moment can never block the others.
    """
    from multiprocessing import Pipe, Process

    children = []
    pipes = []
    try:
        with _ctrl_c_held_back():
            for _ in range(min(processes, len(shares))):
                ours, theirs = Pipe()
                pipes.append(ours)
                child = Process(target=_serve, args=(make_worker, theirs), daemon=True)
                child.start()
                children.append(child)
                theirs.close()
        return _results_of(shares, pipes, progress)
    except Exception:
        # A worker failed, this system cannot start processes, or the linter cannot be sent to them.
        return None
    finally:
        with _ctrl_c_held_back():
            for child in children:
                child.kill()
                child.join()
            for pipe in pipes:
                pipe.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """It takes effect afterwards. A child that starts meanwhile never gets it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _results_of(shares: list[list[str]], pipes: list[Any], progress: Progress) -> list[Any]:
    """Each process gets the next share as soon as it is free."""
    from multiprocessing.connection import wait

    results: dict[int, Any] = {}
    unsent = iter(range(len(shares)))
    working_on: dict[Any, int] = {}
    total = sum(map(len, shares))
    done = 0
    free = pipes
    while len(results) < len(shares):
        for pipe, number in zip(free, unsent, strict=False):
            pipe.send(shares[number])
            working_on[pipe] = number
        ready = wait(list(working_on))
        free = [pipe for pipe in pipes if pipe in ready]
        for pipe in free:
            number = working_on.pop(pipe)
            results[number] = pipe.recv()
            done += len(shares[number])
            progress("Checking", done, total)
    return [results[number] for number in range(len(shares))]


def _serve(make_worker: Callable[[], _Worker[Any]], pipe: Any) -> None:
    """After any failure it just ends. The parent then does the work again, and says why."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception, SystemExit):
        worker = make_worker()
        while True:
            pipe.send(worker(pipe.recv()))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
