"""Asks one thing about many questions: from the cache where it can, a few at a time, and never for long."""

import hashlib
import json
import queue
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from mom_core._base.errors import MomError
from mom_core._base.saving import save_text
from mom_core._checks.check import Progress
from mom_core._checks.judge.endpoint import Endpoint, configured
from mom_core._checks.judge.replies import Filtered, TimedOut, Unanswered
from mom_core._checks.judge.tasks import Task

Answer = dict[str, str]
_QUIET_SECONDS = 30
_FAILURES_IN_A_ROW = 8


def answers(
    task: Task, questions: Iterable[str], progress: Progress
) -> tuple[dict[str, Answer], str]:
    """The answers that could be had, and the last reason why one could not."""
    found: dict[str, Answer] = {}
    why = ""
    try:
        endpoint = configured()
        files = {question: _cache_file(endpoint, task, question) for question in questions}
        found = {
            question: answer for question, file in files.items() if (answer := _cached(task, file))
        }
        wanted = [question for question in files if question not in found]
        for done, (question, outcome) in enumerate(_outcomes(endpoint, task, wanted), 1):
            progress(task.label, done, len(wanted))
            if isinstance(outcome, Unanswered):
                why = str(outcome)
            else:
                found[question] = {
                    name: endpoint.scrub(value)[:300] for name, value in outcome.items()
                }
                with suppress(OSError, MomError):
                    files[question].parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                    save_text(files[question], json.dumps(found[question]))
    except Unanswered as error:
        why = str(error)
    except (
        Exception
    ) as error:  # The judge fails open, whatever the cause: a bad proxy setting, say.
        why = f"it failed with {type(error).__name__}"
    return found, why


def _cache_file(endpoint: Endpoint, task: Task, question: str) -> Path:
    digest = hashlib.sha256(
        json.dumps([endpoint.url, endpoint.model, task.messages(question)]).encode()
    )
    return platformdirs.user_cache_path("mom") / "judge" / f"{digest.hexdigest()}.json"


def _cached(task: Task, file: Path) -> Answer | None:
    try:
        return task.checked(json.loads(file.read_bytes()))
    except (OSError, ValueError, RecursionError, Unanswered):
        return None


def _outcomes(
    endpoint: Endpoint, task: Task, questions: list[str]
) -> Iterator[tuple[str, Answer | Unanswered]]:
    """The first question goes alone, to learn whether the endpoint is alive and which parameters it takes."""
    if not questions:
        return
    if time.monotonic() < endpoint.silent_until:
        raise Unanswered("the endpoint timed out a moment ago")
    arrivals = queue.SimpleQueue[tuple[str, Answer | Unanswered]]()

    def work(question: str) -> None:
        try:
            arrivals.put(
                (question, task.checked(endpoint.ask(client, task.messages(question), task.schema)))
            )
        except Exception as error:
            arrivals.put(
                (
                    question,
                    error if isinstance(error, Unanswered) else Unanswered(type(error).__name__),
                )
            )

    with endpoint.client() as client:
        waiting, running, room, failures, forgiven = questions[::-1], set[str](), 1, 0, 0
        started = time.monotonic()
        while waiting or running:
            while waiting and len(running) < room:
                running.add(question := waiting.pop())
                # A daemon, so that neither Ctrl-C nor a server that never finishes has to wait for it.
                threading.Thread(target=work, args=[question], daemon=True).start()
            try:
                question, outcome = arrivals.get(timeout=endpoint.timeout + 0.5)
            except queue.Empty:
                question, outcome, forgiven, room = running.pop(), endpoint.timed_out(), 0, 1
                running.clear()
            running.discard(question)
            if isinstance(outcome, TimedOut):
                if (
                    room > 1
                ):  # The server may queue requests, and may yet be working on those that were given up.
                    endpoint.at_once, room, forgiven = 1, 1, len(running) + 2
                if forgiven:
                    forgiven -= 1
                    waiting.append(question)
                    continue
                # A program that lints one question at a time would otherwise wait out every one.
                endpoint.silent_until = time.monotonic() + _QUIET_SECONDS
            elif (
                started
            ):  # No more at once than could each wait for the others, and still be in time.
                fitting = int(0.75 * endpoint.timeout / max(time.monotonic() - started, 0.001))
                room, started = max(min(endpoint.at_once, fitting), 1), 0
            failures = (
                failures + 1
                if isinstance(outcome, Unanswered) and not isinstance(outcome, Filtered)
                else 0
            )
            if isinstance(outcome, Unanswered) and (
                outcome.for_good or failures >= _FAILURES_IN_A_ROW
            ):
                waiting, forgiven = [], 0
            yield question, outcome
