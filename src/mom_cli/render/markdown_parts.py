"""Markdown in which a user's text stays text."""

import re
from collections.abc import Iterable, Sequence

from mom_cli.console.terminal import plain
from mom_cli.render import marking
from mom_core import LintResult, Message

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_SPECIAL = re.compile(r"[&<>#\\`*_\[\]|~$]")
_BECOMES_A_LINK = re.compile(r"@|#|:(?=//)|www(?=\.)")


def literal(text: str) -> str:
    """For a file, which must read back as it was."""
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), plain(text))


def escape(text: str) -> str:
    """For a comment. A zero-width space stops GitHub from making a mention, a link to an issue, or a web link."""
    return _BECOMES_A_LINK.sub(r"\g<0>&#8203;", literal(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def emphasised(result: LintResult) -> str:
    pieces = marking.pieces(result.question, (each.span for each in result.violations))
    return "".join(
        f"**{escape(piece)}**" if matched else escape(piece) for piece, matched in pieces
    )


def messages(title: str, items: Sequence[Message]) -> list[str]:
    return [f"**{title}**", "\n".join(f"- {escape(str(each))}" for each in items)] if items else []
