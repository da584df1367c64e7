"""The inside of a Markdown paragraph or cell, and HTML in Markdown, without their markup."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from mom_core._model.blocks import CONTENTS, Block, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers.lines import LINE_END, ON_A_LINE, block_of, lines_of, without_entities
from mom_core._readers.stretches import HIDDEN, Stretch, shown_lines

_TAG = re.compile(
    r"</?(?:a|b|big|blockquote|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|small"
    r"|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)\b[^<>]*>",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"<(/?)(?:s|del|strike)>", re.IGNORECASE)
_BOLD = re.compile(r"<(/?)(?:b|strong)(?:\s[^<>]*)?>", re.IGNORECASE)
_HIDDEN = re.compile(
    r"<!--(.*?)(?:-->|\Z)|<(script|style|s|del|strike)\b.*?(?:</\2>|\Z)", re.DOTALL | re.IGNORECASE
)
_CONTENTS_LINE = re.compile(r"\[[^\]\n]+\s\d+\**\]\(#\S*\)$")
_LINK_COMMENT = re.compile(r'\[//\]: # *[("]?(.*?)[)"]?', re.DOTALL)
_ANCHOR = re.compile(r"\{#[^\s{}]+\}$")
_MARKUP = re.compile(r"[\\`*_~\[<&]")


def _note_start(state: StateInline, silent: bool) -> bool:
    """A rule that never matches. It notes where each token begins, which the parser does not."""
    if not (silent or state.pending):
        state.env["starts"][id(state.tokens), len(state.tokens)] = state.pos
    return False


_PARSER = MarkdownIt("commonmark").enable("strikethrough").disable("fragments_join")
_PARSER.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
_PARSER.inline.ruler.before("text", "note_start", _note_start)


def _tokens(text: MappedText) -> Iterator[tuple[Token, MappedText]]:
    """Each token, with its content in its place."""
    tokens, starts, at = list[Token](), dict[tuple[int, int], int](), 0
    _PARSER.inline.parse(str(text), _PARSER, {"starts": starts}, tokens)
    for index, token in enumerate(tokens):
        at = max(at, starts.get((id(tokens), index), 0))
        written = token.markup if token.type == "text_special" else token.content
        if written and (found := text.find(written, at, at + len(written) + 9)) >= 0:
            content, at = text.slice(found, found + len(written)), found + len(written)
            yield token, content if written == token.content else content.replaced_by(token.content)
        else:
            yield token, text.slice(at, at + len(token.content)).replaced_by(token.content)


def _lines(text: MappedText) -> Iterator[tuple[list[Stretch], list[Block]]]:
    """What each line shows, and the comments and struck-out text on it."""
    if not _MARKUP.search(text):
        yield from (([Stretch(line)], []) for line in text.pieces(LINE_END))
        return
    shown, aside, struck, bold = list[Stretch](), list[Block](), False, 0
    for token, content in _tokens(text):
        is_html = token.type == "html_inline"
        if token.type in ("softbreak", "hardbreak") or (
            is_html and content.lower().startswith("<br")
        ):
            yield shown, aside
            shown, aside = [], []
        elif token.type in ("s_open", "s_close"):
            struck = token.nesting > 0
        elif token.type in ("strong_open", "strong_close"):
            bold += token.nesting
        elif is_html and (tag := _BOLD.fullmatch(content)):
            bold = max(0, bold + (-1 if tag[1] else 1))
        elif is_html and (tag := _STRUCK.fullmatch(content)):
            struck = not tag[1]
        elif is_html and content.startswith("<!--"):
            aside.append(
                block_of(single_spaced(content.slice(4, max(4, len(content) - 3))), "comment")
            )
        elif token.type != "image" and not (is_html and _TAG.fullmatch(content)):
            aside += [block_of(content, skip="struck out")] if struck else []
            shown += [] if struck else [Stretch(content, bold > 0)]
    yield shown, aside


def inline_blocks(text: MappedText, role: str, level: int) -> Iterator[Block]:
    if comment := _LINK_COMMENT.fullmatch(text):
        yield block_of(single_spaced(text.slice(*comment.span(1))), "comment")
        return
    if _CONTENTS_LINE.match(text):
        yield block_of(single_spaced(text), skip=CONTENTS)
        return
    begun = False
    for stretches, aside in _lines(text):
        for index, line in enumerate(shown_lines(stretches)):
            if words := line.text.substitute(_ANCHOR, "").stripped():
                yield Block(
                    words,
                    place_of(words, ON_A_LINE),
                    role,
                    None,
                    level,
                    begun and not index,
                    bold=line.bold,
                )
                role, level, begun = (
                    *(("paragraph", level + 4) if role == "item" else (role, level)),
                    True,
                )
        yield from aside


def html_blocks(text: MappedText) -> Iterator[Block]:
    done = 0
    for hidden in [*_HIDDEN.finditer(text), None]:
        yield from lines_of(
            without_entities(text.slice(done, hidden and hidden.start()).substitute(_TAG, " "))
        )
        if hidden and hidden[2]:
            yield block_of(text.slice(*hidden.span()), skip=HIDDEN)
        elif hidden:
            yield block_of(single_spaced(text.slice(*hidden.span(1))), "comment")
        done = hidden.end() if hidden else done
