"""Gets the model's answers to many questions: from the cache if it can, else from the endpoint."""

from collections.abc import Iterable, Iterator

from mom_core._checks.check import Progress
from mom_core._checks.judge.batch import Outcome, ask_all
from mom_core._checks.judge.cache import Cache
from mom_core._checks.judge.endpoint import Endpoint
from mom_core._checks.judge.replies import Unanswered
from mom_core._checks.judge.settings import configured_endpoint
from mom_core._checks.judge.tasks import Answer, Task

_MOST_CHARACTERS_IN_A_FIELD = 300


def answers(
    task: Task, questions: Iterable[str], progress: Progress
) -> tuple[dict[str, Answer], str]:
    """The answers that could be had, and the last reason why one could not."""
    found: dict[str, Answer] = {}
    why_missed = ""
    try:
        for outcome in _outcomes(task, questions, progress):
            if isinstance(outcome.result, Unanswered):
                why_missed = str(outcome.result)
            else:
                found[outcome.question] = outcome.result
    except Unanswered as error:
        why_missed = str(error)
    except Exception as error:
        # The judge must never stop a run, whatever goes wrong: a bad proxy setting, for example.
        why_missed = f"it failed with {type(error).__name__}"
    return found, why_missed


def _outcomes(task: Task, questions: Iterable[str], progress: Progress) -> Iterator[Outcome]:
    """The cached answers, and then what the endpoint says of the other questions."""
    endpoint = configured_endpoint()
    cache = Cache(endpoint, task)

    uncached = []
    distinct_questions = dict.fromkeys(questions)
    for question in distinct_questions:
        cached = cache.read(question)
        if cached is None:
            uncached.append(question)
        else:
            yield Outcome(question, cached)

    for done, outcome in enumerate(ask_all(endpoint, task, uncached), start=1):
        progress(task.label, done, len(uncached))
        if isinstance(outcome.result, Unanswered):
            yield outcome
        else:
            answer = _safe_to_show(outcome.result, endpoint)
            cache.write(outcome.question, answer)
            yield Outcome(outcome.question, answer)


def _safe_to_show(answer: Answer, endpoint: Endpoint) -> Answer:
    """The answer with each field as one short line that does not hold the API key."""
    return {
        field: endpoint.scrub(text)[:_MOST_CHARACTERS_IN_A_FIELD] for field, text in answer.items()
    }
