"""Sends one request to an OpenAI-compatible chat endpoint, and retries it if need be."""

import ipaddress
import json
import time
from typing import Any

import attrs
import httpx

from mom_core._checks.judge import replies
from mom_core._checks.judge.parameters import Parameters
from mom_core._checks.judge.replies import CutShort, Response, TimedOut, Unanswered

SHORTEST_SECONDS = 0.001
"""Stands in for a length of time that must not be zero."""
_MOST_BYTES_IN_A_REPLY = 1_000_000
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 2.0
_DROPPED_CONNECTION = (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError)


class _TryAgainNow(Exception):
    """The parameters have been changed to suit the endpoint, so a new request may succeed."""


class _TryAgainLater(Exception):
    """The trouble may pass. The message is what the user is told if it does not."""

    def __init__(self, message: str, least_seconds: float = 0.0) -> None:
        super().__init__(message)
        self.least_seconds = least_seconds


@attrs.define
class Endpoint:
    url: str
    model: str
    timeout: float
    _key: str = attrs.field(repr=False)
    _parameters: Parameters = attrs.field(factory=Parameters)
    quiet_until: float = 0.0
    """After a time-out, no batch of questions starts until `time.monotonic()` reaches this."""
    most_at_once: int = 4
    """How many requests may overlap. It drops to one if the server seems to queue them."""

    def client(self) -> httpx.Client:
        """Bypasses any proxy for a server on this machine.

        A proxy could not reach such a server, and it would see the questions and the key.
        """
        try:
            if _is_this_machine(httpx.URL(self.url).host):
                # A client that is given a transport ignores the proxy settings.
                return httpx.Client(transport=httpx.HTTPTransport())
            return httpx.Client()
        except ImportError:
            raise Unanswered(
                "a SOCKS proxy needs the package httpx[socks]; or name the host in NO_PROXY"
            ) from None

    def ask(
        self, client: httpx.Client, messages: list[dict[str, str]], schema: dict[str, Any]
    ) -> Any:
        """The JSON value in the model's reply. All the tries share one deadline."""
        deadline = time.monotonic() + self.timeout
        pause = _FIRST_PAUSE_SECONDS
        while True:
            try:
                return self._try_once(client, messages, schema, deadline)
            except _TryAgainNow:
                continue
            except _TryAgainLater as trouble:
                wait = max(trouble.least_seconds, pause)
                if time.monotonic() + wait >= deadline:
                    raise Unanswered(str(trouble), is_final=True) from None
                time.sleep(wait)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def timed_out(self) -> TimedOut:
        message = f"no reply within {self.timeout:g} seconds (MAS_LLM_TIMEOUT)"
        return TimedOut(message, is_final=True)

    def scrub(self, text: str) -> str:
        """The text as one line, and without the API key even if the endpoint has echoed it."""
        if self._key:
            text = text.replace(self._key, "[key]")
        return " ".join(text.split())

    def _try_once(
        self,
        client: httpx.Client,
        messages: list[dict[str, str]],
        schema: dict[str, Any],
        deadline: float,
    ) -> Any:
        sent = self._parameters.for_request(schema)
        payload = {"model": self.model, "messages": messages, **sent}
        response = self._post(client, payload, deadline)
        if response.status != httpx.codes.OK:
            raise self._error_for(response, sent)
        try:
            return replies.content(response.body)
        except CutShort:
            if self._parameters.raise_token_cap(sent):
                raise _TryAgainNow from None
            raise

    def _error_for(self, response: Response, sent: dict[str, Any]) -> Exception:
        """Decides whether a refused request is to be tried again, and when."""
        refusal = replies.refusal(response)
        if refusal.is_final or isinstance(refusal, replies.Filtered):
            return refusal
        if response.may_blame_a_parameter and self._parameters.drop_rejected(sent, response.body):
            return _TryAgainNow()
        if response.is_temporary_failure:
            trouble = "stayed busy" if response.is_busy else "kept failing"
            message = f"the endpoint {trouble} (status {response.status})"
            return _TryAgainLater(message, response.seconds_to_wait())
        return refusal

    def _post(self, client: httpx.Client, payload: dict[str, Any], deadline: float) -> Response:
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        seconds_left = max(deadline - time.monotonic(), SHORTEST_SECONDS)
        try:
            with client.stream(
                "POST", self.url, content=json.dumps(payload), headers=headers, timeout=seconds_left
            ) as stream:
                body = self._read_body(stream, deadline)
        except httpx.TimeoutException:
            raise self.timed_out() from None
        except _DROPPED_CONNECTION:
            raise _TryAgainLater("the endpoint kept dropping the connection") from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            # Only the error's type is named, because its message may quote the address or the key.
            message = f"could not reach MAS_LLM_BASE_URL ({type(error).__name__})"
            raise Unanswered(message, is_final=True) from None
        return Response(stream.status_code, body, stream.headers.get("retry-after", ""))

    def _read_body(self, stream: httpx.Response, deadline: float) -> str:
        """Reads piece by piece, so that a reply which never ends can be stopped."""
        body = bytearray()
        for chunk in stream.iter_bytes():
            body += chunk
            if len(body) > _MOST_BYTES_IN_A_REPLY:
                raise Unanswered("the reply was too long")
            if time.monotonic() > deadline:
                raise self.timed_out()
        return body.decode(errors="replace")


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        last_part = host.rstrip(".").rpartition(".")[2]
        return last_part == "localhost"
    return address.is_loopback or address.is_unspecified
