"""Finds the prompts, tools and messages in JavaScript and TypeScript, which is never run."""

from typing import NamedTuple

from tree_sitter import Node

from mom_prompts.gathering import gather, gather_text
from mom_prompts.javascript_tree import STRINGS, nodes_in, parse, text_of
from mom_prompts.javascript_values import WRAPPERS, Evaluator, callee_of, field, name_of, parts_of
from mom_prompts.model import NAMES_A_CAP, Agent, Text
from mom_prompts.recognition import builds_a_prompt, may_hold_a_prompt, names_a_prompt

_MAY_HAVE_A_VALUE = (*STRINGS, "binary_expression", "array", "object", "call_expression")
_NEVER_FOR_A_MODEL = ("throw_statement", "import_statement")
_CALLS_FOR_PEOPLE = ("log", "info", "warn", "error", "debug", "alert", "confirm", "prompt", "Error")
_FUNCTIONS = ("function_declaration", "function_expression", "method_definition", "arrow_function")
# The field of each kind of node that names what is inside it.
_NAMING_FIELDS = {
    "variable_declarator": "name",
    "public_field_definition": "name",
    "assignment_expression": "left",
    "augmented_assignment_expression": "left",
    "pair": "key",
}


class _Place(NamedTuple):
    node: Node
    name: str
    """The variable, key or function that the node is given to."""
    is_gathered: bool
    """It is part of a larger value, which has been gathered whole."""


def gather_from(agent: Agent) -> None:
    root = parse(agent.path, agent.source)
    evaluator = Evaluator(root, agent)
    waiting = [_Place(root, "", is_gathered=False)]
    while waiting:
        node, name, is_gathered = waiting.pop()
        if _is_for_people(node):
            continue
        if node.type in _MAY_HAVE_A_VALUE and not is_gathered:
            is_gathered = _gather_value(evaluator.value_of(node), name, agent)
        inner_name = _name_inside(node, name)
        if NAMES_A_CAP.fullmatch(inner_name):
            agent.has_cap = True
        holds_parts = is_gathered and _holds_its_parts(node, evaluator)
        waiting.extend(_Place(part, inner_name, holds_parts) for part in reversed(parts_of(node)))
    _note_bad_syntax(root, agent)


def _gather_value(value: object, name: str, agent: Agent) -> bool:
    if isinstance(value, Text):
        gather_text(value, name, agent, is_named_as_prompt=names_a_prompt(name))
    elif isinstance(value, list | dict):
        gather(value, name, agent)
    return isinstance(value, Text | list | dict)


def _holds_its_parts(node: Node, evaluator: Evaluator) -> bool:
    """A function or a condition inside a value is unknown to it, and may hold more."""
    if node.type in ("pair", "arguments", "member_expression", *WRAPPERS):
        return True
    is_filter = node.type == "call_expression" and name_of(callee_of(node)) == "filter"
    return is_filter or isinstance(evaluator.value_of(node), Text | list | dict)


def _name_inside(node: Node, outer_name: str) -> str:
    if node.type in _FUNCTIONS:
        name = name_of(field(node, "name")) or outer_name
        return name if builds_a_prompt(name) else ""
    if node.type in _NAMING_FIELDS:
        return name_of(field(node, _NAMING_FIELDS[node.type]))
    if node.type == "jsx_attribute":
        return name_of(node.named_children[0])
    if node.type in ("call_expression", "new_expression"):
        function = name_of(callee_of(node))
        return function if function.startswith("System") else outer_name
    return outer_name


def _is_for_people(node: Node) -> bool:
    if node.type in ("call_expression", "new_expression"):
        return name_of(callee_of(node)) in _CALLS_FOR_PEOPLE
    return node.type in _NEVER_FOR_A_MODEL


def _note_bad_syntax(root: Node, agent: Agent) -> None:
    """The parser goes on after what it cannot read, which matters only if a string is in that."""
    if not root.has_error:
        return
    if agent.is_empty and not may_hold_a_prompt(agent.file, agent.source):
        return
    for node in nodes_in(root):
        if node.is_error and any(mark in text_of(node) for mark in "\"'`"):
            agent.unread.append(f"the syntax at line {node.start_point[0] + 1} is not understood")
            return
