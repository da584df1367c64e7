"""The checks on a history of messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from mom_core import Finding
from mom_prompts.model import UNKNOWN, Agent, ChatMessage, History, finding_near, records_in

_VALID_ROLES = ("system", "developer", "user", "assistant", "tool", "function", "model", "ipython")
_SPEAKING_ROLES = ("user", "assistant")


@dataclass(frozen=True)
class _Step:
    """A message, with the ids of the tool calls that it makes and of those that it answers."""

    message: ChatMessage
    calls: list[Any]
    answers: list[Any]


def message_role_invalid(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        for message in history:
            if not _has_valid_role(message):
                yield finding_near(message.get("role"), message)


def _has_valid_role(message: ChatMessage) -> bool:
    if "role" not in message:
        # In OpenAI's Responses, a call or a result has a type in place of a role.
        # Gemini's role is optional (google-genai, types.py, Content.role).
        return "type" in message or "parts" in message
    role = message["role"]
    is_placeholder = "{" in str(role)
    return role in _VALID_ROLES or role is UNKNOWN or is_placeholder


def message_order(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        for previous, message in pairwise(history):
            role = message.get("role")
            speaks_twice = role in _SPEAKING_ROLES and role == previous.get("role")
            if role == "system" or speaks_twice:
                yield finding_near(role, message)


def tool_call_unpaired(agent: Agent) -> Iterator[Finding]:
    for history in agent.histories:
        steps = _steps_of(history)
        if all(_is_fully_known(step) for step in steps):
            yield from _unpaired_calls(steps, has_earlier_messages=agent.has_earlier_messages)


def _unpaired_calls(steps: list[_Step], *, has_earlier_messages: bool) -> Iterator[Finding]:
    made: set[str] = set()
    waiting: dict[str, None] = {}  # A dict, unlike a set, keeps the calls in order.
    for index, step in enumerate(steps):
        for call_id in step.answers:
            waiting.pop(call_id, None)
            if call_id not in made and not has_earlier_messages:
                explanation = f"This answers the call {call_id}, which no earlier message made."
                yield finding_near(call_id, step.message, explanation=explanation)
        if step.message.get("role") in _SPEAKING_ROLES and not _awaits_results(steps, index):
            for call_id in waiting:
                explanation = f"The call {call_id} has no result, yet the conversation goes on."
                yield finding_near(call_id, explanation=explanation)
            waiting.clear()
        made.update(step.calls)
        waiting.update(dict.fromkeys(step.calls))


def _awaits_results(steps: list[_Step], index: int) -> bool:
    """Whether this step may fairly stand between a call and the result in the next step."""
    is_last = index == len(steps) - 1
    if is_last or not steps[index + 1].answers:
        return False
    # The results of several calls may be split over several messages.
    if steps[index].answers:
        return True
    # In OpenAI's Responses, the model may speak between a call and its result.
    follows_a_call = index > 0 and steps[index - 1].message.get("type") == "function_call"
    return follows_a_call and steps[index].message.get("role") == "assistant"


def _steps_of(history: History) -> list[_Step]:
    return [_Step(message, _calls_made(message), _calls_answered(message)) for message in history]


def _calls_made(message: ChatMessage) -> list[Any]:
    """The ids, as Chat Completions, Anthropic and Responses each write them."""
    ids = [call.get("id") for call in records_in(message.get("tool_calls"))]
    ids.extend(part.get("id") for part in _parts_of_type(message, "tool_use"))
    if message.get("type") == "function_call":
        ids.append(message.get("call_id"))
    return [call_id for call_id in ids if call_id]


def _calls_answered(message: ChatMessage) -> list[Any]:
    """The ids, as Chat Completions, Anthropic and Responses each write them."""
    ids = [message.get("tool_call_id")]
    ids.extend(part.get("tool_use_id") for part in _parts_of_type(message, "tool_result"))
    message_type = str(message.get("type"))
    if message_type.startswith("function_call") and message_type != "function_call":
        ids.append(message.get("call_id"))
    return [call_id for call_id in ids if call_id]


def _parts_of_type(message: ChatMessage, part_type: str) -> list[dict[str, Any]]:
    return [part for part in records_in(message.get("content")) if part.get("type") == part_type]


def _is_fully_known(step: _Step) -> bool:
    """What is unknown might be the very call or result that seems to be missing."""
    if step.message.get("role") is UNKNOWN or step.message.get("tool_calls") is UNKNOWN:
        return False
    return all(isinstance(call_id, str) for call_id in (*step.calls, *step.answers))
