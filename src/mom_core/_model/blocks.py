"""What a reader makes of a file: lines of text without markup, each in its place."""

from typing import TYPE_CHECKING

import attrs

from mom_core._model.text import MappedText, Range, Span, mapped

Address = tuple[str | int, ...]
CONTENTS = "a line of the contents"
FRONT_MATTER, FOOTNOTE, PAGE_MARGIN = MAY_BE_MEANT = (
    "front matter",
    "a footnote",
    "a page header or footer",
)
"""Why a reader skips text that may all the same be asked. Its other reasons are beyond doubt."""


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


@attrs.frozen
class Location:
    """A place that a person can find again. `label` is what follows the path: `14`, `¶14`, `p2` or `Guide!C4`."""

    label: str
    line: int | None = None
    column: int | None = None
    time: str | None = None
    heading: str | None = None


def at_line(line: int, column: int = 1) -> Location:
    return Location(str(line), line, column)


def place_of(text: MappedText, rough: Location) -> Location:
    """Where the text starts, if it knows. The time and the heading are those of the rough place."""
    if not text.origin.runs:
        return rough
    start = text.origin.position(text.origin.runs[0][2])
    if start.line == rough.line and start.column == rough.column:
        return rough
    label = str(start.line) if rough.label == str(rough.line) else rough.label
    return Location(label, start.line, start.column, rough.time, rough.heading)


def _text(value: str) -> MappedText:
    if not TYPE_CHECKING and not isinstance(value, str):
        raise TypeError(f"a Block's text must be a str, not {type(value).__name__}")
    return mapped(value)


@attrs.frozen
class Block:
    """One line of a file's text, without its markup."""

    text: MappedText = attrs.field(converter=_text)
    location: Location
    role: str = "paragraph"
    """heading, item, paragraph, cell, value, field (a survey's question), quote, code, comment or speech."""
    speaker: str | None = None
    level: int = 0
    """A heading's rank, or how far an item is nested or indented."""
    follows: bool = False
    """It is the line directly under the block before, so it may be the rest of that block."""
    address: tuple[str | int, ...] = ()
    """(table, row, column) for a cell, and the keys and indexes that lead to a value."""
    skip: str | None = None
    """Why this is no part of the document: struck out, deleted, a page footer."""
    bold: bool = attrs.field(default=False, kw_only=True)
    """All of it is bold, but for punctuation."""

    def range(self, span: Span) -> Range | None:
        """Where a span of the text is in the file, or None in a format without lines."""
        return self.text.origin.range(span)
