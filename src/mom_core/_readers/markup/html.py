"""HTML, and pieces of it inside other formats."""

import re
from collections.abc import Iterator

from mom_core._model.blocks import Block, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import ON_A_LINE, WHITE_SPACE, block_of, mapped_text, without_entities
from mom_core._readers.markup.html_elements import BLOCKS, OpenElements
from mom_core._readers.markup.html_tokens import Token, tokens
from mom_core._readers.model import Source
from mom_core._readers.stretches import Stretch, paragraph_blocks

# The tags that show another file, and what a message calls each.
_EMBEDDED = {
    "iframe": "frame",
    "frame": "frame",
    "object": "embedded object",
    "embed": "embedded object",
}
_COMMENT_MARKS = re.compile(r"\A<!-*|-*!?>\Z")


def read(source: Source) -> list[Block]:
    html = mapped_text(source)
    blocks = list(blocks_in(html, source.unread))
    if not any(map(is_shown, blocks)) and "<script" in html.lower():
        source.unread.append(
            "the page has scripts and no text; if they write it, print it to PDF from a browser"
        )
    return blocks


def is_shown(block: Block) -> bool:
    return not block.skip and block.role != "comment"


def blocks_in(html: MappedText, unread: list[str]) -> Iterator[Block]:
    page = _Page(unread)
    for token, written in tokens(html):
        if token.tag in BLOCKS:
            yield from page.end_paragraph()
        match token.kind:
            case "start":
                page.open(token, written)
            case "end":
                page.close(token)
            case "text":
                page.add_text(written)
            case "comment":
                page.add_comment(written)
    yield from page.end_paragraph()


class _Page:
    """Gathers the text and the comments of one paragraph at a time."""

    def __init__(self, unread: list[str]) -> None:
        self._unread = unread
        self._elements = OpenElements()
        self._stretches: list[Stretch] = []
        self._comments: list[Block] = []

    def end_paragraph(self) -> list[Block]:
        blocks: list[Block] = []
        if self._stretches:
            element = self._elements.innermost
            address = self._elements.tables.address
            blocks += paragraph_blocks(
                self._stretches, ON_A_LINE, element.role, element.level, address
            )
        blocks += self._comments
        self._stretches = []
        self._comments = []
        return blocks

    def open(self, token: Token, written: MappedText) -> None:
        if token.tag == "br":
            if not self._elements.innermost.skip:
                self._stretches.append(Stretch("\n"))
            return
        self._elements.open(token.tag, token.attributes)
        element = self._elements.innermost
        if token.tag in _EMBEDDED and not element.skip and not element.is_unseen:
            line = place_of(written, ON_A_LINE).label
            self._unread.append(f"the {_EMBEDDED[token.tag]} on line {line} was not read")

    def close(self, token: Token) -> None:
        if token.tag != "br":
            self._elements.close(token.tag)

    def add_comment(self, written: MappedText) -> None:
        is_condition = written.startswith("<!--[")  # Word writes these: `<!--[if gte mso 9]>`.
        if not is_condition:
            text = written.substitute(_COMMENT_MARKS, "")
            self._comments.append(block_of(single_spaced(text), "comment"))

    def add_text(self, written: MappedText) -> None:
        element = self._elements.innermost
        if element.tag == "style":
            self._elements.styles.add_sheet(written)
        if element.is_unseen:
            return
        text = without_entities(written)
        if not element.keeps_lines:
            # A browser shows a run of white space as one space, even across tags.
            text = text.substitute(WHITE_SPACE, " ")
            if text.startswith(" ") and self._is_after_space(element.skip):
                text = text.slice(1)
        if text:
            self._stretches.append(Stretch(text, element.is_bold, element.skip, element.is_italic))

    def _is_after_space(self, skip: str | None) -> bool:
        """Shown and hidden text go into separate blocks, so only text of the same sort counts."""
        for stretch in reversed(self._stretches):
            if stretch.skip == skip:
                return stretch.text.endswith((" ", "\n"))
        return True
