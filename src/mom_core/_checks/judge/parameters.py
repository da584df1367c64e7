"""The optional parameters of a request, adjusted to what one endpoint turns out to accept."""

import re
import threading
from typing import Any

# An answer needs few tokens, but some servers count the model's thinking against the cap too.
_SMALL_CAP = 400
_LARGE_CAP = 4_000
_LARGEST_CAP = 16_000
_NAMES_OF_THE_CAP = ("max_tokens", "max_completion_tokens")
_OTHER_NAMES_OF_RESPONSE_FORMAT = re.compile(r"json_schema|json_object|structured output")


class Parameters:
    """All requests to an endpoint share these, so what one request learns helps the later ones.

    Requests overlap, and several may meet the same trouble. Each therefore says what it `sent`,
    and a change that another request has already made is not made twice.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._values: dict[str, Any] = {
            "max_tokens": _SMALL_CAP,
            "temperature": 0,
            "response_format": None,  # It is filled in for each request, from the task's schema.
        }

    def for_request(self, schema: dict[str, Any]) -> dict[str, Any]:
        with self._lock:
            values = dict(self._values)
        if "response_format" in values:
            values["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            }
        return values

    def raise_token_cap(self, sent: dict[str, Any]) -> bool:
        """Allows a longer reply. Returns False if there is no cap, or it can go no higher."""
        name = next((name for name in _NAMES_OF_THE_CAP if name in sent), None)
        if name is None or sent[name] >= _LARGEST_CAP:
            return False
        higher_cap = _LARGE_CAP if sent[name] < _LARGE_CAP else _LARGEST_CAP
        with self._lock:
            if self._values.get(name) == sent[name]:
                self._values[name] = higher_cap
        return True

    def drop_rejected(self, sent: dict[str, Any], complaint: str) -> bool:
        """Drops the first parameter that the server's complaint names. Returns False if none."""
        complaint = _OTHER_NAMES_OF_RESPONSE_FORMAT.sub("response_format", complaint)
        named = [name for name in sent if name in complaint]
        if not named:
            return False
        rejected = min(named, key=complaint.index)
        with self._lock:
            if rejected in self._values:
                del self._values[rejected]
                if rejected == "max_tokens":
                    # Models that think know the cap by this name, and need a larger one.
                    self._values["max_completion_tokens"] = _LARGE_CAP
        return True
