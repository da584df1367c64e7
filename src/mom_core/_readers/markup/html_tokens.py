"""HTML cut into tags, text and comments, each with its place in the file."""

from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.text import MappedText

Kind = Literal["start", "end", "text", "cdata", "comment", "declaration"]

_CDATA_START = "<![CDATA["
_CDATA_END = "]]>"


class Token(NamedTuple):
    kind: Kind
    offset: int
    tag: str
    attributes: dict[str, str]


def tokens(html: MappedText) -> Iterator[tuple[Token, MappedText]]:
    """Each token, with what is written from its start to the start of the next."""
    parser = _Parser(html)
    try:
        # No tag can end after the last ">", and the parser would try again at every "<" there.
        end = html.rfind(">") + 1
        parser.feed(html[:end] + html[end:].replace("<", " "))
        parser.close()
    except (AssertionError, ValueError):
        # These are how it refuses a stray `<![`, and an entity whose number is too long.
        line, _ = parser.getpos()
        raise MomError(f"not valid HTML at line {line}; --as text reads it as it is") from None
    offsets = [token.offset for token in parser.tokens]
    offsets.append(len(html))
    for token, end in zip(parser.tokens, offsets[1:], strict=True):
        written = html.slice(token.offset, end)
        # Some versions of Python take such a section for a comment, and others for a declaration.
        if token.kind != "text" and written.startswith(_CDATA_START):
            content = written.slice(len(_CDATA_START), len(written.removesuffix(_CDATA_END)))
            yield token._replace(kind="cdata"), content
        else:
            yield token, written


class _Parser(HTMLParser):
    """Notes where each token starts.

    The text that `HTMLParser` gives is not used. Its entities are already replaced, so it no longer
    lines up with the file.
    """

    def __init__(self, html: str) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self._line_starts = MappedText.source(html).origin.line_starts

    def _add(self, kind: Kind, tag: str = "", attributes: dict[str, str] | None = None) -> None:
        line, column = self.getpos()
        offset = self._line_starts[line - 1] + column
        self.tokens.append(Token(kind, offset, tag, attributes or {}))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("start", tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("comment")

    def handle_decl(self, decl: str) -> None:
        self._add("declaration")

    def handle_pi(self, data: str) -> None:
        self._add("declaration")

    def unknown_decl(self, data: str) -> None:
        self._add("declaration")
