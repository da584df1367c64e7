"""Works out the value of a JavaScript expression, as far as that can be done without running it."""

import re
from collections import Counter, defaultdict
from typing import Any

from tree_sitter import Node

from mom_core import Block
from mom_prompts.javascript_tree import STRINGS, nodes_in, text_of, unescaped
from mom_prompts.model import MAKER, PROVIDER, UNKNOWN, Agent, Text, bounded, joined

WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")
_KEYWORDS = {"true": True, "false": False, "null": None}
_MUTATING_METHODS = ("push", "unshift", "splice")
_MAKES_A_TOOL = re.compile(r"(?:\w*T|t)ool")
_REGISTERS_A_TOOL = ("tool", "registerTool")


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def name_of(node: Node | None) -> str:
    """The last part of a name, such as `log` of `console.log`, or a key without its quotes."""
    if node and node.type == "member_expression":
        return text_of(field(node, "property"))
    if node and (node.type == "string" or node.type.endswith("identifier")):
        return text_of(node).strip("\"'")
    return ""


def callee_of(call: Node) -> Node | None:
    return field(call, "function") or field(call, "constructor")


class Evaluator:
    def __init__(self, root: Node, agent: Agent) -> None:
        self._agent = agent
        self._constants = _constants_in(root)
        self._values: dict[int, Any] = {}
        self._blocks_by_offset: dict[str | int, list[Block]] = defaultdict(list)
        for block in agent.blocks:
            if block.address:
                self._blocks_by_offset[block.address[0]].append(block)

    def value_of(self, node: Node | None) -> Any:
        """A `Text`, a list, a dict or another constant, or else `UNKNOWN`."""
        if node is None:
            return UNKNOWN
        if node.id not in self._values:
            # A constant that refers to itself meets this, and so comes to an end.
            self._values[node.id] = UNKNOWN
            self._values[node.id] = self._evaluate(node)
        return self._values[node.id]

    def _evaluate(self, node: Node) -> Any:
        match node.type:
            case kind if kind in STRINGS:
                return self._value_of_string(node)
            case kind if kind in WRAPPERS:
                return self.value_of(next(iter(parts_of(node)), None))
            case "identifier" | "shorthand_property_identifier":
                return bounded(self.value_of(self._constants.get(text_of(node))), self._agent)
            case "binary_expression" if _is_sum(node):
                return joined([self.value_of(part) for part in _summands(node)], self._agent)
            case "array":
                return [self.value_of(item) for item in parts_of(node)]
            case "object":
                return self._value_of_object(node)
            case "call_expression" | "new_expression":
                return self._value_of_call(node)
            case "member_expression" if name_of(field(node, "object")).endswith("Type"):
                return name_of(node).upper()  # Gemini's Type.STRING stands for "STRING".
        return _KEYWORDS.get(node.type, UNKNOWN)

    def _value_of_string(self, string: Node) -> Any:
        parts = [
            self.value_of(next(iter(parts_of(part)), None))
            if part.type == "template_substitution"
            else Text(unescaped(text_of(part)))
            for part in string.named_children
        ]
        own_blocks = self._blocks_by_offset[string.start_byte]
        return joined([*parts, Text.held_by("", own_blocks)], self._agent)

    def _value_of_object(self, node: Node) -> Any:
        record = {}
        for member in parts_of(node):
            if member.type == "pair" and name_of(field(member, "key")):
                record[name_of(field(member, "key"))] = self.value_of(field(member, "value"))
            elif member.type == "shorthand_property_identifier":
                record[text_of(member)] = self.value_of(member)
            elif member.type != "method_definition":
                return UNKNOWN  # A spread, or a computed key, may add anything.
        return record

    def _value_of_call(self, call: Node) -> Any:
        callee = callee_of(call)
        function = name_of(callee)
        owner = field(callee, "object") if callee else None
        argument_list = field(call, "arguments")
        if argument_list and argument_list.type == "template_string":
            return self.value_of(argument_list) if function == "dedent" else UNKNOWN
        if function == "trim":
            return self.value_of(owner)
        if function == "join" and isinstance(lines := self._lines_of(owner), list):
            return joined(lines, self._agent, separator="\n")
        if not (_MAKES_A_TOOL.fullmatch(function) or function.endswith("Agent")):
            return UNKNOWN
        arguments = [self.value_of(argument) for argument in parts_of(argument_list)]
        if owner and function in _REGISTERS_A_TOOL and len(arguments) > 1:
            return _registered_tool(arguments)
        settings = next((value for value in arguments[:2] if isinstance(value, dict)), None)
        return UNKNOWN if settings is None else {**settings, MAKER: function}

    def _lines_of(self, node: Node | None) -> Any:
        """`[…].filter(Boolean)` only drops the lines that turn out to be empty."""
        callee = callee_of(node) if node and node.type == "call_expression" else None
        if callee and name_of(callee) == "filter":
            return self.value_of(field(callee, "object"))
        return self.value_of(node)


def _registered_tool(arguments: list[Any]) -> Any:
    """MCP's `server.tool(name, description, …)` and `server.registerTool(name, settings, …)`."""
    name, second, *rest = arguments
    if not isinstance(name, Text):
        return UNKNOWN
    if isinstance(second, dict):
        description = second.get("description")
    else:
        description = second if rest else None
    return {"name": name, "description": description, PROVIDER: "MCP"}


def _is_sum(node: Node) -> bool:
    return node.type == "binary_expression" and text_of(field(node, "operator")) == "+"


def _summands(node: Node) -> list[Node]:
    """The parts of `a + b + c`. A long chain is nested too deeply for recursion, so this loops."""
    later_parts = []
    while _is_sum(node):
        node, *_, right = parts_of(node)
        later_parts.append(right)
    return [node, *reversed(later_parts)]


def _constants_in(root: Node) -> dict[str, Node | None]:
    """What each name is given, if the file declares it once and never alters it."""
    declared: dict[str, Node | None] = {}
    bindings: Counter[str] = Counter()
    for node in nodes_in(root):
        if node.type == "variable_declarator":
            name = name_of(field(node, "name"))
            declared[name] = field(node, "value")
            bindings[name] += 1
        else:
            bindings[_name_rebound_by(node)] += 1
    return {name: value for name, value in declared.items() if name and bindings[name] == 1}


def _name_rebound_by(node: Node) -> str:
    match node.type:
        case "required_parameter" | "optional_parameter":
            return name_of(field(node, "pattern"))
        case "arrow_function":
            return name_of(field(node, "parameter"))
        case "shorthand_property_identifier_pattern":
            return text_of(node)
        case "assignment_expression" | "augmented_assignment_expression" | "for_in_statement":
            return _root_name(field(node, "left"))
        case "member_expression" if name_of(node) in _MUTATING_METHODS:
            return _root_name(node)
    return ""


def _root_name(node: Node | None) -> str:
    """Such as `tools` of `tools[0].name`."""
    while node and field(node, "object"):
        node = field(node, "object")
    return name_of(node)
