"""Finds the prompts and the other literals in Python source, which is parsed and never run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mom_core import Block, Location
from mom_prompts.model import (
    ADDRESSES_A_MODEL,
    HOLE,
    NAMES_A_CAP,
    UNKNOWN,
    Agent,
    NamedValue,
    Text,
)
from mom_prompts.python_values import Evaluator, is_sum, name_of, summands

_PROMPT_NAME = re.compile(r"prompt|system|instruction|template|persona", re.IGNORECASE)
_NAME_OF_SHARED_WORDING = re.compile(r"[A-Z_]*(?:PROMPT|INSTRUCTION|GUIDELINE|RULES)[A-Z_]*")
_FEWEST_SPACES_IN_A_PROMPT = 4
_FEWEST_HOLES_IN_A_TEMPLATE = 3
_CALLS_FOR_PEOPLE = {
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
_MUTATING_METHODS = {"update", "append", "extend", "insert", "setdefault"}

_THRESHOLD_NAME = re.compile(r"threshold|cutoff|confidence", re.IGNORECASE)
_CITES_A_MEASUREMENT = re.compile(
    r"measur|calibrat|tuned|benchmark|evaluat|experiment|labell?ed|empiric|percentile|https?://",
    re.IGNORECASE,
)
# A comment explains a threshold if it is on the same line or on one of the three above.
_LINES_THAT_MAY_EXPLAIN = 4


@dataclass(frozen=True)
class _Assignment:
    name: str
    value: ast.expr


def literals(source: str, agent: Agent) -> Iterator[NamedValue]:
    """Yields each literal that is not a string. Prompts and thresholds go straight to the agent."""
    # The user's file may have faults, such as a bad escape, that are not ours to warn of.
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    agent.unexplained_thresholds.extend(_unexplained_thresholds(tree, source.split("\n")))
    agent.is_partial = _imports_wording(tree)
    yield from _Walker(agent, _changing_names(tree)).walk(tree, "", in_function=False)


class _Walker:
    """Goes through the tree from the top, so that a constant is known by the time it is used."""

    def __init__(self, agent: Agent, changing_names: set[str]) -> None:
        self._agent = agent
        self._changing_names = changing_names
        self._evaluator = Evaluator(agent)

    def walk(self, node: ast.AST, name: str, *, in_function: bool) -> Iterator[NamedValue]:
        """`name` is the variable or keyword that the node is given to."""
        if _is_for_people(node):
            return
        assignment = _as_assignment(node)
        if assignment:
            yield from self._walk_assignment(node, assignment, in_function=in_function)
            return

        value = self._evaluator.value_of(node)
        if isinstance(value, Text):
            self._add_if_prompt(value, node, name, in_function=in_function)
        elif value is UNKNOWN:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                # A function that is there to build the prompt does not bury it.
                in_function = not _PROMPT_NAME.search(node.name)
            inherited_name = name if isinstance(node, ast.expr) else ""
            for child in _children(node):
                yield from self.walk(child, inherited_name, in_function=in_function)
        else:
            # A constant's value was already yielded where it was assigned.
            if not isinstance(node, ast.Name):
                yield NamedValue(name, value)
            for call in self._unknown_calls_in(node):
                yield from self.walk(call, name, in_function=in_function)

    def _walk_assignment(
        self, node: ast.AST, assignment: _Assignment, *, in_function: bool
    ) -> Iterator[NamedValue]:
        if NAMES_A_CAP.fullmatch(assignment.name):
            self._agent.has_cap = True
        yield from self.walk(assignment.value, assignment.name, in_function=in_function)
        is_local = in_function or isinstance(node, ast.keyword)
        if not is_local and assignment.name not in self._changing_names:
            self._evaluator.constants[assignment.name] = self._evaluator.value_of(assignment.value)

    def _add_if_prompt(self, text: Text, node: ast.AST, name: str, *, in_function: bool) -> None:
        if text.count(" ") < _FEWEST_SPACES_IN_A_PROMPT:
            return
        if not (_PROMPT_NAME.search(name) or ADDRESSES_A_MODEL.match(text)):
            return
        self._agent.prompts.append(text)
        # A template that is filled in with the function's own values has a reason to be there.
        is_template = text.count(HOLE) >= _FEWEST_HOLES_IN_A_TEMPLATE
        if in_function and not is_template and not self._uses_a_constant(node):
            self._agent.buried_prompts.append(text)

    def _uses_a_constant(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Constant):
            return False
        return any(name_of(inner) in self._evaluator.constants for inner in ast.walk(node))

    def _unknown_calls_in(self, literal: ast.AST) -> Iterator[ast.Call]:
        """A call such as `[SystemMessage(content=...)]` has no value, but may be given a prompt."""
        for child in ast.iter_child_nodes(literal):
            if isinstance(child, ast.List | ast.Dict):
                yield from self._unknown_calls_in(child)
            elif isinstance(child, ast.Call) and self._evaluator.value_of(child) is UNKNOWN:
                yield child


def _children(node: ast.AST) -> Iterable[ast.AST]:
    return summands(node) if is_sum(node) else ast.iter_child_nodes(node)


def _is_for_people(node: ast.AST) -> bool:
    """Docstrings, errors, logs and help never reach a model."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Call):
        return name_of(node.func) in _CALLS_FOR_PEOPLE
    return isinstance(node, ast.Raise)


def _as_assignment(node: ast.AST) -> _Assignment | None:
    """A keyword argument counts too, since it also gives a value a name."""
    match node:
        case (
            ast.Assign(targets=[target, *_], value=value)
            | ast.AnnAssign(target=target, value=ast.expr() as value)
            | ast.AugAssign(target=target, op=ast.Add(), value=value)
        ):
            return _Assignment(name_of(target), value)
        case ast.keyword(arg=str() as name, value=value):
            return _Assignment(name, value)
    return None


def _changing_names(tree: ast.Module) -> set[str]:
    """The names with no one value throughout: parameters, attributes, and what is altered later."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.arg(arg=name) | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.Attribute(value=ast.Name(id=name), attr=method) if method in _MUTATING_METHODS:
                names.add(name)
            case ast.ClassDef(body=body):
                assignments = [_as_assignment(statement) for statement in body]
                names.update(assignment.name for assignment in assignments if assignment)
    return names


def _imports_wording(tree: ast.Module) -> bool:
    imports = [statement for statement in tree.body if isinstance(statement, ast.ImportFrom)]
    names = [alias.name for statement in imports for alias in statement.names]
    return any(_NAME_OF_SHARED_WORDING.fullmatch(name) for name in names)


def _unexplained_thresholds(tree: ast.Module, lines: list[str]) -> Iterator[Block]:
    for statement in tree.body:
        if not _sets_a_threshold(statement):
            continue
        line_number = statement.lineno
        nearby_lines = lines[max(line_number - _LINES_THAT_MAY_EXPLAIN, 0) : line_number]
        comments = " ".join(line.partition("#")[2] for line in nearby_lines)
        if not _CITES_A_MEASUREMENT.search(comments):
            location = Location(str(line_number), line_number, 1)
            yield Block(lines[line_number - 1].strip(), location)


def _sets_a_threshold(statement: ast.stmt) -> bool:
    match _as_assignment(statement):
        case _Assignment(name=name, value=ast.Constant(value=float())):
            return bool(_THRESHOLD_NAME.search(name))
    return False
