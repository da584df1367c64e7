"""The inside of a Markdown paragraph or cell, and HTML in Markdown, without their markup."""

import re
from collections.abc import Iterator

import attrs
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from mom_core._model.blocks import CONTENTS, Block, Role, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import (
    INDENT,
    LINE_END,
    ON_A_LINE,
    block_of,
    lines_of,
    without_entities,
)
from mom_core._readers.stretches import HIDDEN, Stretch, shown_lines

# Only these tags are markup. Any other, such as `<product>`, is a placeholder and stays as text.
_KNOWN_TAG = re.compile(
    r"""
    </?
    (?: a | b | big | blockquote | br | center | code | del | details | div | em | font | h[1-6]
      | hr | i | img | ins | kbd | li | mark | ol | p | pre | s | small | span | strike | strong
      | sub | summary | sup | table | tbody | td | th | thead | tr | u | ul
    ) \b [^<>]* >
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STRIKE_TAG = re.compile(r"</?(?:s|del|strike)>", re.IGNORECASE)
_BOLD_TAG = re.compile(r"</?(?:b|strong)(?:\s[^<>]*)?>", re.IGNORECASE)
_ITALIC_TAG = re.compile(r"</?(?:i|em)(?:\s[^<>]*)?>", re.IGNORECASE)
_UNSEEN_HTML = re.compile(
    r"""
      <!-- (?P<comment> .*? ) (?: --> | \Z )
    | < (?P<tag> script | style | s | del | strike ) \b .*? (?: </(?P=tag)> | \Z )
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
# A link to a heading, with a page number: `[Warm-up 3](#warm-up)`.
_CONTENTS_LINE = re.compile(r"\[[^\]\n]+\s\d+\**\]\(#\S*\)$")
# A link definition that is used as a comment: `[//]: # (a note)`.
_LINK_COMMENT = re.compile(r'\[//\]: # *[("]?(?P<comment>.*?)[)"]?', re.DOTALL)
# The id that some exports put after a heading: `{#warm-up}`.
_ANCHOR = re.compile(r"\{#[^\s{}]+\}$")
_MARKUP_CHARACTER = re.compile(r"[\\`*_~\[<&]")

_LONGEST_OPENING_MARK = 9
"""How far after its token's start some content may begin, as it does after a row of backticks."""


def _note_start(state: StateInline, silent: bool) -> bool:
    """A rule that never matches. It notes where each token begins, which the parser does not."""
    # The description of an image is parsed into a list of its own.
    is_outermost = state.tokens is state.env["tokens"]
    if is_outermost and not silent and not state.pending:
        state.env["starts"][len(state.tokens)] = state.pos
    return False


_PARSER = MarkdownIt("commonmark")
_PARSER.enable("strikethrough")
_PARSER.disable("fragments_join")  # Joining tokens would change the indexes in `starts`.
_PARSER.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
_PARSER.inline.ruler.before("text", "note_start", _note_start)


@attrs.define
class _WrittenLine:
    """What one line shows, and the comments and struck-out text that are set aside from it."""

    shown: list[Stretch] = attrs.field(factory=list)
    aside: list[Block] = attrs.field(factory=list)


@attrs.define
class _Formatting:
    """The formatting that is in force at a point in a paragraph."""

    bold_depth: int = 0
    italic_depth: int = 0
    is_struck: bool = False

    def follow(self, token: Token) -> bool:
        """Takes note of a token that switches formatting on or off, and says if it was one."""
        if token.type in ("s_open", "s_close"):
            self.is_struck = token.nesting > 0
        elif token.type in ("strong_open", "strong_close"):
            self.bold_depth += token.nesting
        elif _is_html(token, _BOLD_TAG):
            self.bold_depth = _depth_after(token, self.bold_depth)
        elif token.type in ("em_open", "em_close"):
            self.italic_depth += token.nesting
        elif _is_html(token, _ITALIC_TAG):
            self.italic_depth = _depth_after(token, self.italic_depth)
        elif _is_html(token, _STRIKE_TAG):
            self.is_struck = not token.content.startswith("</")
        else:
            return False
        return True

    def stretch(self, text: str) -> Stretch:
        return Stretch(text, bold=self.bold_depth > 0, italic=self.italic_depth > 0)


def _depth_after(tag: Token, depth: int) -> int:
    step = -1 if tag.content.startswith("</") else 1
    return max(0, depth + step)


def inline_blocks(text: MappedText, role: Role, level: int) -> Iterator[Block]:
    """A block for each line of a paragraph, a heading, an item or a cell."""
    if comment := _LINK_COMMENT.fullmatch(text):
        yield _comment(text.slice(*comment.span("comment")))
        return
    if _CONTENTS_LINE.match(text):
        yield block_of(single_spaced(text), skip=CONTENTS)
        return
    has_begun = False
    for written in _written_lines(text):
        # A written line is shown as two if it holds a bold question and then its answer.
        for index, line in enumerate(shown_lines(written.shown)):
            content = _without_anchor(line.text)
            if not content:
                continue
            place = place_of(content, ON_A_LINE)
            follows = has_begun and index == 0
            yield Block(
                content,
                place,
                role,
                level=level,
                follows=follows,
                bold=line.bold,
                italic=line.italic,
            )
            has_begun = True
            if role == "item":
                # Only an item's first line is the item. The others are paragraphs nested under it.
                role = "paragraph"
                level += INDENT
        yield from written.aside


def _without_anchor(line: MappedText) -> MappedText:
    if not line.endswith("}"):
        return line
    return line.substitute(_ANCHOR, "").stripped()


def _comment(text: MappedText) -> Block:
    return block_of(single_spaced(text), "comment")


def _written_lines(text: MappedText) -> list[_WrittenLine]:
    if not _MARKUP_CHARACTER.search(text):
        # Most questions have no markup, and the parser is slow.
        return [_WrittenLine([Stretch(line)]) for line in text.pieces(LINE_END)]
    lines = [_WrittenLine()]
    formatting = _Formatting()
    for token, content in _located_tokens(text):
        if _is_line_break(token):
            lines.append(_WrittenLine())
        elif token.type == "html_inline" and content.startswith("<!--"):
            lines[-1].aside.append(_comment(_inside_comment(content)))
        elif formatting.follow(token) or token.type == "image" or _is_html(token, _KNOWN_TAG):
            continue
        elif formatting.is_struck:
            lines[-1].aside.append(block_of(content, skip="struck out"))
        else:
            lines[-1].shown.append(formatting.stretch(content))
    return lines


def _is_html(token: Token, tag: re.Pattern[str]) -> bool:
    return token.type == "html_inline" and tag.fullmatch(token.content) is not None


def _is_line_break(token: Token) -> bool:
    if token.type == "html_inline":
        return token.content.lower().startswith("<br")
    return token.type in ("softbreak", "hardbreak")


def _inside_comment(comment: MappedText) -> MappedText:
    start = len("<!--")
    end = len(comment) - len("-->")
    return comment.slice(start, max(start, end))  # The two marks overlap in `<!-->`.


def _located_tokens(text: MappedText) -> Iterator[tuple[Token, MappedText]]:
    """Each token, and its content with an origin."""
    tokens: list[Token] = []
    starts: dict[int, int] = {}
    _PARSER.inline.parse(str(text), _PARSER, {"tokens": tokens, "starts": starts}, tokens)
    offset = 0
    for index, token in enumerate(tokens):
        offset = max(offset, starts.get(index, 0))
        # An escape or an entity is written in one way and shown in another.
        written = token.markup if token.type == "text_special" else token.content
        start = text.find(written, offset, offset + len(written) + _LONGEST_OPENING_MARK)
        if written and start >= 0:
            offset = start + len(written)
            content = text.slice(start, offset)
            if written != token.content:
                content = content.replaced_by(token.content)
        else:
            # The parser changed the text, as it does to code that runs over a line break.
            content = text.slice(offset, offset + len(token.content)).replaced_by(token.content)
        yield token, content


def html_blocks(text: MappedText) -> Iterator[Block]:
    """The blocks of a piece of HTML that stands on its own lines in Markdown."""
    shown_start = 0
    for unseen in _UNSEEN_HTML.finditer(text):
        yield from _lines_without_tags(text.slice(shown_start, unseen.start()))
        if unseen["tag"]:
            yield block_of(text.slice(*unseen.span()), skip=HIDDEN)
        else:
            yield _comment(text.slice(*unseen.span("comment")))
        shown_start = unseen.end()
    yield from _lines_without_tags(text.slice(shown_start))


def _lines_without_tags(html: MappedText) -> Iterator[Block]:
    return lines_of(without_entities(html.substitute(_KNOWN_TAG, " ")))
