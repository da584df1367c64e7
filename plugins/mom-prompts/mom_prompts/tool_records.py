"""Tells the definition of a tool from the many other records that have a name."""

import re
from typing import Any

from mom_prompts.model import HOLE, MAKER, PROVIDER, UNKNOWN, Tool
from mom_prompts.providers import Provider

Record = dict[str, Any]

TOOL_LIST_KEYS = ("tools", "functions", "function_declarations")
# OpenAI's Chat Completions and Bedrock each wrap the definition in another record.
_WRAPPERS = ("function", "toolSpec")
_PROVIDER_OF_SCHEMA_KEY: dict[str, Provider] = {
    "parameters": "OpenAI",
    "params_json_schema": "OpenAI",
    "input_schema": "Anthropic",
    "inputSchema": "MCP",
    "parametersJsonSchema": "Gemini",
    "parameters_json_schema": "Gemini",
}
# The MCP Python SDK writes `input_schema` too (mcp_types, Tool), and only its tools have these.
_KEYS_ONLY_OF_MCP = ("annotations", "output_schema", "icons", "meta")
_ARGUMENT_KEYS = ("arguments", "args", "input")
# A provider's built-in tool, such as web search, has some other type and needs no schema.
_USER_DEFINED_TYPES = ("function", "custom")
_NAME_FROM_CODE = re.compile(r"[a-z][a-z0-9]*(?:_[a-z0-9]+|[A-Z][a-z0-9]+)+")


def tools_among(records: list[Record], key: str) -> list[Tool]:
    """The tools in a list that stands under this key.

    One clear tool shows that it is a list of tools, so the doubtful ones beside it count too.
    """
    is_tool_list = key in TOOL_LIST_KEYS or any(
        as_tool(record, key, is_in_tool_list=False) for record in records
    )
    if not is_tool_list:
        return []
    candidates = [as_tool(record, key, is_in_tool_list=True) for record in records]
    return [tool for tool in candidates if tool]


def tools_by_name(record: Record, key: str) -> list[Tool]:
    """The tools in a record whose keys are their names."""
    named = [
        {"name": name, **definition}
        for name, definition in record.items()
        if name not in _WRAPPERS and isinstance(definition, dict) and _is_nameless_tool(definition)
    ]
    return tools_among(named, key)


def _is_nameless_tool(record: Record) -> bool:
    has_schema = _schema_key_of(record) is not None
    return "name" not in record and "description" in record and has_schema


def as_tool(record: Record, key: str, *, is_in_tool_list: bool) -> Tool | None:
    """The tool that a record under this key defines, if it defines one."""
    definition = _unwrapped(record)
    name = definition.get("name")
    if MAKER in record and key not in TOOL_LIST_KEYS and _is_nameless_tool(record):
        # As in `const weather = tool({…})`, it is named where it is listed.
        return Tool(record, key, None, UNKNOWN)
    if name is UNKNOWN and isinstance(definition.get("description"), str):
        name = HOLE  # The rest of it can still be checked.
    if not isinstance(name, str):
        return None
    if any(argument_key in definition for argument_key in _ARGUMENT_KEYS):
        return _tool_with_arguments(definition, key)
    if record.get("type", "function") not in _USER_DEFINED_TYPES:
        return None

    schema_key = _schema_key_of(definition)
    tool = Tool(definition, name, schema_key, definition.get(schema_key or ""))
    if isinstance(tool.schema, dict) and list(tool.schema) == ["json"]:
        tool.schema = tool.schema["json"]  # Bedrock wraps the schema too.
    is_declared = "toolSpec" in record or PROVIDER in record
    is_plausible = (
        record.get("type") == "function" or _has_plausible_schema(tool) or _declares(record, key)
    )
    if is_declared or _has_clear_schema(tool) or (is_in_tool_list and is_plausible):
        tool.provider = _provider_of(tool, record, key)
    elif _is_of_a_framework(tool, is_in_tool_list=is_in_tool_list or MAKER in record):
        tool.schema = UNKNOWN
    else:
        return None
    if _is_a_map_of_validators(tool.schema):
        tool.schema = UNKNOWN
    return tool


def is_unread_definition(record: Record) -> bool:
    """Whether a record in a list of tools, which `as_tool` refused, still seems to define one."""
    definition = _unwrapped(record)
    if definition.get("name") is UNKNOWN or record.get("type", "function") != "function":
        return False
    return "description" in definition and len(definition) > 2 and "name" not in definition


def _unwrapped(record: Record) -> Record:
    inner = [record[wrapper] for wrapper in _WRAPPERS if isinstance(record.get(wrapper), dict)]
    return inner[0] if inner else record


def _schema_key_of(definition: Record) -> str | None:
    return next((known for known in _PROVIDER_OF_SCHEMA_KEY if known in definition), None)


def _tool_with_arguments(definition: Record, key: str) -> Tool | None:
    """Most records with arguments are recorded calls, but some MCP listings describe tools so.

    MCP's prompts have the same shape, and only their key tells them apart.
    """
    is_described = isinstance(definition.get("description"), str)
    if is_described and isinstance(definition.get("arguments"), list) and key != "prompts":
        return Tool(definition, definition["name"], None, None, "MCP")
    return None


def _has_clear_schema(tool: Tool) -> bool:
    schema = tool.schema
    if not isinstance(schema, dict):
        return False
    if tool.schema_key != "parameters":
        return True
    # Much else has a name and parameters, such as a step in CI, so they must look like a schema.
    if "properties" in schema or str(schema.get("type")).lower() == "object":
        return True
    return "description" in tool.definition and _names_a_type(schema)


def _has_plausible_schema(tool: Tool) -> bool:
    if tool.schema_key == "parameters":
        return tool.schema in ({}, UNKNOWN) or _names_a_type(tool.schema)
    return tool.schema_key is not None


def _is_of_a_framework(tool: Tool, *, is_in_tool_list: bool) -> bool:
    """A framework has its own way to list parameters, so only the name and the words are read."""
    if not is_in_tool_list or "description" not in tool.definition:
        return False
    return bool(tool.schema_key or _NAME_FROM_CODE.fullmatch(tool.name))


def _is_a_map_of_validators(schema: Any) -> bool:
    """Such as `{city: z.string()}`, from which a library makes the schema."""
    if not isinstance(schema, dict) or "properties" in schema or _names_a_type(schema):
        return False
    return UNKNOWN in schema.values()


def _names_a_type(schema: Any) -> bool:
    return isinstance(schema, dict) and isinstance(schema.get("type"), str)


def _declares(record: Record, key: str) -> bool:
    """Gemini calls a tool a function declaration."""
    return "declaration" in f"{key} {record.get(MAKER)}".lower()


def _provider_of(tool: Tool, record: Record, key: str) -> Provider | None:
    if PROVIDER in record:
        stated: Provider | None = record[PROVIDER]
        return stated
    if "toolSpec" in record:
        return "Bedrock"
    has_types_in_capitals = isinstance(tool.schema, dict) and tool.schema.get("type") == "OBJECT"
    if has_types_in_capitals or _declares(record, key):
        return "Gemini"
    is_from_the_mcp_sdk = record.get(MAKER) == "Tool" or any(
        mcp_key in record for mcp_key in _KEYS_ONLY_OF_MCP
    )
    if tool.schema_key == "input_schema" and is_from_the_mcp_sdk:
        return "MCP"
    return _PROVIDER_OF_SCHEMA_KEY[tool.schema_key or "parameters"]
