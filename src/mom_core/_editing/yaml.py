"""Edits YAML. How words are escaped there depends on how their string is quoted."""

import json
import re
from collections.abc import Sequence

import yaml

from mom_core._editing.data import Data, Node
from mom_core._editing.edit import Placed
from mom_core._editing.prose import PlainText
from mom_core._editing.syntax import pieces_of
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import Span
from mom_core._readers.data.yaml import LOADER

_BLOCK_STYLES = ("|", ">")
_NEEDS_QUOTES = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`]|:(?: |$)| #|^\S+$""")
_NEEDS_QUOTES_IN_BRACKETS = re.compile(r"[,\[\]{}?]")
_ANCHOR_OR_TAG = re.compile(r"(?:[&!]\S*\s+)*")


class Yaml(Data):
    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        super().__init__(text, staying, _documents_in(text))
        self._as_lines = PlainText(text, staying)

    def splices(self, placed: Placed) -> list[Splice]:
        string = self.string_at(pieces_of(placed.question)[0][0])
        is_text_of_lines = (
            string.style == "|" and self.text.count("\n", string.start, string.end) > 1
        )
        if is_text_of_lines:
            return self._as_lines.splices(placed)
        splices = super().splices(placed)
        if string.style or placed.edit.insert or not placed.is_rewording:
            return splices
        return self._quoted_if_need_be(string, splices)

    def _quoted_if_need_be(self, string: Node, splices: list[Splice]) -> list[Splice]:
        """The first of the splices rewords a string that has no quotation marks."""
        rewording, *others = splices
        before = self.text[string.start : rewording.start]
        after = self.text[rewording.end : string.end]
        value = " ".join((before + rewording.text + after).split())
        if _is_plain(value, in_brackets=bool(string.parent and string.parent.style)):
            return splices
        return [Splice(string.start, string.end, _double_quoted(value)), *others]

    def spelled(self, words: str, at: int) -> str:
        style = self.string_at(at).style
        if style == '"':
            return _double_quoted(words)[1:-1]
        return words.replace("'", "''") if style == "'" else words

    def keep(self, question: Span, directive: str) -> list[Splice]:
        """A comment keeps all that is on its line, and in a longer string it is no comment."""
        string = self.string_at(question[0])
        end = self.line_end(string.start)
        shares_its_line = self.questions_in(self.line_start(string.start), end) > 1
        if shares_its_line and string.style:
            return super().keep(question, directive)
        if string.style in _BLOCK_STYLES or string.end > end:
            above = self.line_start(string.entry_start)
            indent = re.match(" *", self.text[above : string.entry_start])
            return [Splice(above, above, f"{indent[0] if indent else ''}# mom: {directive}\n")]
        return [Splice(end, end, f"  # mom: {directive}")]

    def in_lines(self, keys: Sequence[str | None], beside: Node, placed: Placed) -> list[Splice]:
        start = self.line_start(beside.entry_start)
        lead = self.text[start : beside.entry_start]
        if beside.key is not None:
            lead = " " * len(lead)
        new = placed.edit.new
        entry = new if _is_plain(new, in_brackets=False) else _double_quoted(new)
        for depth, key in enumerate(reversed(keys)):
            opening = "-" if key is None else f"{_as_key(key)}:"
            if depth:
                entry = f"\n{entry}".replace("\n", "\n  ")
            entry = opening + (entry if depth else f" {entry}")
        if placed.directive:
            entry += f"  # mom: {placed.directive}"
        lines = lead + entry.replace("\n", "\n" + " " * len(lead))
        if placed.edit.insert == "before" and self.shares_its_line_with_a_dash(beside):
            return [Splice(beside.entry_start, beside.entry_start, f"{lines.lstrip()}\n{lead}")]
        return self.new_line(lines, (start, beside.end), placed)


def _is_plain(value: str, *, in_brackets: bool) -> bool:
    """A single word is always quoted, since it may be a number, a date or "no"."""
    is_special = in_brackets and _NEEDS_QUOTES_IN_BRACKETS.search(value)
    return not (is_special or _NEEDS_QUOTES.search(value))


def _as_key(key: str) -> str:
    return key if key.replace("-", "_").isidentifier() else _double_quoted(key)


def _double_quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _documents_in(text: str) -> list[Node]:
    """They are read as events, so that nothing is constructed and no alias is expanded."""
    roots: list[Node] = []
    parent: Node | None = None
    mappings: set[Node] = set()
    key: tuple[str, int] | None = None
    for event in yaml.parse(text, LOADER):
        if not (event.start_mark and event.end_mark):
            continue
        start = event.start_mark.index
        end = event.end_mark.index
        if parent and isinstance(event, yaml.CollectionEndEvent):
            parent.end = end if parent.style or not parent.children else parent.children[-1].end
            parent = parent.parent
        elif parent in mappings and key is None and isinstance(event, yaml.ScalarEvent):
            key = (event.value, start)
        elif isinstance(event, yaml.NodeEvent):
            name, entry_start = key or (None, start)
            key = None
            node = _node(event, text, Node(start, end, entry_start, name, parent))
            (parent.children if parent else roots).append(node)
            if isinstance(event, yaml.MappingStartEvent):
                mappings.add(node)
            if isinstance(event, yaml.CollectionStartEvent):
                parent = node
    return roots


def _node(event: yaml.NodeEvent, text: str, node: Node) -> Node:
    """The node with its style, and without an anchor before it or blank lines after it."""
    if isinstance(event, yaml.CollectionStartEvent):
        node.style = "[" if event.flow_style else ""
    elif isinstance(event, yaml.ScalarEvent):
        node.style = event.style or ""
        node.end = node.start + len(text[node.start : node.end].rstrip())
        properties = _ANCHOR_OR_TAG.match(text, node.start, node.end)
        node.start = properties.end() if properties else node.start
    return node
