"""The JSON Schema of a tool's parameters."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft7Validator, Draft202012Validator

from mom_core import Finding
from mom_prompts.model import UNKNOWN, Agent, Tool, finding

Schema = dict[str, Any]
_DRAFTS = [draft(draft.META_SCHEMA) for draft in (Draft202012Validator, Draft7Validator)]
_UNIONS = ("anyOf", "oneOf", "allOf")
_GENERIC = (
    "data",
    "payload",
    "input",
    "value",
    "params",
    "args",
    "options",
    "body",
    "object",
    "config",
)
_HINTS = {
    "type": "Use string, number, integer, boolean, array, object or null.",
    "required": "It is a list of names, which stands beside 'properties'.",
    "properties": "Each entry must be a schema; 'required' stands beside it, not in it.",
}
# Any of these may declare a property where it cannot be seen from here.
_ELSEWHERE = {"$ref", "patternProperties", "if", *_UNIONS}


def _inside(
    schema: Any, name: str, *, is_branch: bool = False
) -> Iterator[tuple[str, Schema, bool]]:
    """Each schema, with its parameter's name, and whether it is one branch of another."""
    if isinstance(schema, dict):
        yield name, schema, is_branch
        for key in ("properties", "$defs", "definitions"):
            for inner, each in schema[key].items() if isinstance(schema.get(key), dict) else ():
                yield from _inside(each, inner)
        for key in ("items", "additionalProperties"):
            yield from _inside(schema.get(key), name)
        for key in (*_UNIONS, "prefixItems"):
            for each in schema[key] if isinstance(schema.get(key), list) else ():
                yield from _inside(each, name, is_branch=key in _UNIONS)


def _all(agent: Agent) -> Iterator[tuple[Tool, str, Schema, bool]]:
    return ((tool, *each) for tool in agent.tools for each in _inside(tool.schema, tool.name))


def _types(schema: Schema) -> list[Any]:
    """Gemini writes them in capitals."""
    given = schema.get("type", [])
    return [
        e.lower() if isinstance(e, str) and e.isupper() else e
        for e in (given if isinstance(given, list) else [given])
    ]


def _properties(schema: Any) -> Schema:
    return (
        schema["properties"]
        if isinstance(schema, dict) and isinstance(schema.get("properties"), dict)
        else {}
    )


def required_undefined(agent: Agent) -> Iterator[Finding]:
    for tool, _, schema, is_branch in _all(agent):
        is_known = (
            isinstance(schema.get("properties"), dict)
            and not schema.keys() & _ELSEWHERE
            and not is_branch
        )
        is_known = is_known and not isinstance(schema.get("additionalProperties"), dict)
        for name in (
            schema["required"] if is_known and isinstance(schema.get("required"), list) else ()
        ):
            if isinstance(name, str) and name not in schema["properties"]:
                yield finding(
                    name,
                    tool.name,
                    says=f"{tool.name} requires '{name}', which is not among its properties.",
                )


def _undescribed(agent: Agent) -> Iterator[tuple[Finding, bool]]:
    """Each, and whether nothing else says what it is."""
    for tool in agent.tools:
        for name, schema in _properties(tool.schema).items():
            if isinstance(schema, dict) and not (
                schema.get("description") or schema.keys() & {"enum", "const", "$ref"}
            ):
                branches = [
                    each
                    for _, each, is_branch in _inside(schema, name)
                    if is_branch and "object" in _types(each)
                ]
                is_opaque = (name in _GENERIC and not _properties(schema)) or sum(
                    not e.get("description") for e in branches
                ) > 1
                yield (
                    finding(
                        schema,
                        tool.name,
                        says=f"Nothing says what '{name}' of {tool.name} should hold.",
                    ),
                    is_opaque,
                )


def parameter_opaque(agent: Agent) -> Iterator[Finding]:
    return (found for found, is_opaque in _undescribed(agent) if is_opaque)


def parameter_undescribed(agent: Agent) -> Iterator[Finding]:
    return (found for found, is_opaque in _undescribed(agent) if not is_opaque)


def _is_known(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is not UNKNOWN and all(map(_is_known, inner))


def _faulty_keys(schema: Schema) -> Iterator[str]:
    """Those that no draft in use allows. The schemas inside it have their own turn, so they stand as empty ones."""
    for key, value in schema.items():
        if key == "type":
            value = _types(schema) or value
        elif key in ("properties", "$defs", "definitions") and isinstance(value, dict):
            value = {name: {} if isinstance(each, dict) else each for name, each in value.items()}
        elif key.startswith(("min", "max")) and isinstance(value, str) and value.isdigit():
            value = int(value)  # Gemini writes its counts so.
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            value = {}
        elif key in (*_UNIONS, "prefixItems") and isinstance(value, list):
            value = [{} if isinstance(each, dict) else each for each in value]
        if (
            value is not None
            and _is_known(value)
            and not any(draft.is_valid({key: value}) for draft in _DRAFTS)
        ):
            yield key


def schema_invalid(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if isinstance(tool.schema, str | list) and tool.schema and tool.schema_key != "parameters":
            yield finding(
                tool.name, says=f"The {tool.schema_key} of {tool.name} must be an object."
            )
    for tool, name, schema, _ in _all(agent):
        if UNKNOWN in (types := _types(schema)):
            continue
        if key := next(_faulty_keys(schema), None):
            says = (
                f"The '{key}' of '{name}' is not valid JSON Schema. {_HINTS.get(key, '')}".strip()
            )
            yield finding(schema[key], schema, tool.name, says=says)
        elif schema is tool.schema and schema and types != ["object"]:
            yield finding(tool.name, says=f"The parameters of {name} must have the type 'object'.")
        elif (
            schema is tool.schema
            and tool.schema_key == "input_schema"
            and schema.keys() & {*_UNIONS}
        ):
            yield finding(
                tool.name,
                says="Anthropic refuses anyOf, oneOf and allOf at the top of an input_schema.",
            )


def array_items_missing(agent: Agent) -> Iterator[Finding]:
    for tool, name, schema, _ in _all(agent):
        if "array" in _types(schema) and not schema.keys() & {
            "items",
            "prefixItems",
            "$ref",
            *_UNIONS,
        }:
            yield finding(
                schema,
                says=f"The array '{name}' of {tool.name} has no items, and some providers refuse that.",
            )


def strict_schema_incomplete(agent: Agent) -> Iterator[Finding]:
    for tool, name, schema, _ in _all(agent):
        if tool.whole.get("strict") is True and "object" in _types(schema):
            required = schema.get("required", [])
            # Anthropic's strict tools may have optional properties.
            must_list = (
                tool.schema_key == "parameters"
                and isinstance(required, list)
                and UNKNOWN not in required
            )
            if absent := [
                each for each in _properties(schema) if must_list and each not in required
            ]:
                yield finding(
                    schema, says=f"{tool.name} is strict, so '{absent[0]}' must be in required."
                )
            if schema.get("additionalProperties") not in (False, UNKNOWN):
                yield finding(
                    schema,
                    says=f"{tool.name} is strict, so '{name}' needs additionalProperties: false.",
                )
