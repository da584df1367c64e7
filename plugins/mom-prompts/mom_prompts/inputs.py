"""Sorts what a file holds into prompts, tools and messages."""

import re
from pathlib import PurePath
from typing import Any
from weakref import WeakKeyDictionary

from mom_core import Document, Source
from mom_prompts import data_files, python_source
from mom_prompts.model import (
    ADDRESSES_A_MODEL,
    NAMES_A_CAP,
    UNKNOWN,
    Agent,
    ChatMessage,
    Text,
    records_in,
)
from mom_prompts.tool_records import as_tool, tools_among

_PROMPT_KEY = re.compile(
    r"""
    (?: \w+_ )?  # A prefix may say whose it is, as in judge_prompt.
    (?: system (?: _?message | _?instruction )?
      | instructions?
      | prompt (?: _?template )?
      | template
      | backstory
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INCLUDES_INSTRUCTIONS = re.compile(
    r"""
      # A Jinja tag that brings in another file.
      \{%-? [ ]* (?:include|extends)
      # A placeholder such as {{ house_rules }}.
    | \{\{? [ ]* \w* (?:instructions|guidelines|rules|base_prompt) \w* [ ]* \}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FEWEST_SPACES_IN_A_PROMPT = 3
_KEYS_OF_EARLIER_MESSAGES = ("previous_response_id", "conversation")
# These keys only wrap a text, so the key above them says what the text is.
_WRAPPER_KEYS = ("text", "content")
_COMMON_ROLES = ("system", "user", "assistant")
_INSTRUCTING_ROLES = ("system", "developer")

_agents: WeakKeyDictionary[Document, Agent] = WeakKeyDictionary()


def agent_in(document: Document) -> Agent:
    """Every check asks for this, so a document is parsed only the first time."""
    if document not in _agents:
        _agents[document] = _read_agent(document)
    return _agents[document]


def _read_agent(document: Document) -> Agent:
    agent = Agent(document)
    suffix = PurePath(document.path).suffix.lower()
    if suffix == ".py":
        source = Source(document.path, document.data).text()
        for literal in python_source.literals(source, agent):
            _gather(literal.value, literal.name, agent)
    elif suffix in data_files.SUFFIXES:
        for value in data_files.values(document, suffix):
            _gather(value, "", agent)
    else:
        agent.prompts.append(_whole_file_as_prompt(document))
    agent.prompts = _one_for_each_place(agent.prompts)
    if any(_INCLUDES_INSTRUCTIONS.search(prompt) for prompt in agent.prompts):
        agent.is_partial = True
    return agent


def _whole_file_as_prompt(document: Document) -> Text:
    blocks = [block for block in document.blocks if block.role != "comment"]
    return Text.held_by("\n".join(block.text for block in blocks), blocks)


def _one_for_each_place(prompts: list[Text]) -> list[Text]:
    """A constant is met again wherever it is used. A prompt with no place cannot be checked."""
    by_first_block = {id(prompt.blocks[0]): prompt for prompt in prompts if prompt.blocks}
    return list(by_first_block.values())


def _gather(value: Any, key: str, agent: Agent) -> None:
    """Adds to the agent all that it finds in a value, which stands under this key."""
    if NAMES_A_CAP.fullmatch(key):
        agent.has_cap = True
    if key in _KEYS_OF_EARLIER_MESSAGES:
        agent.has_earlier_messages = True

    if isinstance(value, list):
        _gather_list(value, key, agent)
    elif isinstance(value, dict):
        _gather_record(value, key, agent)
    elif isinstance(value, Text) and _is_prompt(value, key):
        agent.prompts.append(value)


def _gather_list(items: list[Any], key: str, agent: Agent) -> None:
    records = records_in(items)
    tools = tools_among(records, key)
    if tools:
        agent.tool_lists.append(tools)
    elif any(_is_message(record) for record in records):
        _gather_history(items, agent)
    else:
        for item in items:
            _gather(item, key, agent)


def _gather_history(items: list[Any], agent: Agent) -> None:
    history = [item if isinstance(item, dict) else {"role": UNKNOWN} for item in items]
    agent.histories.append(history)
    for message in history:
        if message.get("role") in _INSTRUCTING_ROLES:
            _gather(message.get("content"), "system", agent)


def _gather_record(record: dict[str, Any], key: str, agent: Agent) -> None:
    tool = as_tool(record, key, is_in_tool_list=False)
    if tool:
        agent.tool_lists.append([tool])
        return
    for inner_key, value in record.items():
        if key and inner_key in _WRAPPER_KEYS:
            _gather(value, key, agent)
        else:
            _gather(value, inner_key, agent)


def _is_prompt(text: Text, key: str) -> bool:
    if not key or text.count(" ") < _FEWEST_SPACES_IN_A_PROMPT:
        return False
    return bool(_PROMPT_KEY.fullmatch(key) or ADDRESSES_A_MODEL.match(text))


def _is_message(record: ChatMessage) -> bool:
    return record.get("role") in _COMMON_ROLES and ("content" in record or "parts" in record)
