"""Gets the model's answers to many requests: from the cache if it can, else from the endpoint."""

from collections.abc import Iterable, Iterator
from typing import Any

from mom_core._checks.check import Progress
from mom_core._checks.judge.batch import Outcome, ask_all
from mom_core._checks.judge.cache import Cache
from mom_core._checks.judge.endpoint import Endpoint
from mom_core._checks.judge.replies import Unanswered
from mom_core._checks.judge.settings import configured_endpoint
from mom_core._checks.judge.tasks import Answer, Task

_MOST_CHARACTERS_IN_A_FIELD = 300


def answers(
    task: Task, requests: Iterable[str], progress: Progress
) -> tuple[dict[str, Answer], str]:
    """The answers that could be had, and the last reason why one could not."""
    found: dict[str, Answer] = {}
    why_missed = ""
    try:
        for outcome in _outcomes(task, requests, progress):
            if isinstance(outcome.result, Unanswered):
                why_missed = str(outcome.result)
            else:
                found[outcome.request] = outcome.result
    except Unanswered as error:
        why_missed = str(error)
    except Exception as error:
        # The judge must never stop a run, whatever goes wrong: a bad proxy setting, for example.
        why_missed = f"it failed with {type(error).__name__}"
    return found, why_missed


def _outcomes(task: Task, requests: Iterable[str], progress: Progress) -> Iterator[Outcome]:
    """The cached answers, and then what the endpoint says of the other requests."""
    endpoint = configured_endpoint()
    cache = Cache(endpoint, task)

    uncached = []
    distinct_requests = dict.fromkeys(requests)
    for request in distinct_requests:
        cached = cache.read(request)
        if cached is None:
            uncached.append(request)
        else:
            yield Outcome(request, cached)

    for done, outcome in enumerate(ask_all(endpoint, task, uncached), start=1):
        progress(task.label, done, len(uncached))
        if isinstance(outcome.result, Unanswered):
            yield outcome
        else:
            answer = _safe_to_show(outcome.result, endpoint)
            cache.write(outcome.request, answer)
            yield Outcome(outcome.request, answer)


def _safe_to_show(value: Any, endpoint: Endpoint) -> Any:
    """The answer with each text as one short line that does not hold the API key."""
    if isinstance(value, dict):
        return {field: _safe_to_show(item, endpoint) for field, item in value.items()}
    if isinstance(value, list):
        return [_safe_to_show(row, endpoint) for row in value]
    if isinstance(value, str):
        return endpoint.scrub(value)[:_MOST_CHARACTERS_IN_A_FIELD]
    return value
