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
    is_message: bool = False
    """It is a notice, and so may name a file or a flag."""
    inside: Sequence["Line"] = ()
    """What it opens to."""
    preview: Sequence["Line"] = ()
    """Those of them that a format shows if it cannot open."""

    @property
    def lead(self) -> str:
        """The text, as it stands before its tally."""
        if self.text.endswith(("?", "!", ":")):
            return self.text
        return f"{self.text.removesuffix('.')}:"


@attrs.frozen
class Section:
    title: str
    lines: Sequence[Line]
    tally: str = attrs.field(default="", kw_only=True)
    note: str = attrs.field(default="", kw_only=True)
    shown: int | None = attrs.field(default=None, kw_only=True)
    """How many lines to show before saying how many more there are. None shows them all."""
