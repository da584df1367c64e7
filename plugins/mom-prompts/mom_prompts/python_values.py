"""Works out the value of a Python expression, as far as that can be done without running it."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeGuard

from mom_core import Block
from mom_prompts.model import MAKER, UNKNOWN, Agent, Text, bounded, joined

# These calls make a record, with their keywords as its keys.
_PLAIN_MAKERS = ("dict", "Schema")
_TOOL_MAKERS = (
    "FunctionDeclaration",
    "Tool",
    "ToolParam",
    "FunctionDefinition",
    "FunctionTool",
    "FunctionSchema",
)
_TIDYING_METHODS = ("format", "strip", "lstrip", "rstrip")


def name_of(node: ast.AST) -> str:
    """The last part of a name, such as `info` of `log.info`. It is empty for any other node."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return ""


def is_sum(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def summands(node: ast.expr) -> list[ast.expr]:
    """The parts of `a + b + c`. A long chain is nested too deeply for recursion, so this loops."""
    later_parts = []
    while is_sum(node):
        later_parts.append(node.right)
        node = node.left
    return [node, *reversed(later_parts)]


class Evaluator:
    def __init__(self, agent: Agent) -> None:
        self.constants: dict[str, Any] = {}
        """The values of the names that have been assigned so far, and never change."""
        self._agent = agent
        self._strings_by_line: dict[int | None, list[Block]] = defaultdict(list)
        for block in agent.blocks:
            if block.role == "value":
                self._strings_by_line[block.location.line].append(block)

    def value_of(self, node: ast.AST) -> Any:
        """A `Text`, a list, a dict or another constant, or else `UNKNOWN`."""
        match node:
            case ast.Constant():
                return self._value_of_constant(node)
            case ast.Name(id=name):
                return bounded(self.constants.get(name, UNKNOWN), self._agent)
            case ast.FormattedValue(value=inner):
                return self.value_of(inner)
            case ast.JoinedStr(values=parts):
                return self._joined(node, parts)
            case ast.BinOp(op=ast.Add()):
                return self._joined(node, summands(node))
            case ast.List(elts=items):
                return [self.value_of(item) for item in items]
            case ast.Dict():
                return self._value_of_dict(node)
            case ast.Call():
                return self._value_of_call(node)
            case ast.Attribute(value=owner, attr=member) if name_of(owner) == "Type":
                return member  # Gemini's Type.STRING stands for "STRING".
        return UNKNOWN

    def keywords_of(self, call: ast.Call) -> dict[str, Any]:
        return {keyword.arg or "": self.value_of(keyword.value) for keyword in call.keywords}

    def _value_of_constant(self, node: ast.Constant) -> Any:
        if isinstance(node.value, str):
            return Text.held_by(node.value, self._blocks_holding(node, node.value))
        return node.value

    def _value_of_dict(self, node: ast.Dict) -> Any:
        # The tree has no key where another dict is unpacked with **.
        keys = [self.value_of(key) if key else UNKNOWN for key in node.keys]
        if not all(isinstance(key, str) for key in keys):
            return UNKNOWN
        return {str(key): self.value_of(item) for key, item in zip(keys, node.values, strict=True)}

    def _value_of_call(self, call: ast.Call) -> Any:
        function = name_of(call.func)
        # These calls tidy a string or fill it in, and leave its wording as it is.
        if function in ("dedent", "cleandoc") and len(call.args) == 1:
            return self.value_of(call.args[0])
        if isinstance(call.func, ast.Attribute):
            if function in _TIDYING_METHODS:
                owner = self.value_of(call.func.value)
                return owner if isinstance(owner, Text) else UNKNOWN
            if function == "join" and len(call.args) == 1:
                lines = self.value_of(call.args[0])
                return joined(lines, self._agent, "\n") if isinstance(lines, list) else UNKNOWN
        if isinstance(call.func, ast.Name) and isinstance(self.constants.get(function), Text):
            return self.constants[function]  # The function builds a prompt.
        if function in _PLAIN_MAKERS or function in _TOOL_MAKERS:
            return self._record_made_by(call, function)
        return UNKNOWN

    def _record_made_by(self, call: ast.Call, maker: str) -> Any:
        unpacks_a_dict = any(keyword.arg is None for keyword in call.keywords)
        if call.args or unpacks_a_dict:
            return UNKNOWN
        record = self.keywords_of(call)
        if maker in _TOOL_MAKERS:
            record[MAKER] = maker
        if maker == "FunctionSchema":
            # Pipecat takes the parts of the schema one by one.
            parts = {key: record[key] for key in ("properties", "required") if key in record}
            record["parameters"] = {"type": "object", **parts}
        return record

    def _joined(self, node: ast.expr, parts: Sequence[ast.expr]) -> Any:
        """The string that the parts of a sum or an f-string make, with a hole for each unknown."""
        values = [self.value_of(part) for part in parts]
        # In `history + [...]`, the messages follow others that cannot be seen.
        if any(isinstance(value, list) for value in values) and values[0] is UNKNOWN:
            self._agent.has_earlier_messages = True

        text = joined(values, self._agent)
        if text is UNKNOWN:
            return UNKNOWN
        blocks = [*text.blocks, *self._blocks_holding(node, text)]
        return Text.held_by(text, list(dict.fromkeys(blocks)))

    def _blocks_holding(self, node: ast.expr, text: str) -> list[Block]:
        last_line = node.end_lineno or node.lineno
        blocks = []
        for line_number in range(node.lineno, last_line + 1):
            blocks.extend(self._strings_by_line[line_number])
        if last_line > node.lineno:
            return blocks
        # One line may hold several strings, so those are told apart by their words.
        single_spaced = " ".join(text.split())
        return [block for block in blocks if block.text in single_spaced] or blocks
