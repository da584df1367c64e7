"""What MDX adds to Markdown: comments, imports and exports, and components."""

import re

from mom_core._model.blocks import Block
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import block_of

_CODE_FENCE = r"""
    ^[ \t]*+ (?P<fence> `{3,}+ | ~{3,}+ )
    (?s: .*? )
    (?: ^[ \t]*+ (?P=fence) | \Z )
"""
_CODE_SPAN = r"`[^`\n]++`"
_COMMENT = r"""
    \{ [ \t]*+ /\*
    (?P<comment> (?s: (?! \*/ | \{/\* ) . )*+ )
    \*/ \s*+ \}
"""
# These two are strict, so that a sentence about import duties is not taken for code.
_IMPORT = r"""
    import \s+
    (?: [\w$*,\s]{0,99}? (?: \{ [^{}]*+ \} \s* )? from \s* )?   # the names
    ['"] [^'"\s]+ ['"] ;? [ \t]* $                              # the module
"""
_EXPORT = r"""
    export \s+
    (?: (?: const | let | var ) \s+ [\w$]+ \s* =
      | (?: default\s+ | async\s+ )* function\b [\w$ ]* \(
      | default \s+ (?: [({] | \w+;?$ )
      | [{*]
    )
    .*
    (?: \n [ \t)\]}] .*         # a line that is indented, or closes a bracket
      | \n (?= \n[ \t] )        # a blank line before an indented one
    )*+
"""
# Markdown's code is matched too, so that an example of MDX inside it is left alone.
_SYNTAX = rf"{_CODE_FENCE} | {_CODE_SPAN} | {_COMMENT} | ^(?P<statement> {_IMPORT} | {_EXPORT} )"
_SIGN_OF_SYNTAX = re.compile(r"\{[ \t]*/\*|^(?:import|export)\s", re.MULTILINE)
# A tag with a question in one of its attributes is not matched, so that the question is seen.
_COMPONENT_TAG = re.compile(r"^[ \t]*</?[A-Z][\w.]*+[^<>?\n]*+>|</[A-Z][\w.]*>", re.MULTILINE)


def separated(text: MappedText, *, has_components: bool) -> tuple[MappedText, list[Block]]:
    """The Markdown, with every line where it was, and the comments and code taken out of it."""
    taken_out: list[Block] = []

    def take_out(match: re.Match[str]) -> str:
        if match["statement"]:
            code = text.slice(*match.span("statement"))
            taken_out.append(block_of(single_spaced(code), "code"))
        elif match["comment"] is not None:
            comment = text.slice(*match.span("comment"))
            taken_out.append(block_of(single_spaced(comment), "comment"))
        else:
            return match[0]
        return "\n" * match[0].count("\n")

    markdown = text
    if _SIGN_OF_SYNTAX.search(text):
        # Most Markdown has no MDX in it, so the long pattern is compiled only here.
        markdown = text.substitute(re.compile(_SYNTAX, re.MULTILINE | re.VERBOSE), take_out)
    if has_components:
        markdown = markdown.substitute(_COMPONENT_TAG, "")
    return markdown, taken_out
