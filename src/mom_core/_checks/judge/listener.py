"""The listener that asks the judge's model. Only `--listener llm` turns it on.

Every run imports this module, so the rest of the judge is imported only when it is chosen.
"""

from collections.abc import Iterable
from urllib.parse import urlsplit

from mom_core._model.listening import Call, Label, Listener


def _listen(call: Call) -> Iterable[Label]:
    from mom_core._checks.judge.labelling import labels_of

    return labels_of(call)


def _why_not_ready() -> str | None:
    try:
        from mom_core._checks.judge.replies import Unanswered
        from mom_core._checks.judge.settings import configured_endpoint
    except ImportError as error:
        return f"the module {error.name} is missing; install mom-core's 'judge' extra"
    try:
        _destination_of(configured_endpoint().url)
    except Unanswered as error:
        return str(error)
    except ValueError:
        return "MAS_LLM_BASE_URL is no address"
    return None


def _sends_to() -> str:
    from mom_core._checks.judge.settings import configured_endpoint

    endpoint = configured_endpoint()
    return endpoint.scrub(f"the model {endpoint.model} at {_destination_of(endpoint.url)}")


def _destination_of(url: str) -> str:
    """The host alone, because the rest of an address may hold a password or a key."""
    return urlsplit(url).netloc.rpartition("@")[2]


LLM = Listener("llm", _listen, why_not_ready=_why_not_ready, any_language=True, sends_to=_sends_to)
