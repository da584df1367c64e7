"""What the readers share: a source as mapped text, and text as blocks."""

import html
import re
from collections.abc import Iterator

from mom_core._model.blocks import Address, Block, Location, Role, place_of
from mom_core._model.text import MappedText, mapped
from mom_core._readers.model import Source

ON_A_LINE = Location("None")
"""The rough place to give `place_of` for text that knows its own line.

`place_of` renumbers a label that is the same as the line, and here the line is None.
"""

INDENT = 4
"""How much a tab, or one level of a list, adds to a block's `level`."""

LINE_END = re.compile("\n")
WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")
"""What HTML and XML show as one space."""

_ENTITY = re.compile(r"&#?\w{1,32};?")


def mapped_text(source: Source) -> MappedText:
    return MappedText.source(source.text())


def block_of(
    text: MappedText, role: Role = "paragraph", *, skip: str | None = None, follows: bool = False
) -> Block:
    """One block, placed where its text starts."""
    return Block(text, place_of(text, ON_A_LINE), role, follows=follows, skip=skip)


def filled_lines(text: str) -> Iterator[tuple[int, int, int, bool]]:
    """`(start, end, indent, follows)` for each line that is not blank.

    The span leaves out the white space at both ends. `follows` is whether the line above is filled
    too. This runs for every line of every file, and a plain tuple is the quickest thing to make.
    """
    line_start = 0
    follows = False
    for line in text.split("\n"):
        content = line.strip()
        if content:
            margin = len(line) - len(line.lstrip())
            indent = len(line[:margin].expandtabs(INDENT)) if margin else 0
            start = line_start + margin
            yield start, start + len(content), indent, follows
        follows = bool(content)
        line_start += len(line) + 1


def lines_of(
    text: str, place: Location = ON_A_LINE, role: Role = "paragraph", address: Address = ()
) -> Iterator[Block]:
    """A block for each line that is not blank."""
    whole = mapped(text)
    for start, end, indent, follows in filled_lines(whole):
        line = whole.slice(start, end)
        location = place_of(line, place)
        yield Block(line, location, role, level=indent, follows=follows, address=address)


def line_number(block: Block) -> int:
    """The key that sorts blocks into the order of the file."""
    return block.location.line or 0


def without_entities(text: MappedText) -> MappedText:
    """The text with `&amp;` and its like turned into the characters that they stand for."""
    if "&" not in text:
        return text
    return text.substitute(_ENTITY, lambda entity: html.unescape(entity[0]))


def paired(text: str) -> str:
    """Joins the two halves of an emoji, which come apart in formats that escape UTF-16 units."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
