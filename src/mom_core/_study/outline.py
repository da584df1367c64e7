"""A guide as titles, items, prose and cells, whether its file marks them up or only types them."""

import re
from typing import Literal

import attrs

from mom_core._model.blocks import Block
from mom_core._model.document import Document
from mom_core._model.language import english

Shape = Literal["heading", "item", "prose", "cell"]

_TYPED_HEADING = re.compile(r"(#{1,6}) +")
_TYPED_MARKER = re.compile(
    r"(?:[-*+•◦▪–] +|\(?(?:\d{1,2}(?:\.\d+)*|[a-z]|[ivx]+)[.)] +|\[[ x]\] +)+", re.IGNORECASE
)
_LONGEST_PLAIN_TITLE = 3


@attrs.frozen
class Entry:
    """A block without its marker, joined to the lines that it wraps onto."""

    text: str
    shape: Shape
    depth: int
    """A heading's rank, or else how far it is indented."""
    block: Block
    """The block that it starts with."""
    label: str | None = None
    """What called it a hypothesis, such as "H1". It is not a part of the text."""

    @property
    def is_title(self) -> bool:
        """Whether it looks like a name for what follows, and not like a statement."""
        if self.label or self.shape == "cell":
            return False
        if self.shape == "heading" or self.text.endswith(":"):
            return True
        if self.shape == "item" or english().is_finished(self.text):
            return False
        is_short = len(self.text.split()) <= _LONGEST_PLAIN_TITLE
        return is_short or self.block.bold or self.text.isupper()


def outline_of(guide: Document) -> list[Entry]:
    entries: list[Entry] = []
    for block in guide.blocks:
        if block.skip or block.role in ("code", "comment"):
            continue
        # A line with no letter only rules off, or underlines a title.
        if not any(character.isalpha() for character in block.text):
            continue
        entry = _entry(block)
        if entries and _continues(entries[-1], entry):
            joined = f"{entries[-1].text} {entry.text}".strip()
            entries[-1] = attrs.evolve(entries[-1], text=joined)
        else:
            entries.append(entry)
    return entries


def _entry(block: Block) -> Entry:
    text = " ".join(block.text.replace("**", "").split())
    shape: Shape = "prose"
    depth = block.level
    if block.role in ("heading", "item", "cell"):
        shape = block.role

    hashes = _TYPED_HEADING.match(text)
    if hashes and shape == "prose":
        text = text[hashes.end() :]
        shape = "heading"
        depth = len(hashes[1])

    marker = _TYPED_MARKER.match(text)
    if marker:
        text = text[marker.end() :]
        shape = "item" if shape == "prose" else shape

    label = english().hypothesis_label.match(text)
    if label:
        return Entry(text[label.end() :], shape, depth, block, label["label"].lower())
    return Entry(text, shape, depth, block)


def _continues(above: Entry, entry: Entry) -> bool:
    if entry.shape != "prose" or entry.label or above.shape == "cell":
        return False
    # A label on a line of its own belongs to the words under it.
    if above.label and not above.text:
        return True
    if not entry.block.follows or above.shape == "heading" or english().is_finished(above.text):
        return False
    is_indented = entry.depth > above.depth and not above.is_title
    return entry.text[:1].islower() or is_indented
