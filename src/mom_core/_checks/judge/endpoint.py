"""One OpenAI-compatible chat-completions endpoint, and the ways in which such endpoints differ."""

import json
import math
import os
import re
import threading
import time
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any

import attrs
import httpx

NOT_JSON = "the reply was not the JSON that was asked for; a stronger model may do better"
_LONGEST_REPLY = 1_000_000
_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)


class Unanswered(Exception):
    """Why there is no answer. With `for_good`, asking again in this run is pointless."""

    def __init__(self, why: str, *, for_good: bool = False) -> None:
        super().__init__(why)
        self.for_good = for_good


@attrs.define
class Endpoint:
    url: str
    model: str
    timeout: float
    _key: str = attrs.field(repr=False)
    _parameters: dict[str, Any] = attrs.field(
        factory=lambda: {"max_tokens": 400, "temperature": 0, "response_format": None}
    )
    _lock: threading.Lock = attrs.field(factory=threading.Lock)
    silent_until: float = 0.0

    def timed_out(self) -> Unanswered:
        # A program that lints one question at a time would otherwise wait out every one.
        self.silent_until = time.monotonic() + 30
        return Unanswered(f"no reply within {self.timeout:g} seconds (MAS_LLM_TIMEOUT)", for_good=True)

    def ask(self, client: httpx.Client, messages: list[dict[str, str]], schema: dict[str, Any]) -> Any:
        """The JSON value in the model's reply. Every retry shares one deadline."""
        deadline, pause = time.monotonic() + self.timeout, 0.25
        while True:
            with self._lock:
                sent = dict(self._parameters)
            if "response_format" in sent:
                sent["response_format"] = {
                    "type": "json_schema",
                    "json_schema": {"name": "answer", "strict": True, "schema": schema},
                }
            response, body = self._post(client, {"model": self.model, "messages": messages, **sent}, deadline)
            status = response.status_code
            if status == 200:
                return _content(body)
            if status in (400, 422) and self._adapt(sent, body):
                continue
            if status not in (429, 503) or "insufficient_quota" in body:
                raise _refusal(status, body)
            wait, pause = max(_retry_after(response.headers.get("retry-after", "")), pause), pause * 2
            if pause > 8 or time.monotonic() + wait >= deadline:
                raise Unanswered(f"the endpoint stayed busy (status {status})", for_good=True)
            time.sleep(wait)

    def _post(self, client: httpx.Client, payload: dict[str, Any], deadline: float) -> tuple[httpx.Response, str]:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        data = bytearray()
        try:
            left = max(deadline - time.monotonic(), 0.001)
            with client.stream(
                "POST", self.url, content=json.dumps(payload), headers=headers, timeout=left
            ) as response:
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > _LONGEST_REPLY:
                        raise Unanswered("the reply was too long")
                    if time.monotonic() > deadline:
                        raise self.timed_out()
        except httpx.TimeoutException:
            raise self.timed_out() from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            # Only the type is named: the message may quote the address or the key.
            raise Unanswered(f"could not reach MAS_LLM_BASE_URL ({type(error).__name__})", for_good=True) from None
        return response, data.decode(errors="replace")

    def _adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Swap or drop the parameter that a 400 names, for this request and all later ones."""
        complaint = re.sub(r"json_schema|json_object|structured output", "response_format", complaint)
        if not (named := [name for name in sent if name in complaint]):
            return False
        name = min(named, key=complaint.index)
        with self._lock:
            if self._parameters.pop(name, ...) is not ... and name == "max_tokens":
                self._parameters["max_completion_tokens"] = 4000  # Reasoning is counted against it.
        return True

    def scrub(self, text: str) -> str:
        """One line, without the key even if the endpoint echoes it."""
        return " ".join((text.replace(self._key, "[key]") if self._key else text).split())


def configured() -> Endpoint:
    """Only the environment is read, so that a cloned repository cannot redirect a user's questions or key."""
    return _endpoint(
        *(os.environ.get(f"MAS_LLM_{name}", "").strip() for name in ("BASE_URL", "MODEL", "TIMEOUT", "API_KEY"))
    )


@lru_cache
def _endpoint(base: str, model: str, timeout: str, key: str) -> Endpoint:
    if missing := [name for name, value in (("MAS_LLM_BASE_URL", base), ("MAS_LLM_MODEL", model)) if not value]:
        raise Unanswered(f"set {' and '.join(missing)}")
    try:
        seconds = float(timeout or 30)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise Unanswered("MAS_LLM_TIMEOUT must be a number of seconds")
    if not base.lower().startswith(("http://", "https://")):
        raise Unanswered("MAS_LLM_BASE_URL must start with http:// or https://")
    address, mark, query = base.partition("?")
    return Endpoint(
        f"{address.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}", model, seconds, key
    )


def _refusal(status: int, body: str) -> Unanswered:
    hints = {
        401: "check MAS_LLM_API_KEY",
        403: "check MAS_LLM_API_KEY",
        404: "check MAS_LLM_BASE_URL and MAS_LLM_MODEL",
    }
    hint = "the quota is used up" if "insufficient_quota" in body else hints.get(status)
    return Unanswered(
        f"the endpoint answered with status {status}" + (f"; {hint}" if hint else ""), for_good=bool(hint)
    )


def _retry_after(header: str) -> float:
    try:
        return (
            float(header)
            if re.fullmatch(r"[\d.]+", header)
            else parsedate_to_datetime(header).timestamp() - time.time()
        )
    except ValueError:
        return 0.0


def _content(body: str) -> Any:
    try:
        reply = json.loads(body)
        if reply.get("error"):
            raise Unanswered("the endpoint sent an error", for_good="insufficient_quota" in body)
        choice = reply["choices"][0]
        if choice["message"].get("refusal"):
            raise Unanswered("the model refused")
        if choice.get("finish_reason") == "length":
            raise Unanswered("the reply was cut short")
        text = _THINKING.sub("", choice["message"]["content"])
        if "<think" in text:
            raise Unanswered("the reply was cut short")
        # Starting at the first brace steps over a code fence or a preamble.
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unanswered(NOT_JSON) from None
