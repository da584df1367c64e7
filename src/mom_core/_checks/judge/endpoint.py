"""One OpenAI-compatible chat-completions endpoint, and the ways in which such endpoints differ."""

import ipaddress
import json
import math
import os
import re
import threading
import time
from functools import lru_cache
from typing import Any

import attrs
import httpx

from mom_core._checks.judge import replies
from mom_core._checks.judge.replies import TimedOut, Unanswered

_LONGEST_REPLY = 1_000_000
_FIRST_TOKENS, _MORE_TOKENS, _MOST_TOKENS = (
    400,
    4000,
    16_000,
)  # Some servers count thinking against the cap.
_LONGEST_PAUSE = 2.0
_DROPPED = (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError)


@attrs.define
class Endpoint:
    url: str
    model: str
    timeout: float
    _key: str = attrs.field(repr=False)
    _parameters: dict[str, Any] = attrs.field(
        factory=lambda: {"max_tokens": _FIRST_TOKENS, "temperature": 0, "response_format": None}
    )
    _lock: threading.Lock = attrs.field(factory=threading.Lock)
    silent_until: float = 0.0
    at_once: int = 4

    def timed_out(self) -> TimedOut:
        return TimedOut(
            f"no reply within {self.timeout:g} seconds (MAS_LLM_TIMEOUT)", for_good=True
        )

    def client(self) -> httpx.Client:
        """This machine is reached directly: a proxy cannot reach it, and would see the questions and the key."""
        try:
            return httpx.Client(
                transport=httpx.HTTPTransport() if _is_local(httpx.URL(self.url).host) else None
            )
        except ImportError:
            raise Unanswered(
                "a SOCKS proxy needs the package httpx[socks]; or name the host in NO_PROXY"
            ) from None

    def ask(
        self, client: httpx.Client, messages: list[dict[str, str]], schema: dict[str, Any]
    ) -> Any:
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
            try:
                response, body = self._post(
                    client, {"model": self.model, "messages": messages, **sent}, deadline
                )
                if (status := response.status_code) == 200:
                    return replies.content(body)
            except replies.CutShort:
                if self._raise_cap(sent):
                    continue
                raise
            except _DROPPED:
                trouble, wait = "kept dropping the connection", pause
            else:
                refusal = replies.refusal(status, body)
                is_plain = not (refusal.for_good or isinstance(refusal, replies.Filtered))
                if is_plain and status in (400, 422) and self._adapt(sent, body):
                    continue
                if status not in replies.PASSING or refusal.for_good:
                    raise refusal
                trouble = f"{'stayed busy' if status in (429, 503, 529) else 'kept failing'} (status {status})"
                wait = max(replies.retry_after(response.headers.get("retry-after", "")), pause)
            if time.monotonic() + wait >= deadline:
                raise Unanswered(f"the endpoint {trouble}", for_good=True)
            time.sleep(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _raise_cap(self, sent: dict[str, Any]) -> bool:
        """For this request and all later ones."""
        name = next(
            (each for each in ("max_tokens", "max_completion_tokens") if each in sent), None
        )
        if name is None or sent[name] >= _MOST_TOKENS:
            return False
        with self._lock:
            if self._parameters.get(name) == sent[name]:
                self._parameters[name] = _MORE_TOKENS if sent[name] < _MORE_TOKENS else _MOST_TOKENS
        return True

    def _post(
        self, client: httpx.Client, payload: dict[str, Any], deadline: float
    ) -> tuple[httpx.Response, str]:
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {self._key}"} if self._key else {}
        )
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
        except _DROPPED:
            raise
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            # Only the type is named: the message may quote the address or the key.
            raise Unanswered(
                f"could not reach MAS_LLM_BASE_URL ({type(error).__name__})", for_good=True
            ) from None
        return response, data.decode(errors="replace")

    def _adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Swap or drop the parameter that a 400 names, for this request and all later ones."""
        complaint = re.sub(
            r"json_schema|json_object|structured output", "response_format", complaint
        )
        if not (named := [name for name in sent if name in complaint]):
            return False
        name = min(named, key=complaint.index)
        with self._lock:
            if self._parameters.pop(name, ...) is not ... and name == "max_tokens":
                self._parameters["max_completion_tokens"] = _MORE_TOKENS
        return True

    def scrub(self, text: str) -> str:
        """One line, without the key even if the endpoint echoes it."""
        return " ".join((text.replace(self._key, "[key]") if self._key else text).split())


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def configured() -> Endpoint:
    """Only the environment is read, so that a cloned repository cannot redirect a user's questions or key."""
    return _endpoint(
        *(
            os.environ.get(f"MAS_LLM_{name}", "").strip()
            for name in ("BASE_URL", "MODEL", "TIMEOUT", "API_KEY")
        )
    )


@lru_cache
def _endpoint(base: str, model: str, timeout: str, key: str) -> Endpoint:
    if missing := [
        name for name, value in (("MAS_LLM_BASE_URL", base), ("MAS_LLM_MODEL", model)) if not value
    ]:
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
        f"{address.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}",
        model,
        seconds,
        key,
    )
