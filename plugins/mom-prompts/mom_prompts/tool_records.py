"""Tells the definition of a tool from the many other records that have a name."""

from typing import Any, get_args

from mom_prompts.model import MAKER, UNKNOWN, SchemaKey, Tool

Record = dict[str, Any]

_TOOL_LIST_KEYS = ("tools", "functions", "function_declarations", "functionDeclarations")
_SCHEMA_KEYS: tuple[SchemaKey, ...] = get_args(SchemaKey)
_ARGUMENT_KEYS = ("arguments", "args", "input")
# A provider's built-in tool, such as web search, has some other type and needs no schema.
_USER_DEFINED_TYPES = ("function", "custom")


def tools_among(records: list[Record], key: str) -> list[Tool]:
    """The tools in a list that stands under this key.

    One clear tool shows that it is a list of tools, so the doubtful ones beside it count too.
    """
    is_tool_list = key in _TOOL_LIST_KEYS or any(
        as_tool(record, key, is_in_tool_list=False) for record in records
    )
    if not is_tool_list:
        return []
    candidates = [as_tool(record, key, is_in_tool_list=True) for record in records]
    return [tool for tool in candidates if tool]


def as_tool(record: Record, key: str, *, is_in_tool_list: bool) -> Tool | None:
    """The tool that a record under this key defines, if it defines one."""
    # OpenAI's Chat Completions wrap the definition in a record that gives its type.
    definition = record["function"] if isinstance(record.get("function"), dict) else record
    name = definition.get("name")
    if not isinstance(name, str):
        return None
    if any(argument_key in definition for argument_key in _ARGUMENT_KEYS):
        return _tool_with_arguments(definition, key)
    if record.get("type", "function") not in _USER_DEFINED_TYPES:
        return None

    schema_key = next((known for known in _SCHEMA_KEYS if known in definition), None)
    tool = Tool(definition, name, schema_key)
    is_plausible = record.get("type") == "function" or _has_plausible_schema(tool)
    if not (_has_clear_schema(tool) or (is_in_tool_list and is_plausible)):
        return None
    tool.is_for_gemini = _is_for_gemini(tool, key, maker=str(record.get(MAKER)))
    return tool


def _tool_with_arguments(definition: Record, key: str) -> Tool | None:
    """Most records with arguments are recorded calls, but some MCP listings describe tools so.

    MCP's prompts have the same shape, and only their key tells them apart.
    """
    is_described = isinstance(definition.get("description"), str)
    if is_described and isinstance(definition.get("arguments"), list) and key != "prompts":
        return Tool(definition, definition["name"], "inputSchema")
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


def _names_a_type(schema: Any) -> bool:
    return isinstance(schema, dict) and isinstance(schema.get("type"), str)


def _is_for_gemini(tool: Tool, key: str, maker: str) -> bool:
    """Gemini writes types in capitals, and calls a tool a function declaration."""
    if isinstance(tool.schema, dict) and tool.schema.get("type") == "OBJECT":
        return True
    return "declaration" in key.lower() or "declaration" in maker.lower()
