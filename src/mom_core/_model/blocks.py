"""What a reader makes of a file: lines of text without markup, each in its place."""

from typing import TYPE_CHECKING, Literal

import attrs

from mom_core._model.text import MappedText, Range, Span, mapped

Role = Literal[
    "heading", "item", "paragraph", "cell", "value", "field", "quote", "code", "comment", "speech"
]
"""What a block is in its file. A `value` is a string in data, and a `field` a survey's question."""

Address = tuple[str | int, ...]

# These are reasons why a reader skips text.
CONTENTS = "a line of the contents"
FRONT_MATTER = "front matter"
FOOTNOTE = "a footnote"
PAGE_MARGIN = "a page header or footer"
STAMP = "a stamp on a scanned page"
MAY_BE_SHOWN = "hidden, but may be shown"
FORM_CHOICE = "an answer to choose in a form"

MAY_BE_MEANT = (FRONT_MATTER, FOOTNOTE, PAGE_MARGIN, STAMP, MAY_BE_SHOWN, FORM_CHOICE)
"""Text that is skipped for one of these reasons may still be meant as a question."""


def clock(seconds: float) -> str:
    """A time as minutes and seconds, such as "75:04"."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


@attrs.frozen
class Location:
    """A place that a person can find again."""

    label: str
    """What follows the path in a report: `14`, `¶14`, `p2` or `Guide!C4`."""
    line: int | None = None
    column: int | None = None
    time: str | None = None
    heading: str | None = None


def at_line(line: int, column: int = 1) -> Location:
    return Location(str(line), line, column)


def place_of(text: MappedText, rough: Location) -> Location:
    """The rough place, moved to where the text starts if the text knows that."""
    start = text.origin.start()
    if start is None:
        return rough
    if start.line == rough.line and start.column == rough.column:
        return rough
    is_labelled_by_line = rough.label == str(rough.line)
    label = str(start.line) if is_labelled_by_line else rough.label
    return Location(label, start.line, start.column, rough.time, rough.heading)


def _as_mapped_text(value: str) -> MappedText:
    # A plugin's reader may pass anything, whatever the annotation says.
    if not TYPE_CHECKING and not isinstance(value, str):
        raise TypeError(f"a Block's text must be a str, not {type(value).__name__}")
    return mapped(value)


@attrs.frozen
class Block:
    """One line of a file's text, without its markup."""

    text: MappedText = attrs.field(converter=_as_mapped_text)
    location: Location
    role: Role = "paragraph"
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
    italic: bool = attrs.field(default=False, kw_only=True)
    """All of it is italic, but for punctuation."""

    def range(self, span: Span) -> Range | None:
        """Where a span of the text is in the file, or None in a format without lines."""
        return self.text.origin.range(span)
