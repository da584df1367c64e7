"""The literal values of Python source, which is parsed and never run."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeGuard

from mom_core import Block, Location
from mom_prompts.model import ADDRESSES_A_MODEL, HOLE, NAMES_A_CAP, UNKNOWN, Agent, Text

_PROMPT_NAME = re.compile(r"prompt|system|instruction|template|persona", re.I)
_NOT_FOR_A_MODEL = {
    "print",
    "debug",
    "info",
    "warning",
    "warn",
    "error",
    "exception",
    "critical",
    "log",
    "add_argument",
}
_THRESHOLD = re.compile(r"threshold|cutoff|confidence", re.I)
_MEASURED = re.compile(
    r"measur|calibrat|tuned|benchmark|evaluat|experiment|labell?ed|empiric|percentile|https?://",
    re.I,
)
_IMPORTED_WORDING = re.compile(r"[A-Z_]*(?:PROMPT|INSTRUCTION|GUIDELINE|RULES)[A-Z_]*")
# Calls whose keywords are the keys of a tool or a schema. The name of the call is kept under MAKER.
_RECORDS, MAKER = (
    ("dict", "FunctionDeclaration", "Tool", "Schema", "ToolParam", "FunctionDefinition"),
    "<maker>",
)
_LONGEST = 200_000  # Constants that are joined to themselves double each time.


def values(text: str, agent: Agent) -> Iterator[tuple[str, Any]]:
    """Each literal with the name that it is given. Prompts and thresholds go straight to the agent."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
    agent.thresholds += _unexplained(tree, text.split("\n"))
    imported = (
        each.name for node in tree.body if isinstance(node, ast.ImportFrom) for each in node.names
    )
    agent.is_partial = any(map(_IMPORTED_WORDING.fullmatch, imported))
    yield from _Reader(agent, _changing(tree)).within(tree, "", in_function=False)


def _assigned(node: ast.AST) -> tuple[str, ast.expr] | None:
    match node:
        case (
            ast.Assign(targets=[target, *_], value=value)
            | ast.AnnAssign(target=target, value=ast.expr() as value)
        ):
            return _name(target), value
        case ast.AugAssign(target=target, op=ast.Add(), value=value):
            return _name(target), value
        case ast.keyword(arg=str() as name, value=value):
            return name, value
    return None


def _name(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _unexplained(tree: ast.Module, lines: list[str]) -> Iterator[Block]:
    for node in tree.body:
        name, value = _assigned(node) or ("", None)
        if (
            _THRESHOLD.search(name)
            and isinstance(value, ast.Constant)
            and type(value.value) is float
        ):
            nearby = [
                line.partition("#")[2] for line in lines[max(node.lineno - 4, 0) : node.lineno]
            ]
            if not _MEASURED.search(" ".join(nearby)):
                yield Block(
                    lines[node.lineno - 1].strip(), Location(str(node.lineno), node.lineno, 1)
                )


def _is_sum(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def _summands(node: ast.expr) -> list[ast.expr]:
    """In a loop, because a long chain of `+` is nested too deeply for recursion."""
    parts = []
    while _is_sum(node):
        parts.append(node.right)
        node = node.left
    return [node, *reversed(parts)]


def _changing(tree: ast.Module) -> set[str]:
    """The names that do not stand for one value throughout: parameters, attributes, and what is altered later."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.arg(arg=name) | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.Attribute(
                value=ast.Name(id=name),
                attr="update" | "append" | "extend" | "insert" | "setdefault",
            ):
                names.add(name)
            case ast.ClassDef(body=body):
                names.update(pair[0] for each in body if (pair := _assigned(each)))
    return names


class _Reader:
    def __init__(self, agent: Agent, changing: set[str]) -> None:
        self._changing = changing
        self._agent, self._constants = agent, dict[str, Any]()
        self._by_line = defaultdict[int | None, list[Block]](list)
        for block in agent.document.blocks:
            self._by_line[block.location.line] += [block] * (block.role == "value")

    def within(self, node: ast.AST, name: str, *, in_function: bool) -> Iterator[tuple[str, Any]]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if (
            is_docstring
            or isinstance(node, ast.Raise)
            or (isinstance(node, ast.Call) and _name(node.func) in _NOT_FOR_A_MODEL)
        ):
            return
        if pair := _assigned(node):
            self._agent.has_cap |= bool(NAMES_A_CAP.fullmatch(pair[0]))
            yield from self.within(pair[1], pair[0], in_function=in_function)
            if not (in_function or isinstance(node, ast.keyword) or pair[0] in self._changing):
                self._constants[pair[0]] = self._value(pair[1])
            return
        value = self._value(node)
        if isinstance(value, Text):
            if value.count(" ") > 3 and (
                _PROMPT_NAME.search(name) or ADDRESSES_A_MODEL.match(value)
            ):
                self._agent.prompts.append(value)
                is_written_here = isinstance(node, ast.Constant) or not self._constants.keys() & {
                    *map(_name, ast.walk(node))
                }
                # One that is filled in with the function's own values has a reason to be there.
                self._agent.buried += [value] * (
                    in_function and is_written_here and value.count(HOLE) < 3
                )
        elif value is not UNKNOWN:
            yield from [] if isinstance(node, ast.Name) else [(name, value)]
            for call in self._calls_in(node):
                yield from self.within(call, name, in_function=in_function)
        else:
            # A function that is there to build the prompt buries nothing.
            is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            inside = (
                not _PROMPT_NAME.search(getattr(node, "name", "")) if is_function else in_function
            )
            for child in _summands(node) if _is_sum(node) else ast.iter_child_nodes(node):
                yield from self.within(
                    child, name if isinstance(node, ast.expr) else "", in_function=inside
                )

    def _calls_in(self, literal: ast.AST) -> Iterator[ast.Call]:
        """Those in a list or a dict whose own value is unknown, since their arguments may hold a prompt."""
        for child in ast.iter_child_nodes(literal):
            if isinstance(child, ast.List | ast.Dict):
                yield from self._calls_in(child)
            elif isinstance(child, ast.Call) and self._value(child) is UNKNOWN:
                yield child

    def _value(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=str() as text):
                return Text.at(text, self._blocks(node, text))
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name):
                return self._constants.get(name, UNKNOWN)
            case ast.FormattedValue(value=inner):
                return self._value(inner)
            case ast.JoinedStr(values=parts):
                return self._joined(node, parts)
            case ast.BinOp(op=ast.Add()):
                return self._joined(node, _summands(node))
            case ast.Call(func, [inner]) if _name(func) in ("dedent", "cleandoc"):
                return self._value(inner)
            case ast.Call(
                ast.Attribute(
                    value=ast.Constant() | ast.JoinedStr() as inner, attr="format" | "strip"
                )
            ):
                return self._value(inner)
            case ast.List(elts=items):
                return [*map(self._value, items)]
            case ast.Dict(keys=keys, values=items):
                names = [key and self._value(key) for key in keys]
                known = all(isinstance(each, str) for each in names)
                return (
                    dict(zip(map(str, names), map(self._value, items), strict=True))
                    if known
                    else UNKNOWN
                )
            case ast.Call(func=maker, args=[], keywords=given) if _name(maker) in _RECORDS and all(
                e.arg for e in given
            ):
                named = {} if _name(maker) in ("dict", "Schema") else {MAKER: _name(maker)}
                return {str(each.arg): self._value(each.value) for each in given} | named
            case ast.Attribute(value=owner, attr=name) if _name(owner) == "Type":
                return name
        return UNKNOWN

    def _blocks(self, node: ast.expr, text: str) -> list[Block]:
        """A line may hold several strings, so those are told apart by their words."""
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        blocks, words = (
            [each for line in lines for each in self._by_line[line]],
            " ".join(text.split()),
        )
        return (
            [each for each in blocks if each.text in words] or blocks if len(lines) == 1 else blocks
        )

    def _joined(self, node: ast.expr, parts: list[ast.expr]) -> Any:
        found = [*map(self._value, parts)]
        self._agent.continues |= UNKNOWN in found[:1] and any(
            isinstance(each, list) for each in found
        )
        text = "".join(each if isinstance(each, Text) else HOLE for each in found)
        if not any(isinstance(each, Text) for each in found) or len(text) > _LONGEST:
            return UNKNOWN
        borrowed = [block for each in found if isinstance(each, Text) for block in each.blocks]
        return Text.at(text, list(dict.fromkeys([*self._blocks(node, text), *borrowed])))
