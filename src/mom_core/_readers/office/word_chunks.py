"""A file that a program has put into a Word file as it is, for Word to convert when it is next opened."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.blocks import Block
from mom_core._readers import builtin, choice
from mom_core._readers.model import Source

_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+){0,9}?MIME-Version:", re.IGNORECASE)
_FORMATS = ("html", "rtf", "text")


def chunk_blocks(chunk: Source) -> list[Block] | None:
    """None for a format that is not read here."""
    if _WEB_ARCHIVE.match(chunk.data):
        pages = list(_pages(chunk))
        return [
            block for page in pages for block in choice.named("html", builtin.READERS).read(page)
        ] or None
    reader = choice.for_source(chunk, builtin.READERS, None)
    return list(reader.read(chunk)) if reader.name in _FORMATS else None


def _pages(archive: Source) -> Iterator[Source]:
    import email

    for part in email.message_from_bytes(archive.data).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            yield attrs.evolve(archive, data=page)
