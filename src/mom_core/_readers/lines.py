"""What the readers share: a source as mapped text, and text as blocks."""

import html
import re
from collections.abc import Iterator

from mom_core._model.blocks import Block, Location, place_of
from mom_core._model.text import MappedText, mapped
from mom_core._readers.model import Source

ON_A_LINE = Location("None")
"""The rough place of mapped text, which works out its own line."""

LINE = re.compile(r"^([^\S\n]*+)(\S(?:.*\S)?)[^\S\n]*", re.MULTILINE)
_ENTITY = re.compile(r"&#?\w{1,32};?")
LINE_END = re.compile("\n")
WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")
"""What HTML and XML show as one space."""


def mapped_text(source: Source) -> MappedText:
    return MappedText.source(source.text())


def block_of(
    text: MappedText, role: str = "paragraph", *, skip: str | None = None, follows: bool = False
) -> Block:
    return Block(text, place_of(text, ON_A_LINE), role, follows=follows, skip=skip)


def lines_of(
    text: str,
    place: Location = ON_A_LINE,
    role: str = "paragraph",
    address: tuple[str | int, ...] = (),
) -> Iterator[Block]:
    """A block for each line that is not blank."""
    text, last_end = mapped(text), -2
    for found in LINE.finditer(text):
        line, indent = text.slice(*found.span(2)), found[1] and len(found[1].expandtabs(4))
        yield Block(
            line,
            place_of(line, place),
            role,
            None,
            indent or 0,
            found.start() == last_end + 1,
            address,
        )
        last_end = found.end()


def without_entities(text: MappedText) -> MappedText:
    return text.substitute(_ENTITY, lambda found: html.unescape(found[0])) if "&" in text else text


def paired(text: str) -> str:
    """Escapes that stand for UTF-16 units give an emoji as two halves."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
