"""What the readers of Word and OpenDocument files say a paragraph is."""

from typing import Literal, NamedTuple

LIST_INDENT = 4
"""Each level of a list counts as this many spaces, as it would be typed in plain text."""


class ParagraphKind(NamedTuple):
    role: Literal["heading", "item", "paragraph"]
    level: int
    """A heading's rank, or else how far the paragraph is indented."""
