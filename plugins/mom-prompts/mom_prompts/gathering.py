"""Sorts the values of a file, whether data or code, into prompts, tools and messages."""

import re
from typing import Any

from mom_prompts.model import (
    NAMES_A_CAP,
    UNKNOWN,
    Agent,
    ChatMessage,
    Roster,
    Text,
    joined,
    records_in,
)
from mom_prompts.recognition import is_prompt_string, is_too_slight_for_a_page
from mom_prompts.tool_records import (
    TOOL_LIST_KEYS,
    Record,
    as_tool,
    is_unread_definition,
    tools_among,
    tools_by_name,
)

_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_PROMPT_KEY = re.compile(
    r"""
    (?: \w+_ )?  # A prefix may say whose it is, as in judge_prompt.
    (?: system (?: _?message | _?instruction )?
      | instructions?
      | prompt (?: s | _?template | _text )?
      | template
      | backstory
    )
    """,
    re.VERBOSE,
)
_SCRIPT_KEY = re.compile(
    r"(?:\w+_)?(?:questions?|probes|follow_?ups|(?:first|begin|opening)_(?:message|sentence)|greeting)"
)
_UNWANTED_SCRIPT_KEY = re.compile(r"bad|banned|forbidden|avoid|leading|wrong")
# A list of strings under one of these is one prompt, line by line.
_KEYS_OF_LINES = ("instructions", "system", "system_prompt", "prompt")
_KEYS_OF_EARLIER_MESSAGES = ("previous_response_id", "conversation")
# These keys only wrap a text, so the key above them says what the text is.
_WRAPPER_KEYS = ("text", "content", "parts")
_COMMON_ROLES = ("system", "user", "assistant", "model")
_INSTRUCTING_ROLES = ("system", "developer")
_KEYS_OF_MORE_TOOLS = re.compile(r"mcp_\w+|toolsets|tool_ids|toolkits|plugins")


def gather(value: Any, name: str, agent: Agent) -> None:
    """Adds to the agent all that it finds in a value, which stands under this key or name."""
    key = snake_case(name)
    if NAMES_A_CAP.fullmatch(key):
        agent.has_cap = True
    if key in _KEYS_OF_EARLIER_MESSAGES:
        agent.has_earlier_messages = True

    if isinstance(value, list):
        _gather_list(value, key, agent)
    elif isinstance(value, dict):
        _gather_record(value, key, agent)
    elif isinstance(value, Text) and key:
        gather_text(value, key, agent, is_named_as_prompt=bool(_PROMPT_KEY.fullmatch(key)))


def gather_text(text: Text, name: str, agent: Agent, *, is_named_as_prompt: bool) -> bool:
    """Adds a string to the prompts or to the script, and says whether it is a prompt."""
    is_a_label = agent.is_javascript and is_too_slight_for_a_page(text, name)
    if is_prompt_string(text, is_named_as_one=is_named_as_prompt) and not is_a_label:
        agent.prompts.append(text)
        return True
    key = snake_case(name)
    if _SCRIPT_KEY.fullmatch(key) and not _UNWANTED_SCRIPT_KEY.search(key):
        agent.script.append(text)
    return False


def snake_case(name: str) -> str:
    return _CAMEL_CASE_JOINT.sub("_", name).lower()


def _gather_list(items: list[Any], key: str, agent: Agent) -> None:
    records = records_in(items)
    tools = tools_among(records, key)
    if key in TOOL_LIST_KEYS and any(is_unread_definition(record) for record in records):
        agent.unread.append(f"an entry of '{key}' is in no known shape")
    if tools:
        agent.tool_lists.append(tools)
    elif any(_is_message(record) for record in records):
        _gather_history(items, agent)
    elif key in _KEYS_OF_LINES and items and all(isinstance(item, Text) for item in items):
        gather(joined(items, agent, separator="\n"), key, agent)
    else:
        for item in items:
            gather(item, key, agent)


def _gather_history(items: list[Any], agent: Agent) -> None:
    history = [item if _is_shown(item) else {"role": UNKNOWN} for item in items]
    instructions = [message for message in history if message.get("role") in _INSTRUCTING_ROLES]
    # A web page keeps its own list of what was said, with any roles that it likes.
    if agent.is_javascript and not instructions:
        return
    agent.histories.append(history)
    for message in history:
        key = "system" if message in instructions else "message"
        if message in instructions or agent.is_code:
            gather(message.get("content"), key, agent)


def _is_shown(item: Any) -> bool:
    """OpenAI's item reference is an id that stands for an earlier item, and needs no type.

    See openai-python, types/responses/response_input_param.py, ItemReference.
    """
    if not isinstance(item, dict):
        return False
    return item.get("type") != "item_reference" and set(item) - {"type"} != {"id"}


def _is_message(record: ChatMessage) -> bool:
    if "role" not in record:
        return any("text" in part for part in records_in(record.get("parts")))
    return record["role"] in _COMMON_ROLES and ("content" in record or "parts" in record)


def _gather_record(record: Record, key: str, agent: Agent) -> None:
    if tool := as_tool(record, key, is_in_tool_list=False):
        agent.tool_lists.append([tool])
        return
    if tools := tools_by_name(record, key):
        agent.tool_lists.append(tools)
        names = {tool.name for tool in tools}
        record = {inner_key: value for inner_key, value in record.items() if inner_key not in names}
    gather_roster(record, agent)
    is_message = record.get("role") in _INSTRUCTING_ROLES
    for inner_key, value in record.items():
        if is_message and inner_key in _WRAPPER_KEYS:
            gather(value, "system", agent)
        elif key and (inner_key in _WRAPPER_KEYS or key.endswith("prompts")):
            gather(value, key, agent)
        else:
            gather(value, inner_key, agent)


def gather_roster(settings: Record, agent: Agent) -> None:
    """Pairs the prompts of one request, or one agent, with the tools that stand beside them."""
    by_key = {snake_case(key): value for key, value in settings.items()}
    listed = by_key.get("tools", by_key.get("functions"))
    if isinstance(by_key.get("tool_config"), dict):
        listed = by_key["tool_config"].get("tools", listed)
    if listed is None:
        return
    own = Agent(agent.path, (), b"")
    for key, value in by_key.items():
        is_text_or_its_wrapper = _PROMPT_KEY.fullmatch(key) and key != "prompts"
        if is_text_or_its_wrapper or key in ("messages", "input"):
            gather(value, key, own)
    has_other_tools = any(_KEYS_OF_MORE_TOOLS.fullmatch(key) for key in by_key)
    names = None if has_other_tools else _tool_names(listed)
    agent.rosters.append(Roster(own.prompts, names, _agent_names(by_key.get("handoffs"))))


def _tool_names(listed: Any) -> list[str] | None:
    """None unless every name in the list is known."""
    if isinstance(listed, dict):
        is_by_name = all(isinstance(value, dict) for value in listed.values())
        return list(listed) if is_by_name else None
    if not isinstance(listed, list):
        return None
    names = []
    for item in listed:
        its_names = _names_in_entry(item) if isinstance(item, dict) else None
        if its_names is None:
            return None
        names.extend(its_names)
    return names


def _names_in_entry(entry: Record) -> list[str] | None:
    for key, value in entry.items():
        if snake_case(key) == "function_declarations":
            return _tool_names(value)
    tool = as_tool(entry, "tools", is_in_tool_list=True)
    # What a provider's built-in tool is called, and what a server brings, is not in the file.
    return [tool.name] if tool and "{" not in tool.name else None


def _agent_names(handoffs: Any) -> list[str] | None:
    """An empty list is mostly filled in later, when the other agents have been made."""
    if not isinstance(handoffs, list) or not handoffs:
        return None
    names = [item.get("name") if isinstance(item, dict) else item for item in handoffs]
    return [str(name) for name in names] if all(isinstance(name, str) for name in names) else None
