"""What JSON and YAML share: a question is a string, in a list or under a key."""

import json
import re
from collections.abc import Iterator, Sequence

import attrs

from mom_core._editing.edit import Placed, UnplacedError
from mom_core._editing.syntax import Syntax
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import Span

_KEY_OF_A_QUESTION = re.compile(r"(?i)question|^(?:text|q|ask|title|label|prompt)$")


@attrs.define(eq=False)
class Node:
    """A value, with where it is written. Under a key, `entry_start` is where that key starts."""

    start: int
    end: int
    entry_start: int
    key: str | None
    parent: "Node | None"
    style: str = ""
    """Of a string, its quotation mark or the like. Of a collection, its bracket if it has one."""
    children: list["Node"] = attrs.field(factory=list)

    @property
    def is_item(self) -> bool:
        return self.parent is not None and self.key is None

    def and_those_above(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent


class Data(Syntax):
    def __init__(self, text: str, staying: Sequence[Question], roots: Sequence[Node]) -> None:
        super().__init__(text, staying)
        self._roots = roots
        self._removed: set[Node] = set()
        self._new_keys: set[tuple[Node, str]] = set()

    def string_at(self, offset: int) -> Node:
        nodes = self._roots
        found = None
        while inner := [node for node in nodes if node.start <= offset <= node.end]:
            found = inner[-1]
            nodes = found.children
        if found is None or found.children:
            raise UnplacedError("it is a key, and no value")
        return found

    def unit_of(self, string: Node) -> Node:
        """The item of a list that stands for this question alone, or else its own entry."""
        # A record of settings may hold a question too, as an agent's has its opening line.
        if string.key is not None and not _KEY_OF_A_QUESTION.search(string.key):
            return string
        for node in string.and_those_above():
            others = self.questions_in(node.start, node.end)
            others -= self.questions_in(string.start, string.end)
            if others:
                break
            if node.is_item or (node.parent is None and len(self._roots) > 1):
                return node
        return string

    def removal(self, question: Span) -> list[Splice] | None:
        string = self.string_at(question[0])
        unit = self.unit_of(string)
        if self.questions_in(string.start, string.end) or self._has_more(string, question):
            return None
        if unit.parent and unit.parent.style:
            return self._out_of_brackets(unit, unit.parent.children)
        if self.shares_its_line_with_a_dash(unit) and unit.parent and unit.parent.children[1:]:
            return [Splice(unit.entry_start, unit.parent.children[1].entry_start, "")]
        return [self.with_its_lines(self.line_start(unit.entry_start), self.line_end(unit.end))]

    def shares_its_line_with_a_dash(self, entry: Node) -> bool:
        """In YAML, a record's first key follows the dash that starts the record."""
        lead = self.text[self.line_start(entry.entry_start) : entry.entry_start]
        return entry.key is not None and bool(lead.strip())

    def _has_more(self, string: Node, question: Span) -> bool:
        """Whether it is a longer text, such as a prompt, of which the question is one line."""
        rest = self.text[string.start : question[0]] + self.text[question[1] : string.end]
        return "\\n" in rest or sum(any(map(str.isalpha, line)) for line in rest.split("\n")) > 1

    def _out_of_brackets(self, unit: Node, siblings: Sequence[Node]) -> list[Splice]:
        """An entry takes its comma with it. If the final entry goes, so does the last comma."""
        self._removed.add(unit)
        number = siblings.index(unit)
        is_last = unit is siblings[-1]
        end = unit.end if is_last else siblings[number + 1].entry_start
        splices = [Splice(unit.entry_start, end, "")]
        staying = [node for node in siblings if node not in self._removed]
        if staying and siblings[-1] in self._removed:
            splices.append(Splice(staying[-1].end, siblings[-1].end, ""))
        return splices

    def insertion(self, neighbour: Span, placed: Placed) -> list[Splice]:
        string = self.string_at(neighbour[0])
        unit = self.unit_of(string)
        if unit.parent is None and len(self._roots) == 1:
            raise UnplacedError("its neighbour is in no list")
        below = list(string.and_those_above())
        keys = [node.key for node in reversed(below[: below.index(unit)])]
        if unit.key is not None:
            keys.insert(0, self._new_key(unit))
        if unit.parent is None or unit.parent.style:
            return self._in_brackets(unit, self.in_one_line(keys, unit, placed), placed)
        return self.in_lines(keys, unit, placed)

    def _new_key(self, beside: Node) -> str:
        assert beside.parent
        taken = {node.key for node in beside.parent.children}
        number = 2
        while f"{beside.key}_{number}" in taken or (beside, str(number)) in self._new_keys:
            number += 1
        self._new_keys.add((beside, str(number)))
        return f"{beside.key}_{number}"

    def in_one_line(self, keys: Sequence[str | None], beside: Node, placed: Placed) -> str:
        """A new entry as JSON, which YAML reads too. A record gets only the question's key."""
        value: object = placed.edit.new
        is_record = bool(keys) and beside.key is None
        if placed.directive and not is_record:
            value = f"{value} [mom: {placed.directive}]"
        for depth, key in enumerate(reversed(keys)):
            keep = {"mom": placed.directive} if placed.directive and is_record and not depth else {}
            value = [value] if key is None else {key: value, **keep}
        written = json.dumps(value, ensure_ascii=False)
        return written if beside.key is None else written[1:-1]

    def in_lines(self, keys: Sequence[str | None], beside: Node, placed: Placed) -> list[Splice]:
        raise UnplacedError("its neighbour is in no list")

    def _in_brackets(self, unit: Node, entry: str, placed: Placed) -> list[Splice]:
        if unit.parent is None:
            return self.new_line(entry, (unit.start, unit.end), placed)
        is_after = placed.edit.insert == "after"
        if unit in self._removed:
            # Its commas have gone, so the nearest entry that stays is the neighbour.
            staying = [node for node in unit.parent.children if node not in self._removed]
            if not staying:
                raise UnplacedError("nothing is left of its list; reword a question of it instead")
            earlier = [node for node in staying if node.start < unit.start]
            is_after = bool(earlier)
            unit = earlier[-1] if earlier else staying[0]
        indent = self.text[self.line_start(unit.entry_start) : unit.entry_start]
        gap = ", " if indent.strip() else f",\n{indent}"
        if is_after:
            return [Splice(unit.end, unit.end, gap + entry)]
        return [Splice(unit.entry_start, unit.entry_start, entry + gap)]
