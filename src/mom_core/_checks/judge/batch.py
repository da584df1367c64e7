"""Sends many requests to the endpoint, a few at a time, and gives up early if it is not working.

The first request goes alone. It shows whether the endpoint is alive, which parameters it takes
and how fast it is, and so a dead endpoint costs only one time-out.
"""

import queue
import threading
import time
from collections import deque
from collections.abc import Iterator

import attrs
import httpx

from mom_core._checks.judge.endpoint import SHORTEST_SECONDS, Endpoint
from mom_core._checks.judge.replies import Filtered, TimedOut, Unanswered
from mom_core._checks.judge.tasks import Answer, Task

_MOST_FAILURES_IN_A_ROW = 8
_QUIET_SECONDS = 30
"""How long an endpoint is left alone after it has timed out."""
_GRACE_SECONDS = 0.5
"""How long after the time-out a request may take to report that time-out itself."""
_USABLE_SHARE_OF_TIMEOUT = 0.75
"""The rest is a margin for replies that are slower than the first."""
_SPARE_RETRIES = 1
"""A request that is sent again may still wait behind abandoned ones, and time out once more."""


@attrs.frozen
class Outcome:
    request: str
    result: Answer | Unanswered


def ask_all(endpoint: Endpoint, task: Task, requests: list[str]) -> Iterator[Outcome]:
    """Each outcome as it arrives. If the batch gives up, the remaining requests get none."""
    if not requests:
        return
    if time.monotonic() < endpoint.quiet_until:
        raise Unanswered("the endpoint timed out a moment ago")
    with endpoint.client() as client:
        yield from _Batch(endpoint, client, task, requests).run()


class _Batch:
    """Each request has a thread, which only adds to `_arrivals`. The rest is the caller's."""

    def __init__(
        self, endpoint: Endpoint, client: httpx.Client, task: Task, requests: list[str]
    ) -> None:
        self._endpoint = endpoint
        self._client = client
        self._task = task
        self._waiting = deque(requests)
        self._running: set[str] = set()
        self._arrivals: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
        self._most_at_once = 1
        self._start_time = time.monotonic()
        self._has_set_pace = False
        self._timeouts_to_retry = 0
        self._failures_in_a_row = 0

    def run(self) -> Iterator[Outcome]:
        while self._waiting or self._running:
            self._start_requests()
            outcome = self._next_outcome()
            if isinstance(outcome.result, TimedOut):
                self._slow_down()
                if self._timeouts_to_retry:
                    self._retry(outcome.request)
                    continue
                # A program that lints one question per call would otherwise wait out the
                # time-out again on every call.
                self._endpoint.quiet_until = time.monotonic() + _QUIET_SECONDS
            elif not self._has_set_pace:
                self._set_pace()
            self._count_failures(outcome.result)
            if self._is_hopeless(outcome.result):
                self._give_up()
            yield outcome

    def _start_requests(self) -> None:
        while self._waiting and len(self._running) < self._most_at_once:
            request = self._waiting.popleft()
            self._running.add(request)
            # The thread is a daemon so that the process can exit without waiting for it, after
            # Ctrl-C or if the server never finishes its reply.
            threading.Thread(target=self._send, args=[request], daemon=True).start()

    def _send(self, request: str) -> None:
        """Runs in a thread, where an exception would be lost, so a failure is sent as a result."""
        result: Answer | Unanswered
        try:
            messages = self._task.messages(request)
            reply = self._endpoint.ask(self._client, messages, self._task.schema)
            result = self._task.checked(reply)
        except Unanswered as error:
            result = error
        except Exception as error:
            result = Unanswered(type(error).__name__)
        self._arrivals.put(Outcome(request, result))

    def _next_outcome(self) -> Outcome:
        try:
            outcome = self._arrivals.get(timeout=self._endpoint.timeout + _GRACE_SECONDS)
        except queue.Empty:
            return self._abandon_running()
        self._running.discard(outcome.request)
        return outcome

    def _abandon_running(self) -> Outcome:
        """Every running request is stuck past its deadline. Reports that as one final time-out."""
        request = self._running.pop()
        self._running.clear()
        self._most_at_once = 1
        self._timeouts_to_retry = 0
        return Outcome(request, self._endpoint.timed_out())

    def _set_pace(self) -> None:
        """Decides from the first reply how many requests may overlap.

        The server may answer only one at a time. So no more are sent together than it could
        answer in turn before the last of them times out.
        """
        seconds_per_reply = max(time.monotonic() - self._start_time, SHORTEST_SECONDS)
        usable_seconds = _USABLE_SHARE_OF_TIMEOUT * self._endpoint.timeout
        replies_in_time = int(usable_seconds / seconds_per_reply)
        allowed = min(replies_in_time, self._endpoint.most_at_once)
        self._most_at_once = max(allowed, 1)
        self._has_set_pace = True

    def _slow_down(self) -> None:
        """After a time-out among overlapping requests, sends one at a time from now on.

        Such a request may only have been waiting in the server's queue. So it gets another try,
        and so do the others that are running, if they time out too.
        """
        if self._most_at_once == 1:
            return
        self._most_at_once = 1
        self._endpoint.most_at_once = 1
        overlapping = len(self._running) + 1
        self._timeouts_to_retry = overlapping + _SPARE_RETRIES

    def _retry(self, request: str) -> None:
        self._timeouts_to_retry -= 1
        self._waiting.appendleft(request)

    def _count_failures(self, result: Answer | Unanswered) -> None:
        """A content filter's refusal is no failure, since it shows that the endpoint works."""
        if isinstance(result, Unanswered) and not isinstance(result, Filtered):
            self._failures_in_a_row += 1
        else:
            self._failures_in_a_row = 0

    def _is_hopeless(self, result: Answer | Unanswered) -> bool:
        if not isinstance(result, Unanswered):
            return False
        return result.is_final or self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW

    def _give_up(self) -> None:
        """Drops the requests that have not been sent. Those that are running may still finish."""
        self._waiting.clear()
        self._timeouts_to_retry = 0
