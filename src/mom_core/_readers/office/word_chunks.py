"""A chunk is a file that a program has put into a Word file, for Word to convert on opening it."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.blocks import Block
from mom_core._readers import builtin, choice
from mom_core._readers.model import Source

_WEB_ARCHIVE = re.compile(
    rb"""
    (?: [\w-]+ : .* \n      # a header, as in an email
        (?:[ \t] .* \n)*+   # the indented lines that continue it
    ){0,9}?
    MIME-Version:
    """,
    re.IGNORECASE | re.VERBOSE,
)
_READABLE_FORMATS = ("html", "rtf", "text")


def chunk_blocks(chunk: Source) -> list[Block] | None:
    """None for a format that is not read here."""
    if _WEB_ARCHIVE.match(chunk.data):
        return _web_archive_blocks(chunk) or None
    reader = choice.for_source(chunk, builtin.READERS, None)
    if reader.name not in _READABLE_FORMATS:
        return None
    return list(reader.read(chunk))


def _web_archive_blocks(archive: Source) -> list[Block]:
    html_reader = choice.named("html", builtin.READERS)
    blocks: list[Block] = []
    for page in _web_pages(archive):
        blocks.extend(html_reader.read(page))
    return blocks


def _web_pages(archive: Source) -> Iterator[Source]:
    """A web archive holds its pages in the way that an email holds attachments."""
    import email

    for part in email.message_from_bytes(archive.data).walk():
        if part.get_content_type() != "text/html":
            continue
        page = part.get_payload(decode=True)
        if isinstance(page, bytes):
            yield attrs.evolve(archive, data=page)
