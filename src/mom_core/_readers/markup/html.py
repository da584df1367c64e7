"""HTML, and pieces of it inside other formats."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import pairwise
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import ON_A_LINE, WHITE_SPACE, block_of, mapped_text, without_entities
from mom_core._readers.markup.html_elements import BLOCKS, OpenElements
from mom_core._readers.model import Source
from mom_core._readers.stretches import Stretch, paragraph_blocks

_EMBEDDED = {
    "iframe": "frame",
    "frame": "frame",
    "object": "embedded object",
    "embed": "embedded object",
}
_COMMENT_MARKS = re.compile(r"\A<!-*|-*!?>\Z")
_NEW_LINE = Stretch("\n")


class _Token(NamedTuple):
    start: int
    kind: str
    tag: str = ""
    attributes: dict[str, str] | None = None


def read(source: Source) -> list[Block]:
    text = mapped_text(source)
    blocks = list(blocks_in(text, source.unread))
    if "<script" in text.lower() and all(each.skip or each.role == "comment" for each in blocks):
        source.unread.append(
            "the page has scripts and no text; if they write it, print it to PDF from a browser"
        )
    return blocks


def blocks_in(text: MappedText, unread: list[str]) -> Iterator[Block]:
    elements, stretches, comments = OpenElements(), list[Stretch](), list[Block]()
    for token, following in pairwise(
        [*_Tokens(text).found, _Token(len(text), "end", "html"), _Token(len(text), "")]
    ):
        written = text.slice(token.start, following.start)
        if token.tag in BLOCKS:
            yield from paragraph_blocks(
                stretches, ON_A_LINE, *elements.top.role, elements.tables.address
            )
            yield from comments
            stretches, comments = [], []
        if token.kind == "text":
            stretches += _stretches(written, elements, stretches)
        elif token.kind == "comment" and not written.startswith(
            "<!--["
        ):  # Not one of Word's conditions.
            comments.append(
                block_of(single_spaced(written.substitute(_COMMENT_MARKS, "")), "comment")
            )
        elif token.tag == "br":
            stretches += [] if elements.top.look.skip or token.kind == "end" else [_NEW_LINE]
        elif token.kind == "start":
            elements.open(token.tag, token.attributes or {})
            if token.tag in _EMBEDDED and not (elements.top.look.skip or elements.top.is_unseen):
                unread.append(
                    f"the {_EMBEDDED[token.tag]} on line {place_of(written, ON_A_LINE).label} was not read"
                )
        elif token.kind == "end":
            elements.close(token.tag)


def _stretches(written: MappedText, elements: OpenElements, before: list[Stretch]) -> list[Stretch]:
    top = elements.top
    if top.tag == "style":
        elements.classes.add(written)
    if top.is_unseen:
        return []
    text = without_entities(written)
    if not top.keeps_lines:
        text = text.substitute(WHITE_SPACE, " ")
        last = next((each.text for each in reversed(before) if each.skip == top.look.skip), " ")
        text = text.slice(1) if text.startswith(" ") and last[-1] in " \n" else text
    return [top.look._replace(text=text)] if text else []


class _Tokens(HTMLParser):
    """Only where each token starts, as the parser's own text has lost its entities and so its positions."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.found: list[_Token] = []
        self._line_starts = MappedText.source(text).origin.line_starts
        try:
            self.feed(str(text))
            self.close()
        except (
            AssertionError,
            ValueError,
        ):  # Its ways of refusing a `<![` and a number too long to be a character.
            raise MomError(
                f"not valid HTML at line {self.getpos()[0]}; --as text reads it as it is"
            ) from None

    def _add(self, kind: str, tag: str = "", attributes: dict[str, str] | None = None) -> None:
        line, column = self.getpos()
        self.found.append(_Token(self._line_starts[line - 1] + column, kind, tag, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("start", tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("comment")

    def handle_decl(self, decl: str) -> None:
        self._add("declaration")

    def handle_pi(self, data: str) -> None:
        self._add("declaration")

    def unknown_decl(self, data: str) -> None:
        self._add("declaration")
