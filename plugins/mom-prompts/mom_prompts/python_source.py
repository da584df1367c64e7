"""Finds the prompts and the other literals in Python source, which is parsed and never run."""

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mom_core import Block, Location
from mom_prompts import python_tools
from mom_prompts.gathering import gather, gather_roster, gather_text
from mom_prompts.model import HOLE, NAMES_A_CAP, UNKNOWN, Agent, Text, Tool
from mom_prompts.python_values import Evaluator, is_sum, name_of, summands
from mom_prompts.recognition import builds_a_prompt, names_a_prompt
from mom_prompts.tool_records import as_tool

_NAME_OF_SHARED_WORDING = re.compile(r"[A-Z_]*(?:PROMPT|INSTRUCTION|GUIDELINE|RULES)[A-Z_]*")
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
_KEYWORDS_OF_TOOLS = ("tools", "functions", "toolConfig")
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


def gather_from(agent: Agent) -> None:
    # The user's file may have faults, such as a bad escape, that are not ours to warn of.
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(agent.source)
    agent.unexplained_thresholds.extend(_unexplained_thresholds(tree, agent.source.split("\n")))
    agent.is_partial = _imports_wording(tree)
    walker = _Walker(agent, tree)
    walker.walk(tree, "", in_function=False)
    agent.tool_lists.extend(walker.tools_by_server.values())


class _Walker:
    """Goes through the tree from the top, so that a constant is known by the time it is used."""

    def __init__(self, agent: Agent, tree: ast.Module) -> None:
        self.tools_by_server: dict[object, list[Tool]] = defaultdict(list)
        self._agent = agent
        self._changing_names = _changing_names(tree)
        self._listed_as_tools = _names_listed_as_tools(tree)
        self._evaluator = Evaluator(agent)

    def walk(self, node: ast.AST, name: str, *, in_function: bool) -> None:
        """`name` is the variable, keyword or function that the node is given to."""
        if _is_for_people(node):
            return
        assignment = _as_assignment(node)
        if assignment:
            self._walk_assignment(node, assignment, in_function=in_function)
            return

        value = self._evaluator.value_of(node)
        if isinstance(value, Text):
            self._add_text(value, node, name, in_function=in_function)
        elif value is UNKNOWN:
            self._walk_children(node, name, in_function=in_function)
        else:
            # A constant's value was already gathered where it was assigned.
            if not isinstance(node, ast.Name) or name == "tools":
                gather(value, name, self._agent)
            for part in self._unknown_parts_of(node):
                self.walk(part, name, in_function=in_function)

    def _walk_children(self, node: ast.AST, name: str, *, in_function: bool) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._add_if_tool(node, in_function=in_function)
                name = node.name if builds_a_prompt(node.name) else ""
                # A function that is there to build the prompt does not bury it.
                in_function = not names_a_prompt(node.name)
            case ast.ClassDef():
                name = ""
                record = python_tools.record_of_class(node, self._evaluator.value_of)
                gather(record, name, self._agent)
            case ast.Call():
                self._add_roster(node)
                if name_of(node.func).startswith("System"):
                    name = "system"
            case ast.Tuple(elts=[ast.Constant(value="system"), _]):
                name = "system"  # This is how LangChain writes a message.
            case ast.Expr():
                name = name_of(_receiver_of(node.value))
        for child in _children(node):
            self.walk(child, name, in_function=in_function)
        if isinstance(node, ast.FunctionDef):
            self._remember_if_builder(node)

    def _remember_if_builder(self, function: ast.FunctionDef) -> None:
        """A function that returns one prompt stands for it, as in `Agent(instructions=build)`."""
        returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
        if builds_a_prompt(function.name) and len(returns) == 1 and returns[0].value:
            text = self._evaluator.value_of(returns[0].value)
            if isinstance(text, Text):
                self._evaluator.constants.setdefault(function.name, text)

    def _walk_assignment(
        self, node: ast.AST, assignment: _Assignment, *, in_function: bool
    ) -> None:
        if NAMES_A_CAP.fullmatch(assignment.name):
            self._agent.has_cap = True
        self.walk(assignment.value, assignment.name, in_function=in_function)
        if not isinstance(node, ast.keyword) and assignment.name not in self._changing_names:
            self._evaluator.constants[assignment.name] = self._value_to_keep(assignment.value)

    def _value_to_keep(self, node: ast.expr) -> object:
        """Of another agent, all that matters later is its name, for a list of handoffs."""
        if isinstance(node, ast.Call) and name_of(node.func).endswith("Agent"):
            return {"name": self._evaluator.keywords_of(node).get("name")}
        return self._evaluator.value_of(node)

    def _add_if_tool(self, function: python_tools.Function, *, in_function: bool) -> None:
        if not (python_tools.tool_decorator(function) or function.name in self._listed_as_tools):
            return
        value_of = self._evaluator.value_of
        record = python_tools.record_of_function(function, value_of, self._agent.source)
        self._evaluator.constants[function.name] = record
        if tool := as_tool(record, "tools", is_in_tool_list=True):
            # Only the tools at the top of the file are sure to be added to a server together.
            is_at_top = not in_function and function.col_offset == 0
            server = python_tools.server_of(function) if is_at_top else ""
            self.tools_by_server[server or function].append(tool)

    def _add_roster(self, call: ast.Call) -> None:
        if not any(keyword.arg in _KEYWORDS_OF_TOOLS for keyword in call.keywords):
            return
        keywords = self._evaluator.keywords_of(call)
        # A subclass adds its own methods to the tools, and `**more` may add anything.
        if name_of(call.func) == "__init__" or "" in keywords:
            keywords["tools"] = UNKNOWN
        gather_roster(keywords, self._agent)

    def _add_text(self, text: Text, node: ast.AST, name: str, *, in_function: bool) -> None:
        is_prompt = gather_text(text, name, self._agent, is_named_as_prompt=names_a_prompt(name))
        # A template that is filled in with the function's own values has a reason to be there.
        if is_prompt and in_function and HOLE not in text and not self._uses_a_constant(node):
            self._agent.buried_prompts.append(text)

    def _uses_a_constant(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Constant):
            return False
        return any(name_of(inner) in self._evaluator.constants for inner in ast.walk(node))

    def _unknown_parts_of(self, literal: ast.AST) -> Iterator[ast.expr]:
        """A part such as `SystemMessage(content=...)` has no value, but may hold a prompt."""
        for child in ast.iter_child_nodes(literal):
            if isinstance(child, ast.List | ast.Dict):
                yield from self._unknown_parts_of(child)
            elif isinstance(child, ast.expr) and self._evaluator.value_of(child) is UNKNOWN:
                yield child


def _receiver_of(node: ast.expr) -> ast.expr:
    """Such as `prompt_parts` of `prompt_parts.append(...)`, which names what is added to it."""
    match node:
        case ast.Call(func=ast.Attribute(value=receiver, attr=method)) if (
            method in _MUTATING_METHODS
        ):
            return receiver
    return node


def _names_listed_as_tools(tree: ast.Module) -> set[str]:
    """Some frameworks take plain functions, as in `Agent(tools=[look_up])`."""
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg="tools", value=ast.List(elts=items)):
                names.update(item.id for item in items if isinstance(item, ast.Name))
    return names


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
    assignments_to: Counter[str] = Counter()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                assignments_to[name] += 1
            case ast.arg(arg=name) | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.Attribute(value=ast.Name(id=name), attr=method) if method in _MUTATING_METHODS:
                names.add(name)
            case ast.ClassDef(body=body):
                assignments = [_as_assignment(statement) for statement in body]
                names.update(assignment.name for assignment in assignments if assignment)
    return names | {name for name, count in assignments_to.items() if count > 1}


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
