"""What MDX adds to Markdown: comments, imports and exports, and components."""

import re

from mom_core._model.blocks import Block
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import block_of

_FENCE = r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)"
_COMMENT = r"\{[ \t]*+/\*(?P<comment>(?s:(?!\*/|\{/\*).)*+)\*/\s*+\}"
# Strict enough that a sentence about import duties is not taken for one.
_STATEMENT = (
    r"(?:import\s+(?:[\w$*,\s]{0,99}?(?:\{[^{}]*+\}\s*)?from\s*)?['\"][^'\"\s]+['\"];?[ \t]*$"
    r"|export\s+(?:(?:const|let|var)\s+[\w$]+\s*=|(?:default\s+|async\s+)*function\b[\w$ ]*\("
    r"|default\s+(?:[({]|\w+;?$)|[{*])"
    r".*(?:\n[ \t)\]}].*|\n(?=\n[ \t]))*+)"
)
_SYNTAX = re.compile(rf"{_FENCE}|`[^`\n]++`|{_COMMENT}|^(?P<statement>{_STATEMENT})", re.MULTILINE)
_SIGN = re.compile(r"\{[ \t]*/\*|^(?:import|export)\s", re.MULTILINE)
# A tag with a question in one of its attributes stays, so that the question is seen.
_COMPONENT = re.compile(r"^[ \t]*</?[A-Z][\w.]*+[^<>?\n]*+>|</[A-Z][\w.]*>", re.MULTILINE)


def separated(text: MappedText, *, has_components: bool) -> tuple[MappedText, list[Block]]:
    """The Markdown with every line where it was, and the comments and code that were taken out of it."""
    aside: list[Block] = []

    def taken_out(found: re.Match[str]) -> str:
        if found["comment"] is None and not found["statement"]:
            return found[0]
        group, role = ("statement", "code") if found["statement"] else ("comment", "comment")
        aside.append(block_of(single_spaced(text.slice(*found.span(group))), role))
        return "\n" * found[0].count("\n")

    markdown = text.substitute(_SYNTAX, taken_out) if _SIGN.search(text) else text
    return markdown.substitute(_COMPONENT, "") if has_components else markdown, aside
