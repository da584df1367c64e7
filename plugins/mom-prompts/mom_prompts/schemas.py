"""The checks on the JSON Schema of a tool's parameters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft7Validator, Draft202012Validator

from mom_core import Finding
from mom_prompts.model import UNKNOWN, Agent, Tool, finding_near, records_in, values_in

Schema = dict[str, Any]

_DRAFTS_IN_USE = [draft(draft.META_SCHEMA) for draft in (Draft202012Validator, Draft7Validator)]

# The keywords that hold other schemas: by name, singly, or in a list.
_UNIONS = ("anyOf", "oneOf", "allOf")
_HOLD_NAMED_SCHEMAS = ("properties", "$defs", "definitions")
_HOLD_ONE_SCHEMA = ("items", "additionalProperties")
_HOLD_LISTED_SCHEMAS = (*_UNIONS, "prefixItems")

_MAY_DECLARE_PROPERTIES = ("$ref", "patternProperties", "if", *_UNIONS)
_MAY_DECLARE_ITEMS = ("items", "prefixItems", "$ref", *_UNIONS)
_NEED_NO_DESCRIPTION = ("enum", "const", "$ref")
_GENERIC_NAMES = (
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


@dataclass(frozen=True)
class _Part:
    """A tool's whole schema, or any schema inside it."""

    tool: Tool
    name: str
    """The name of the parameter that it describes, or of the tool if it is the whole."""
    schema: Schema
    is_branch: bool = False
    """It is one of the choices of an anyOf, a oneOf or an allOf."""


def required_undefined(agent: Agent) -> Iterator[Finding]:
    for part in _every_part(agent):
        required = part.schema.get("required")
        if not (isinstance(required, list) and _shows_all_properties(part)):
            continue
        tool_name = part.tool.name
        for name in required:
            if isinstance(name, str) and name not in part.schema["properties"]:
                explanation = f"{tool_name} requires '{name}', which is not among its properties."
                yield finding_near(name, tool_name, explanation=explanation)


def _shows_all_properties(part: _Part) -> bool:
    """A branch may require what its parent declares, and some keywords declare more elsewhere."""
    return (
        isinstance(part.schema.get("properties"), dict)
        and not part.is_branch
        and not _has_any(part.schema, _MAY_DECLARE_PROPERTIES)
        and not isinstance(part.schema.get("additionalProperties"), dict)
    )


def parameter_opaque(agent: Agent) -> Iterator[Finding]:
    for parameter in _undescribed_parameters(agent):
        if _is_opaque(parameter):
            yield _undescribed_finding(parameter)


def parameter_undescribed(agent: Agent) -> Iterator[Finding]:
    for parameter in _undescribed_parameters(agent):
        if not _is_opaque(parameter):
            yield _undescribed_finding(parameter)


def _undescribed_parameters(agent: Agent) -> Iterator[_Part]:
    for tool in agent.tools:
        for name, schema in _properties(tool.schema).items():
            if not isinstance(schema, dict):
                continue
            if not (schema.get("description") or _has_any(schema, _NEED_NO_DESCRIPTION)):
                yield _Part(tool, name, schema)


def _is_opaque(parameter: _Part) -> bool:
    """Whether neither its name nor its shape makes up for the missing description."""
    if parameter.name in _GENERIC_NAMES and not _properties(parameter.schema):
        return True
    undescribed_choices = [
        part
        for part in _parts_within(parameter.tool, parameter.name, parameter.schema)
        if part.is_branch and "object" in _types(part.schema) and not part.schema.get("description")
    ]
    return len(undescribed_choices) > 1


def _undescribed_finding(parameter: _Part) -> Finding:
    tool_name = parameter.tool.name
    explanation = f"Nothing says what '{parameter.name}' of {tool_name} should hold."
    return finding_near(parameter.schema, tool_name, explanation=explanation)


def schema_invalid(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        # Some frameworks allow `parameters` to be a list or a name.
        if tool.schema_key != "parameters" and isinstance(tool.schema, str | list) and tool.schema:
            explanation = f"The {tool.schema_key} of {tool.name} must be an object."
            yield finding_near(tool.name, explanation=explanation)
    for part in _every_part(agent):
        if UNKNOWN in _types(part.schema):
            continue
        finding = _invalid_keyword(part) or _invalid_top(part)
        if finding:
            yield finding


def _invalid_keyword(part: _Part) -> Finding | None:
    """A finding on the first keyword whose value no draft in use allows."""
    for keyword, value in part.schema.items():
        if not _is_allowed(keyword, _value_to_validate(part.schema, keyword)):
            explanation = f"The '{keyword}' of '{part.name}' is not valid JSON Schema."
            if keyword in _HINTS:
                explanation += f" {_HINTS[keyword]}"
            return finding_near(value, part.schema, part.tool.name, explanation=explanation)
    return None


def _invalid_top(part: _Part) -> Finding | None:
    """Providers ask more of the whole schema than JSON Schema does."""
    tool = part.tool
    if part.schema is not tool.schema or not part.schema:
        return None
    if _types(part.schema) != ["object"]:
        explanation = f"The parameters of {part.name} must have the type 'object'."
        return finding_near(tool.name, explanation=explanation)
    if tool.provider == "Anthropic" and _has_any(part.schema, _UNIONS):
        explanation = "Anthropic refuses anyOf, oneOf and allOf at the top of an input_schema."
        return finding_near(tool.name, explanation=explanation)
    return None


def _value_to_validate(schema: Schema, keyword: str) -> Any:
    """A keyword's value in standard spelling, and without the schemas inside it."""
    value = schema[keyword]
    if keyword == "type":
        return _types(schema) or value
    if keyword.startswith(("min", "max")) and isinstance(value, str) and value.isdigit():
        return int(value)  # Gemini writes its counts as text.
    if keyword in _HOLD_NAMED_SCHEMAS and isinstance(value, dict):
        return {name: _emptied(inner) for name, inner in value.items()}
    if keyword in _HOLD_LISTED_SCHEMAS and isinstance(value, list):
        return [_emptied(inner) for inner in value]
    if keyword in _HOLD_ONE_SCHEMA:
        return _emptied(value)
    return value


def _emptied(inner: Any) -> Any:
    """An inner schema is checked in its own turn, so here an empty one stands in for it."""
    return {} if isinstance(inner, dict) else inner


def _is_allowed(keyword: str, value: Any) -> bool:
    if value is None or not _is_fully_known(value):
        return True
    return any(draft.is_valid({keyword: value}) for draft in _DRAFTS_IN_USE)


def _is_fully_known(value: Any) -> bool:
    return value is not UNKNOWN and all(_is_fully_known(inner) for inner in values_in(value))


def array_items_missing(agent: Agent) -> Iterator[Finding]:
    for part in _every_part(agent):
        if "array" in _types(part.schema) and not _has_any(part.schema, _MAY_DECLARE_ITEMS):
            explanation = (
                f"The array '{part.name}' of {part.tool.name} has no items, "
                "and some providers refuse that."
            )
            yield finding_near(part.schema, explanation=explanation)


def strict_schema_incomplete(agent: Agent) -> Iterator[Finding]:
    for part in _every_part(agent):
        if part.tool.definition.get("strict") is not True or "object" not in _types(part.schema):
            continue
        tool_name = part.tool.name
        optional = _optional_properties(part.schema)
        # OpenAI's strict tools must require every property, but Anthropic's need not.
        if optional and part.tool.provider == "OpenAI":
            explanation = f"{tool_name} is strict, so '{optional[0]}' must be in required."
            yield finding_near(part.schema, explanation=explanation)
        if part.schema.get("additionalProperties") not in (False, UNKNOWN):
            explanation = (
                f"{tool_name} is strict, so '{part.name}' needs additionalProperties: false."
            )
            yield finding_near(part.schema, explanation=explanation)


def _optional_properties(schema: Schema) -> list[str]:
    """The properties that are known not to be required."""
    required = schema.get("required", [])
    if not isinstance(required, list) or UNKNOWN in required:
        return []
    return [name for name in _properties(schema) if name not in required]


def _every_part(agent: Agent) -> Iterator[_Part]:
    for tool in agent.tools:
        yield from _parts_within(tool, tool.name, tool.schema)


def _parts_within(
    tool: Tool, name: str, schema: Any, *, is_branch: bool = False
) -> Iterator[_Part]:
    """This schema, and then every schema inside it."""
    if not isinstance(schema, dict):
        return
    yield _Part(tool, name, schema, is_branch)
    for keyword in _HOLD_NAMED_SCHEMAS:
        for inner_name, inner in _named_schemas(schema, keyword).items():
            yield from _parts_within(tool, inner_name, inner)
    for keyword in _HOLD_ONE_SCHEMA:
        yield from _parts_within(tool, name, schema.get(keyword))
    for keyword in _HOLD_LISTED_SCHEMAS:
        for inner in records_in(schema.get(keyword)):
            yield from _parts_within(tool, name, inner, is_branch=keyword in _UNIONS)


def _named_schemas(schema: Schema, keyword: str) -> dict[str, Any]:
    value = schema.get(keyword)
    return value if isinstance(value, dict) else {}


def _properties(schema: Any) -> dict[str, Any]:
    return _named_schemas(schema, "properties") if isinstance(schema, dict) else {}


def _types(schema: Schema) -> list[Any]:
    """Its one or more types. Gemini writes them in capitals, which are lowered here."""
    given = schema.get("type", [])
    names = given if isinstance(given, list) else [given]
    return [name.lower() if isinstance(name, str) and name.isupper() else name for name in names]


def _has_any(schema: Schema, keywords: tuple[str, ...]) -> bool:
    return any(keyword in schema for keyword in keywords)
