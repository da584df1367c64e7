"""HTML, and pieces of it inside other formats."""

import re
from collections.abc import Iterator

from mom_core._base.files import decode
from mom_core._model.blocks import FORM_CHOICE, Block, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import ON_A_LINE, WHITE_SPACE, block_of, without_entities
from mom_core._readers.markup.html_charset import declared_encoding
from mom_core._readers.markup.html_elements import BLOCKS, OpenElements
from mom_core._readers.markup.html_forms import Choices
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
_ENDS_PARAGRAPH = BLOCKS | {"label", "select"}
"""Each label of a form is a question of its own, even if no block stands between them."""
_PLACEHOLDER = re.compile(
    r"""\s placeholder \s*=\s* (?P<quote>["']) (?P<text>.*?) (?P=quote)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_COMMENT_MARKS = re.compile(r"\A<!-*|-*!?>\Z")


def read(source: Source) -> list[Block]:
    text, notice, _ = decode(source.data, declared_encoding(source.data))
    if notice:
        source.notices.append(notice)
    html = MappedText.source(text)
    blocks = list(blocks_in(html, source.unread))
    if not any(map(is_shown, blocks)) and "<script" in html.lower():
        source.unread.append(
            "the page has scripts and no text; if they write it, print it to PDF from a browser"
        )
    return blocks


def is_shown(block: Block) -> bool:
    return not block.skip and block.role != "comment"


def blocks_in(html: MappedText, unread: list[str]) -> Iterator[Block]:
    pieces = list(tokens(html))
    page = _Page(unread, Choices(token for token, _ in pieces))
    for token, written in pieces:
        if token.tag in _ENDS_PARAGRAPH:
            yield from page.end_paragraph()
        match token.kind:
            case "start":
                page.open(token, written)
                yield from page.question_in_field(token, written)
            case "end":
                page.close(token)
            case "text":
                page.add_text(without_entities(written))
            case "cdata":
                page.add_text(written)
            case "comment":
                page.add_comment(written)
    yield from page.end_paragraph()


class _Page:
    """Gathers the text and the comments of one paragraph at a time."""

    def __init__(self, unread: list[str], choices: Choices) -> None:
        self._unread = unread
        self._choices = choices
        self._elements = OpenElements()
        self._stretches: list[Stretch] = []
        self._is_after_space: dict[str | None, bool] = {}
        """By the reason for skipping, since shown and hidden text go into separate blocks."""
        self._comments: list[Block] = []

    def end_paragraph(self) -> list[Block]:
        blocks: list[Block] = []
        if self._stretches:
            self._set_aside_choice()
            element = self._elements.innermost
            address = self._elements.tables.address
            blocks += paragraph_blocks(
                self._stretches, ON_A_LINE, element.role, element.level, address
            )
        blocks += self._comments
        self._stretches = []
        self._is_after_space = {}
        self._comments = []
        return blocks

    def _set_aside_choice(self) -> None:
        if self._choices.is_open and not any("?" in stretch.text for stretch in self._stretches):
            self._stretches = [
                stretch._replace(skip=stretch.skip or FORM_CHOICE) for stretch in self._stretches
            ]

    def question_in_field(self, token: Token, written: MappedText) -> list[Block]:
        """An empty field shows its placeholder, which some forms use in place of a label."""
        if "?" not in token.attributes.get("placeholder", ""):
            return []
        placeholder = _PLACEHOLDER.search(written)
        if not placeholder:
            return []
        blocks = self.end_paragraph()
        self.add_text(without_entities(written.slice(*placeholder.span("text"))))
        return blocks + self.end_paragraph()

    def open(self, token: Token, written: MappedText) -> None:
        if token.tag == "br":
            if not self._elements.innermost.skip:
                self._add(Stretch("\n"))
            return
        self._elements.open(token.tag, token.attributes)
        self._choices.open(token)
        element = self._elements.innermost
        if token.tag in _EMBEDDED and not element.skip and not element.is_unseen:
            line = place_of(written, ON_A_LINE).label
            self._unread.append(f"the {_EMBEDDED[token.tag]} on line {line} was not read")

    def close(self, token: Token) -> None:
        if token.tag != "br":
            self._elements.close(token.tag)
            self._choices.close(token)

    def add_comment(self, written: MappedText) -> None:
        is_condition = written.startswith("<!--[")  # Word writes these: `<!--[if gte mso 9]>`.
        if not is_condition:
            text = written.substitute(_COMMENT_MARKS, "")
            self._comments.append(block_of(single_spaced(text), "comment"))

    def add_text(self, text: MappedText) -> None:
        element = self._elements.innermost
        if element.tag == "style":
            self._elements.styles.add_sheet(text)
        if element.is_unseen:
            return
        if not element.keeps_lines:
            # A browser shows a run of white space as one space, even across tags.
            text = text.substitute(WHITE_SPACE, " ")
            if text.startswith(" ") and self._is_after_space.get(element.skip, True):
                text = text.slice(1)
        if text:
            self._add(Stretch(text, element.is_bold, element.skip, element.is_italic))

    def _add(self, stretch: Stretch) -> None:
        self._stretches.append(stretch)
        self._is_after_space[stretch.skip] = stretch.text.endswith((" ", "\n"))
