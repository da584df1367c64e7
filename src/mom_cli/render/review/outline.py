"""A review as titled lists, which the terminal, Markdown, HTML and the page each lay out."""

from collections.abc import Sequence

import attrs

from mom_core import Quote


@attrs.frozen(kw_only=True)
class Line:
    text: str = ""
    tally: str = ""
    """It follows the text, and stands out."""
    quote: Quote | None = None
    source: str = ""
    """Who said the quote, and where."""
    aside: str = ""
    tone: str = ""
    """The kind whose colour it has."""
    inside: Sequence["Line"] = ()
    """What it opens to."""
    shown: int = 0
    """How many of those a format that cannot open shows."""

    @property
    def lead(self) -> str:
        """The text, as it stands before its tally."""
        return self.text if self.text.endswith((".", "?", "!", ":")) else f"{self.text}:"


@attrs.frozen
class Section:
    title: str
    lines: Sequence[Line]
    tally: str = attrs.field(default="", kw_only=True)
    note: str = attrs.field(default="", kw_only=True)
    shown: int | None = attrs.field(default=None, kw_only=True)
    """How many lines to show before saying how many more there are. None shows them all."""
