"""Makes a tool's record from a decorated function or a class, as its framework would."""

import ast
import re
from collections.abc import Callable
from typing import Any

from mom_core import Block, Location
from mom_prompts.model import PROVIDER, UNKNOWN, Text
from mom_prompts.providers import Provider
from mom_prompts.python_values import name_of
from mom_prompts.tool_records import Record

Function = ast.FunctionDef | ast.AsyncFunctionDef
Evaluate = Callable[[ast.AST], Any]

_TOOL_DECORATORS = (
    "tool",
    "function_tool",
    "tool_plain",
    "beta_tool",
    "beta_async_tool",
    "ai_callable",
    "ai_function",
    "kernel_function",
)
_IMPORTS_MCP = re.compile(r"^\s*(?:from|import) (?:fast)?mcp\b", re.MULTILINE)
# With one of these, the description may come from somewhere that cannot be seen.
_KEYWORDS_OF_A_SCHEMA = ("args_schema", "raw_schema", "schema", None)
_GIVEN_BY_THE_FRAMEWORK = ("self", "cls", "ctx", "context", "tool_context", "config")
_PLAIN_TYPES = ("str", "int", "float", "bool", "list", "dict", "Any", "object")
_CLASS_KEYS = ("name", "description", "parameters", "input_schema", "inputSchema")


def tool_decorator(function: Function) -> ast.expr | None:
    for decorator in function.decorator_list:
        if name_of(_called(decorator)) in _TOOL_DECORATORS:
            return decorator
    return None


def server_of(function: Function) -> str:
    """What the tool is added to, such as `mcp` of `@mcp.tool()`. It is empty for `@tool`."""
    decorator = tool_decorator(function)
    called = _called(decorator) if decorator else None
    return name_of(called.value) if isinstance(called, ast.Attribute) else ""


def record_of_function(function: Function, value_of: Evaluate, source: str) -> Record:
    decorator = tool_decorator(function)
    call = decorator if isinstance(decorator, ast.Call) else None
    arguments = [value_of(argument) for argument in call.args] if call else []
    keywords = {keyword.arg: value_of(keyword.value) for keyword in call.keywords} if call else {}
    own_name = _text_on_line(function.name, function.lineno, source)

    names = [keywords.get("name"), keywords.get("name_override"), *arguments[:1], own_name]
    descriptions = [
        keywords.get("description"),
        keywords.get("description_override"),
        *arguments[1:2],
        _docstring(function, source),
    ]
    description = next(filter(None, descriptions), None)
    has_other_decorators = len(function.decorator_list) > 1
    if not description and (has_other_decorators or keywords.keys() & _KEYWORDS_OF_A_SCHEMA):
        description = UNKNOWN
    return {
        "name": UNKNOWN if "raw_schema" in keywords else next(filter(None, names)),
        "description": description,
        "parameters": _schema_of(function, str(description)),
        PROVIDER: _provider(function, source),
    }


def record_of_class(definition: ast.ClassDef, value_of: Evaluate) -> Record | None:
    if not any(name_of(base).endswith("Tool") for base in definition.bases):
        return None
    # What the class does not set, it may inherit.
    record: Record = {"description": UNKNOWN, PROVIDER: None}
    for statement in definition.body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=key)], value=value)
                | ast.AnnAssign(target=ast.Name(id=key), value=ast.expr() as value)
                | ast.FunctionDef(name=key, body=[*_, ast.Return(value=ast.expr() as value)])
            ) if key in _CLASS_KEYS:
                record[key] = value_of(value)
    schema = record.get("parameters")
    if not (isinstance(schema, dict) and "properties" in schema):
        record["parameters"] = UNKNOWN  # Some frameworks list parameters in their own way.
    return record if record.get("name") else None


def _called(decorator: ast.expr) -> ast.expr:
    return decorator.func if isinstance(decorator, ast.Call) else decorator


def _provider(function: Function, source: str) -> Provider | None:
    """Other frameworks serve any provider, and some mend a name before they send it."""
    decorator = tool_decorator(function)
    if decorator and name_of(_called(decorator)) == "function_tool":
        return "OpenAI"
    server = server_of(function)
    return "MCP" if server and ("mcp" in server or _IMPORTS_MCP.search(source)) else None


def _docstring(function: Function, source: str) -> Text | None:
    docstring = ast.get_docstring(function)
    return _text_on_line(docstring, function.body[0].lineno, source) if docstring else None


def _text_on_line(value: str, line_number: int, source: str) -> Text:
    line = source.split("\n", line_number)[line_number - 1]
    column = len(line) - len(line.lstrip()) + 1
    return Text.held_by(
        value, [Block(line.strip(), Location(str(line_number), line_number, column))]
    )


def _schema_of(function: Function, description: str) -> Record:
    """The framework writes a valid schema, so all that matters is what is described."""
    signature = function.args
    default_nodes = [*signature.defaults, *signature.kw_defaults]
    has_described_defaults = any(isinstance(default, ast.Call) for default in default_nodes)
    properties = {}
    for parameter in (*signature.args, *signature.kwonlyargs):
        if parameter.arg in _GIVEN_BY_THE_FRAMEWORK:
            continue
        is_plain = not parameter.annotation or name_of(parameter.annotation) in _PLAIN_TYPES
        is_mentioned = re.search(rf"\b{parameter.arg}\b", description, re.IGNORECASE)
        is_described = is_mentioned or has_described_defaults or not is_plain
        properties[parameter.arg] = {"description": UNKNOWN} if is_described else {}
    return {"type": "object", "properties": properties}
