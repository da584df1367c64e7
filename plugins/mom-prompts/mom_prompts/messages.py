"""A history of messages."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mom_core import Finding
from mom_prompts.model import UNKNOWN, Agent, finding

ChatMessage = dict[str, Any]
_ROLES = (
    "system",
    "developer",
    "user",
    "assistant",
    "tool",
    "function",
    "model",
    "ipython",
    UNKNOWN,
)


def message_role_invalid(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        for message in history:
            is_item = (
                "type" in message and "role" not in message
            )  # A call or a result, in OpenAI's Responses.
            if (
                not is_item
                and message.get("role") not in _ROLES
                and "{" not in str(message.get("role"))
            ):
                yield finding(message.get("role"), message)


def _parts(message: ChatMessage, key: str) -> list[ChatMessage]:
    return (
        [each for each in message[key] if isinstance(each, dict)]
        if isinstance(message.get(key), list)
        else []
    )


def _ids(message: ChatMessage) -> tuple[list[Any], list[Any]]:
    """The calls that it makes, and those that it answers."""
    parts, kind = _parts(message, "content"), message.get("type")
    calls = [
        each.get("id")
        for each in (
            *_parts(message, "tool_calls"),
            *(e for e in parts if e.get("type") == "tool_use"),
        )
    ]
    results = [
        message.get("tool_call_id"),
        *(each.get("tool_use_id") for each in parts if each.get("type") == "tool_result"),
    ]
    (calls if kind == "function_call" else results).append(
        message.get("call_id") if str(kind).startswith("function_call") else None
    )
    return [each for each in calls if each], [each for each in results if each]


def tool_call_unpaired(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        pairs = [*map(_ids, history)]
        hidden = any(UNKNOWN in (each.get("role"), each.get("tool_calls")) for each in history)
        if hidden or not all(
            isinstance(each, str) for calls, results in pairs for each in (*calls, *results)
        ):
            continue
        made, waiting, before = set[str](), dict[str, None](), None
        for message, (calls, results), (_, following) in zip(
            history, pairs, [*pairs[1:], ([], [])], strict=True
        ):
            for each in results:
                waiting.pop(each, None)
                if each not in made and not agent.continues:
                    yield finding(
                        each,
                        message,
                        says=f"This answers the call {each}, which no earlier message made.",
                    )
            # Results may be split over messages, and in Responses the model may speak between a call and its result.
            is_pending = following and (
                results or (before == "function_call" and message.get("role") == "assistant")
            )
            before = message.get("type")
            if message.get("role") in ("user", "assistant") and not is_pending:
                yield from (
                    finding(
                        each, says=f"The call {each} has no result, yet the conversation goes on."
                    )
                    for each in waiting
                )
                waiting.clear()
            made.update(calls)
            waiting |= dict.fromkeys(calls)


def message_order(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        for before, message in pairwise(history):
            role = message.get("role")
            if role == "system" or (role == before.get("role") and role in ("user", "assistant")):
                yield finding(role, message)
