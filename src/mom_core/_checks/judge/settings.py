"""Makes the endpoint that the MAS_LLM_* environment variables describe."""

import os
from functools import lru_cache

from mom_core._checks.judge.endpoint import Endpoint
from mom_core._checks.judge.replies import Unanswered

_DEFAULT_TIMEOUT_SECONDS = 30.0
_LONGEST_TIMEOUT_SECONDS = 24 * 60 * 60
_BAD_TIMEOUT = "MAS_LLM_TIMEOUT must be a number of seconds"
_CHAT_PATH = "/chat/completions"


def configured_endpoint() -> Endpoint:
    """No file is read, so a cloned repository cannot redirect a user's questions or key."""
    return _endpoint(
        base_url=_variable("MAS_LLM_BASE_URL"),
        model=_variable("MAS_LLM_MODEL"),
        timeout=_variable("MAS_LLM_TIMEOUT"),
        key=_variable("MAS_LLM_API_KEY"),
    )


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


@lru_cache
def _endpoint(base_url: str, model: str, timeout: str, key: str) -> Endpoint:
    """The same settings give the same object, which remembers what it has learnt of the server."""
    required = {"MAS_LLM_BASE_URL": base_url, "MAS_LLM_MODEL": model}
    missing = [name for name, value in required.items() if not value]
    if missing:
        raise Unanswered(f"set {' and '.join(missing)}")
    seconds = _timeout_seconds(timeout)
    return Endpoint(url=_chat_url(base_url), model=model, timeout=seconds, key=key)


def _timeout_seconds(setting: str) -> float:
    if not setting:
        return _DEFAULT_TIMEOUT_SECONDS
    try:
        seconds = float(setting)
    except ValueError:
        raise Unanswered(_BAD_TIMEOUT) from None
    if not 0 < seconds <= _LONGEST_TIMEOUT_SECONDS:
        raise Unanswered(_BAD_TIMEOUT)
    return seconds


def _chat_url(base_url: str) -> str:
    """Accepts a base URL that has the chat path already, and keeps any query at the end."""
    if not base_url.lower().startswith(("http://", "https://")):
        raise Unanswered("MAS_LLM_BASE_URL must start with http:// or https://")
    address, question_mark, query = base_url.partition("?")
    root = address.rstrip("/").removesuffix(_CHAT_PATH)
    return root + _CHAT_PATH + question_mark + query
