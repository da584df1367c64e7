"""What an endpoint's reply means: an answer, a reason to try again, or a reason to stop."""

import json
import re
import time
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

import attrs

NOT_JSON = "the reply was not the JSON that was asked for; a stronger model may do better"
_CUT_SHORT = "the reply was cut short"
_REFUSED_BY_FILTER = "the endpoint's content filter refused a request"
_CHECK_THE_KEY = "check MAS_LLM_API_KEY"

_OVERLOADED = 529  # This status is not a standard one, but some providers send it.
_BUSY_STATUSES = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE, _OVERLOADED)
_TEMPORARY_STATUSES = (
    *_BUSY_STATUSES,
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.INTERNAL_SERVER_ERROR,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.GATEWAY_TIMEOUT,
)
_REDIRECT_STATUSES = range(300, 400)
_FILTER_STATUSES = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN)
_HINT_BY_STATUS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: _CHECK_THE_KEY,
    HTTPStatus.PAYMENT_REQUIRED: "the account is out of credit",
    HTTPStatus.FORBIDDEN: _CHECK_THE_KEY,
    HTTPStatus.NOT_FOUND: "check MAS_LLM_BASE_URL and MAS_LLM_MODEL",
    HTTPStatus.METHOD_NOT_ALLOWED: "check MAS_LLM_BASE_URL",
}

# Providers share no error format, so these look for each one's words anywhere in the reply.
_MENTIONS_A_FILTER = re.compile(r"content_filter|content_policy|flagged_input|moderation")
_MENTIONS_A_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (?:not valid|expired)|valid API key")

_UP_TO_THE_END_OF_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)


class Unanswered(Exception):
    """Why there is no answer. If it `is_final`, asking again in this run is pointless."""

    def __init__(self, why: str, *, is_final: bool = False) -> None:
        super().__init__(why)
        self.is_final = is_final


class TimedOut(Unanswered):
    """No reply came in time. The request may only have been waiting in the server's queue."""


class CutShort(Unanswered):
    """The model ran out of tokens."""


class Filtered(Unanswered):
    """This one question was refused for its content. The endpoint may well answer the others."""


@attrs.frozen
class Response:
    """The parts of an HTTP response that the judge looks at."""

    status: int
    body: str
    retry_after: str

    @property
    def may_blame_a_parameter(self) -> bool:
        return self.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)

    @property
    def is_temporary_failure(self) -> bool:
        return self.status in _TEMPORARY_STATUSES

    @property
    def is_busy(self) -> bool:
        return self.status in _BUSY_STATUSES

    def seconds_to_wait(self) -> float:
        """Reads the Retry-After header, which holds either a number of seconds or a date."""
        try:
            if re.fullmatch(r"[\d.]+", self.retry_after):
                return float(self.retry_after)
            return parsedate_to_datetime(self.retry_after).timestamp() - time.time()
        except ValueError:
            return 0.0


def refusal(response: Response) -> Unanswered:
    """Explains a status other than 200. Trouble that only the user can mend is final."""
    if response.status in _FILTER_STATUSES and _MENTIONS_A_FILTER.search(response.body):
        return Filtered(_REFUSED_BY_FILTER)
    message = f"the endpoint answered with status {response.status}"
    hint = _hint_for_the_user(response)
    if hint:
        return Unanswered(f"{message}; {hint}", is_final=True)
    return Unanswered(message)


def _hint_for_the_user(response: Response) -> str | None:
    if _is_out_of_quota(response.body):
        return "the quota is used up"
    if _MENTIONS_A_BAD_KEY.search(response.body):
        return _CHECK_THE_KEY
    if response.status in _REDIRECT_STATUSES:
        # A redirect is never followed, because the API key would be sent to the new address.
        return "it redirects, so set MAS_LLM_BASE_URL to the final address"
    return _HINT_BY_STATUS.get(response.status)


def _is_out_of_quota(body: str) -> bool:
    return "insufficient_quota" in body


def content(body: str) -> Any:
    """The JSON object that the model wrote, from the body of a reply with status 200."""
    try:
        text = _without_thinking(_message_text(body))
        # Starting at the first brace steps over a code fence or a sentence of introduction.
        value, _end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # The body can have any shape, and each wrong shape raises one of these.
        raise Unanswered(NOT_JSON) from None
    return value


def _message_text(body: str) -> str:
    reply = json.loads(body)
    if reply.get("error"):
        raise Unanswered("the endpoint sent an error", is_final=_is_out_of_quota(body))
    choice = reply["choices"][0]
    finish_reason = choice.get("finish_reason")
    if finish_reason == "content_filter":
        raise Filtered(_REFUSED_BY_FILTER)
    if finish_reason == "length":
        raise CutShort(_CUT_SHORT)
    if choice["message"].get("refusal"):
        raise Filtered("the model refused")
    text: str = choice["message"]["content"]
    if isinstance(text, list):
        # Mistral sends chunks, of which some hold the model's thinking.
        return "".join(chunk["text"] for chunk in text if chunk["type"] == "text")
    return text


def _without_thinking(text: str) -> str:
    """Some models think aloud between <think> tags before they answer."""
    after_thinking = _UP_TO_THE_END_OF_THINKING.sub("", text)
    is_still_thinking = "<think" in after_thinking
    if is_still_thinking:
        raise CutShort(_CUT_SHORT)
    return after_thinking
