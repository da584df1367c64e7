"""Parses a file once into prompts, tools and messages."""

import json
import re
from collections import defaultdict
from pathlib import PurePath
from typing import Any
from weakref import WeakKeyDictionary

import yaml

from mom_core import Block, Document, Source
from mom_prompts import python_source
from mom_prompts.model import ADDRESSES_A_MODEL, NAMES_A_CAP, UNKNOWN, Agent, Text, Tool

_PROMPT_KEY = re.compile(
    r"(?:\w+_)?(?:system(?:_?message|_?instruction)?|instructions?|prompt(?:_?template)?|template|backstory)",
    re.I,
)
_INCLUDED = re.compile(
    r"\{%-? *(?:include|extends)|\{\{? *\w*(?:instructions|guidelines|rules|base_prompt)\w* *\}",
    re.I,
)
_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_TOOL_LISTS = ("tools", "functions", "function_declarations", "functionDeclarations")
_COMMON_ROLES = ("system", "user", "assistant")
_MOST_VALUES = 500_000  # YAML's aliases can make a small file endless.
_parsed = WeakKeyDictionary[Document, Agent]()


def parsed(document: Document) -> Agent:
    if document not in _parsed:
        agent, suffix = Agent(document), PurePath(document.path).suffix.lower()
        if suffix in (".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".py"):
            text = Source(document.path, document.data).text()
            values = (
                python_source.values(text, agent)
                if suffix == ".py"
                else _placed(text, suffix, document)
            )
            for key, value in values:
                _gather(value, key, agent)
        elif blocks := [each for each in document.blocks if each.role != "comment"]:
            agent.prompts.append(Text.at("\n".join(each.text for each in blocks), blocks))
        agent.prompts = list(
            {id(each.blocks[0]): each for each in agent.prompts if each.blocks}.values()
        )
        agent.is_partial |= any(map(_INCLUDED.search, agent.prompts))
        _parsed[document] = agent
    return _parsed[document]


class _Loader(yaml.SafeLoader):
    """A tag such as !include stands for something that cannot be seen from here."""


_Loader.add_multi_constructor("", lambda *_: UNKNOWN)
# To a provider, `on`, `no` and a date are text, as in YAML 1.2.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
_Loader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def _placed(text: str, suffix: str, document: Document) -> list[tuple[str, Any]]:
    by_address, budget = defaultdict[object, list[Block]](list), iter(range(_MOST_VALUES))
    for block in document.blocks:
        by_address[block.address].append(block)

    def wrapped(value: Any, address: tuple[str | int, ...]) -> Any:
        if next(budget, None) is None or len(address) > 100:
            return UNKNOWN
        if isinstance(value, dict):
            return {str(key): wrapped(each, (*address, str(key))) for key, each in value.items()}
        if isinstance(value, list):
            return [wrapped(each, (*address, at)) for at, each in enumerate(value)]
        if isinstance(
            value, str
        ):  # The address of a block starts with the number of its document, if it has one.
            return Text.at(value, by_address.get(address) or by_address.get(address[1:], ()))
        return value

    return [
        ("", wrapped(value, (number,))) for number, value in enumerate(_documents(text, suffix))
    ]


def _documents(text: str, suffix: str) -> list[Any]:
    """The core's reader has already refused a file that does not parse."""
    if suffix in (".yaml", ".yml"):
        try:
            return list(yaml.load_all(text, _Loader))
        except (
            yaml.YAMLError,
            ValueError,
        ):  # It parses but means nothing, as with a template's {{ key }}.
            return []
    found, decoder, at = [], json.JSONDecoder(strict=False), 0
    while start := re.compile(r"\S").search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        found.append(value)
    return found


def _gather(value: Any, key: str, agent: Agent) -> None:
    agent.has_cap |= bool(NAMES_A_CAP.fullmatch(key))
    agent.continues |= key in ("previous_response_id", "conversation")
    if isinstance(value, Text):
        is_prompt = _PROMPT_KEY.fullmatch(key) or (key and ADDRESSES_A_MODEL.match(value))
        agent.prompts += [value] if is_prompt and value.count(" ") > 2 else []
    elif isinstance(value, list):
        records = [each for each in value if isinstance(each, dict)]
        if tools := [
            tool for each in records if (tool := _tool(each, key, is_listed=key in _TOOL_LISTS))
        ]:
            agent.tool_lists.append(
                [tool for each in records if (tool := _tool(each, key, is_listed=True))] or tools
            )
        elif any(
            each.get("role") in _COMMON_ROLES and ("content" in each or "parts" in each)
            for each in records
        ):
            agent.histories.append(
                [each if isinstance(each, dict) else {"role": UNKNOWN} for each in value]
            )
            for each in records:
                if each.get("role") in ("system", "developer"):
                    _gather(each.get("content"), "system", agent)
        else:
            for each in value:
                _gather(each, key, agent)
    elif isinstance(value, dict):
        if tool := _tool(value, key, is_listed=False):
            agent.tool_lists.append([tool])
            return
        for inner, each in value.items():
            _gather(each, key if key and inner in ("text", "content") else inner, agent)


def _tool(record: dict[str, Any], under: str, *, is_listed: bool) -> Tool | None:
    """A recorded call has arguments, and a provider's own tool has a type of its own."""
    whole = record["function"] if isinstance(record.get("function"), dict) else record
    if not isinstance(whole.get("name"), str):
        return None
    if whole.keys() & {"arguments", "args", "input"}:
        is_described = isinstance(whole.get("description"), str) and isinstance(
            whole.get("arguments"), list
        )
        return (
            Tool(whole, whole["name"], "inputSchema")
            if is_described and under != "prompts"
            else None
        )
    if record.get("type", "function") not in ("function", "custom"):
        return None
    key = next((each for each in _SCHEMA_KEYS if each in whole), None)
    schema = whole.get(key or "")
    # Much else has a name and parameters, such as a step in CI.
    has_schema = isinstance(schema, dict) and (
        key != "parameters" or "properties" in schema or str(schema.get("type")).lower() == "object"
    )
    is_odd_tool = key and (key != "parameters" or schema in ({}, UNKNOWN) or _has_type(schema))
    has_schema = has_schema or ("description" in whole and _has_type(schema))
    if has_schema or (is_listed and (record.get("type") == "function" or is_odd_tool)):
        in_capitals = isinstance(schema, dict) and schema.get("type") == "OBJECT"
        is_for_gemini = (
            in_capitals or "declaration" in f"{under} {record.get(python_source.MAKER)}".lower()
        )
        return Tool(whole, whole["name"], key, is_for_gemini)
    return None


def _has_type(schema: Any) -> bool:
    return isinstance(schema, dict) and isinstance(schema.get("type"), str)
