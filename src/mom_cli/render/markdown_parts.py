"""Markdown in which a user's text stays text."""

import re
from collections.abc import Iterable, Sequence

from mom_cli.console.terminal import plain
from mom_cli.render import marking
from mom_core import LintResult, Message

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_BACKSLASHED = {character: "\\" + character for character in "#\\`*_[]|~$"}
_ESCAPES = str.maketrans(_ENTITIES | _BACKSLASHED)

_ZERO_WIDTH_SPACE = "&#8203;"
_BECOMES_A_LINK = re.compile(
    r"""
      @           # A mention, or an email address.
    | \#          # A link to an issue.
    | :(?=//)     # A web address with a scheme.
    | www(?=\.)   # A web address without one.
    """,
    re.VERBOSE,
)


def literal(text: str) -> str:
    """Text for a Markdown file, from which it must read back exactly as it was."""
    return plain(text).translate(_ESCAPES)


def escape(text: str) -> str:
    """Text for a comment on GitHub, with a zero-width space in whatever would become a link."""
    return _BECOMES_A_LINK.sub(r"\g<0>" + _ZERO_WIDTH_SPACE, literal(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    divider = ["---"] * len(header)
    lines = [f"| {' | '.join(cells)} |" for cells in [header, divider, *rows]]
    return "\n".join(lines)


def emphasised(result: LintResult) -> str:
    """The question, with its matched words in bold."""
    spans = [violation.span for violation in result.violations]
    parts = []
    for piece in marking.pieces(result.question, spans):
        text = escape(piece.text)
        parts.append(f"**{text}**" if piece.is_matched else text)
    return "".join(parts)


def messages(title: str, items: Sequence[Message]) -> list[str]:
    """A title and a list, as two paragraphs. With no items there are none."""
    if not items:
        return []
    bullets = [f"- {escape(str(message))}" for message in items]
    return [f"**{title}**", "\n".join(bullets)]
