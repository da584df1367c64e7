"""What an endpoint's reply means: an answer, a reason to try again, or a reason to stop."""

import json
import re
import time
from email.utils import parsedate_to_datetime
from typing import Any

NOT_JSON = "the reply was not the JSON that was asked for; a stronger model may do better"
PASSING = (408, 429, 500, 502, 503, 504, 529)
_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_FILTERED = re.compile(r"content_filter|content_policy|flagged_input|moderation")
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (?:not valid|expired)|valid API key")
_KEY, _FILTER = "check MAS_LLM_API_KEY", "the endpoint's content filter refused a question"
_HINTS = {
    401: _KEY,
    402: "the account is out of credit",
    403: _KEY,
    404: "check MAS_LLM_BASE_URL and MAS_LLM_MODEL",
    405: "check MAS_LLM_BASE_URL",
}


class Unanswered(Exception):
    """Why there is no answer. With `for_good`, asking again in this run is pointless."""

    def __init__(self, why: str, *, for_good: bool = False) -> None:
        super().__init__(why)
        self.for_good = for_good


class TimedOut(Unanswered):
    """It may only have been waiting its turn."""


class CutShort(Unanswered):
    """The model ran out of tokens."""


class Filtered(Unanswered):
    """It concerns one question, and says nothing of the endpoint."""


def is_out_of_quota(body: str) -> bool:
    return "insufficient_quota" in body


def refusal(status: int, body: str) -> Unanswered:
    if status in (400, 403) and _FILTERED.search(body):
        return Filtered(_FILTER)
    hint = _HINTS.get(status)
    if is_out_of_quota(body):
        hint = "the quota is used up"
    elif _BAD_KEY.search(body):
        hint = _KEY
    elif 300 <= status < 400:  # Not followed, since the key would go with it.
        hint = "it redirects, so set MAS_LLM_BASE_URL to the final address"
    return Unanswered(
        f"the endpoint answered with status {status}" + (f"; {hint}" if hint else ""),
        for_good=bool(hint),
    )


def retry_after(header: str) -> float:
    try:
        if re.fullmatch(r"[\d.]+", header):
            return float(header)
        return parsedate_to_datetime(header).timestamp() - time.time()
    except ValueError:
        return 0.0


def content(body: str) -> Any:
    try:
        reply = json.loads(body)
        if reply.get("error"):
            raise Unanswered("the endpoint sent an error", for_good=is_out_of_quota(body))
        choice = reply["choices"][0]
        if choice.get("finish_reason") == "content_filter":
            raise Filtered(_FILTER)
        if choice.get("finish_reason") == "length":
            raise CutShort("the reply was cut short")
        if choice["message"].get("refusal"):
            raise Filtered("the model refused")
        text = _THINKING.sub("", choice["message"]["content"])
        if "<think" in text:
            raise CutShort("the reply was cut short")
        # Starting at the first brace steps over a code fence or a preamble.
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unanswered(NOT_JSON) from None
