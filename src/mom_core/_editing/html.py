"""Edits HTML, in which a question is in an element such as an item, a paragraph or a row."""

import html
import re
from collections.abc import Sequence

import attrs

from mom_core._editing.edit import Placed, UnplacedError
from mom_core._editing.markers import is_only_a_marker
from mom_core._editing.markup import HTML_MARKS, in_place_of
from mom_core._editing.syntax import Syntax, span_of
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import MappedText, Span
from mom_core._readers.markup.html_elements import BLOCKS
from mom_core._readers.markup.html_tokens import tokens

_CELLS = ("td", "th")
_DEFINITIONS = ("dt", "dd")
_HOLDERS = BLOCKS - {"hr"} | {"label"}
_PARAGRAPH = ("p",)
_ENDED_BY: dict[str, list[tuple[str, ...]]] = {
    "label": [],
    "li": [_PARAGRAPH, ("li",)],
    "tr": [_PARAGRAPH, _CELLS, ("tr",)],
    "td": [_PARAGRAPH, _CELLS],
    "th": [_PARAGRAPH, _CELLS],
    "dt": [_PARAGRAPH, _DEFINITIONS],
    "dd": [_PARAGRAPH, _DEFINITIONS],
}
"""Some end tags are optional. These are the open elements that a start tag ends, innermost first.

Any other start tag ends only a paragraph.
"""
_UNIQUE_ATTRIBUTE = re.compile(r"""\s(?:id|for|value)=(?:"[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)
_MORE_THAN_TEXT = re.compile(r"(?i)<(?:img|svg|input|select|textarea|button|iframe|video|audio)\b")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@attrs.define(eq=False)
class _Element:
    tag: str
    start: int
    start_tag: str
    parent: "_Element | None"
    end: int = 0


class Html(Syntax):
    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        super().__init__(text, staying)
        self._elements = _elements_in(text)

    def replacement(self, pieces: Sequence[Span], new: str) -> list[Splice]:
        start, end = span_of(pieces)
        return [
            Splice(start, end, in_place_of(pieces, self.spelled(new, 0), self.text, HTML_MARKS))
        ]

    def spelled(self, words: str, at: int) -> str:
        """Entities mean the same in every encoding, and in an attribute too."""
        escaped = html.escape(words, quote=False).replace('"', "&quot;")
        return escaped.encode("ascii", "xmlcharrefreplace").decode()

    def removal(self, question: Span) -> list[Splice] | None:
        element = self._unit_of(question)
        if not element or self.questions_in(element.start, element.end):
            return None
        rest = self.text[element.start : question[0]] + self.text[question[1] : element.end]
        if _MORE_THAN_TEXT.search(rest):
            return None
        rest = html.unescape(HTML_MARKS.sub("", _COMMENT.sub("", rest))).strip()
        if element.tag != "tr" and not is_only_a_marker(f"{rest} "):
            return None
        return [self.with_its_lines(element.start, element.end)]

    def insertion(self, neighbour: Span, placed: Placed) -> list[Splice]:
        unit = self._unit_of(neighbour)
        if not unit or unit.tag in ("body", "html"):
            raise UnplacedError("its neighbour is in no paragraph, item or row of its own")
        words = self.spelled(placed.edit.new, 0)
        indent = self.text[self.line_start(unit.start) : unit.start]
        is_on_own_line = not indent.strip()
        if placed.directive:
            words += self._keep_text(placed.directive, is_alone=is_on_own_line)
        if unit.tag == "tr":
            cells = [element for element in self._elements if element.parent is unit]
            words = "".join(_like(cell, words if _holds(cell, neighbour) else "") for cell in cells)
        gap = f"\n{indent}" if is_on_own_line else ""
        if placed.edit.insert == "after":
            return [Splice(unit.end, unit.end, gap + _like(unit, words))]
        return [Splice(unit.start, unit.start, _like(unit, words) + gap)]

    def keep(self, question: Span, directive: str) -> list[Splice]:
        start, end = question
        is_alone = self.questions_in(self.line_start(start), self.line_end(end)) == 1
        return [Splice(end, end, self._keep_text(directive, is_alone=is_alone))]

    def _keep_text(self, directive: str, *, is_alone: bool) -> str:
        """A comment is out of sight, but it would keep every question on its line."""
        if is_alone and directive.isascii() and "--" not in directive:
            return f" <!-- mom: {directive} -->"
        return self.spelled(f" [mom: {directive}]", 0)

    def _unit_of(self, question: Span) -> _Element | None:
        """The innermost element around it, or the item or the row that it stands for."""
        around = [element for element in self._elements if _holds(element, question)]
        if not around:
            return None
        unit = around[-1]
        parent = unit.parent
        is_wrapped = parent and parent.tag in ("li", *_CELLS) and unit.tag == "p"
        if parent and is_wrapped and self.questions_in(parent.start, parent.end) <= 1:
            unit = parent
        return unit.parent if unit.tag in _CELLS else unit


def _holds(element: _Element, span: Span) -> bool:
    return element.start <= span[0] and span[1] <= element.end


def _like(element: _Element, content: str) -> str:
    return f"{_UNIQUE_ATTRIBUTE.sub('', element.start_tag)}{content}</{element.tag}>"


def _elements_in(text: str) -> list[_Element]:
    """Those that can hold a question, in the order in which they open."""
    elements = []
    stack = _OpenElements(text)
    for token, written in tokens(MappedText.source(text)):
        if token.tag not in _HOLDERS:
            continue
        if token.kind == "start":
            elements.append(stack.open(token.tag, token.offset, written))
        elif token.kind == "end":
            stack.close(token.tag, token.offset, written)
    stack.close_from(0, len(text))
    return elements


class _OpenElements:
    """The elements that have started and not yet ended, outermost first."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._stack: list[_Element] = []

    def open(self, tag: str, at: int, start_tag: str) -> _Element:
        for ended in _ENDED_BY.get(tag, [_PARAGRAPH]):
            if self._stack and self._stack[-1].tag in ended:
                self.close_from(len(self._stack) - 1, at)
        parent = self._stack[-1] if self._stack else None
        element = _Element(tag, at, start_tag, parent)
        self._stack.append(element)
        return element

    def close(self, tag: str, at: int, end_tag: str) -> None:
        """What is still open inside the element ends before its end tag."""
        depths = [depth for depth, element in enumerate(self._stack) if element.tag == tag]
        if depths:
            self.close_from(depths[-1] + 1, at)
            self.close_from(depths[-1], at + len(end_tag))

    def close_from(self, depth: int, at: int) -> None:
        """The white space before `at` is left outside of them."""
        while at and self._text[at - 1].isspace():
            at -= 1
        while len(self._stack) > depth:
            self._stack.pop().end = at
