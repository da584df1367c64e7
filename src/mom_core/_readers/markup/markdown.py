"""Markdown, through markdown-it. Each source line of a paragraph is one block."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from mom_core._base.limits import NESTING, QUESTION_CHARACTERS, too_deep, too_long
from mom_core._model.blocks import FOOTNOTE, FRONT_MATTER, Block, at_line
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.lines import INDENT, LINE_END, block_of, line_number, lines_of, mapped_text
from mom_core._readers.markup import mdx
from mom_core._readers.markup.markdown_inline import html_blocks, inline_blocks
from mom_core._readers.model import Source

# The parser silently drops what is nested past its limit, so that is set above ours, which gives
# an error. One level of a list takes two of the parser's.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 2 * NESTING + 9})
_PARSER.enable("table")
_PARSER.disable("reference")  # `[Interviewer]: Hello` would be taken for a link's definition.
_PARSER.disable("inline")  # `markdown_inline` does this step, and keeps the positions.
_PARSER.use(front_matter_plugin)
_PARSER.use(footnote_plugin, inline=False, move_to_end=False)

_LONGEST_LINE = 2 * QUESTION_CHARACTERS
_BULLET_INDENT = 2
"""A bullet counts as deeper than a number, because bullets under a numbered question are probes."""
_PROSE_LANGUAGES = {"text", "txt", "plain", "plaintext", "markdown", "md", "prompt"}
_FIRST_SETTING = re.compile(
    r"""
    \s* (?: \#.*\n \s* )*       # YAML comments
    [\w"' -]+ :                 # a key
    """,
    re.VERBOSE,
)
_PIPE = re.compile(r"(?<!\\)\|")
_ROW = re.compile(
    r"""
    [\s>]*+ \|?                 # the marks of a quotation, and the opening pipe
    (?P<cells> .*? )
    (?: (?<!\\) \| )? \s*       # the closing pipe
    """,
    re.VERBOSE,
)


def read(source: Source) -> Iterable[Block]:
    has_components = source.path.lower().endswith(".mdx")
    markdown, mdx_blocks = mdx.separated(mapped_text(source), has_components=has_components)
    blocks = _blocks(markdown, source.notices)
    if mdx_blocks:
        return heapq.merge(blocks, mdx_blocks, key=line_number)
    return blocks


def _blocks(text: MappedText, notices: list[str]) -> Iterator[Block]:
    lines = list(text.pieces(LINE_END))
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise too_long(f"the text at {number}")
    walk = _Walk(lines, notices)
    for token in _parsed(text):
        if token.nesting > 0:
            yield from walk.enter(token)
        elif token.nesting < 0:
            walk.leave()
        else:
            yield from walk.content(token)


def _parsed(text: str) -> list[Token]:
    tokens = _PARSER.parse(text)
    has_front_matter = bool(tokens) and tokens[0].type == "front_matter"
    if has_front_matter and not _FIRST_SETTING.match(tokens[0].content):
        # The dashes at the top were only a horizontal rule, so they are written as another kind.
        return _PARSER.parse("***" + text.lstrip("-"))
    return tokens


def _first_line(token: Token) -> int:
    """The index, from 0, of the line where a token starts."""
    return token.map[0] if token.map else 0


class _Walk:
    """Goes through the parser's tokens, and remembers which containers it is inside."""

    def __init__(self, lines: list[MappedText], notices: list[str]) -> None:
        self._lines = lines
        self._notices = notices
        self._open: list[Token] = []
        self._open_by_type: Counter[str] = Counter()
        self._is_at_start_of_item = False
        self._table_line = 0
        self._table_width = 0

    def enter(self, token: Token) -> Iterable[Block]:
        """Opens a container. Only the row of a table gives blocks here."""
        self._open.append(token)
        self._open_by_type[token.type] += 1
        if len(self._open) > NESTING:
            self._check_depth(token)
        match token.type:
            case "list_item_open":
                self._is_at_start_of_item = True
            case "table_open":
                self._table_line = _first_line(token)
                self._table_width = 0
            case "tr_open":
                return self._row(_first_line(token))
        return ()

    def leave(self) -> None:
        opening = self._open.pop()
        self._open_by_type[opening.type] -= 1
        if opening.type == "list_item_open":
            self._is_at_start_of_item = False

    def content(self, token: Token) -> Iterable[Block]:
        match token.type:
            case "inline" if self._open[-1].type not in ("th_open", "td_open"):
                blocks = self._paragraph(self._located(token.content, _first_line(token)))
                self._is_at_start_of_item = False
                return blocks
            case "front_matter":
                return [Block(" ".join(token.content.split()), at_line(1), skip=FRONT_MATTER)]
            case "fence" | "code_block":
                return self._code(token)
            case "html_block":
                return html_blocks(self._located(token.content, _first_line(token)))
        return ()

    def _check_depth(self, token: Token) -> None:
        depth = self._open_by_type["list_item_open"] + self._open_by_type["blockquote_open"]
        if depth > NESTING:
            raise too_deep(_first_line(token) + 1)

    def _located(self, content: str, first_line: int) -> MappedText:
        """A token's content, which is a plain string, with its origin in the source's lines."""
        if "\n" not in content and first_line < len(self._lines):
            return _found_in(self._lines[first_line], content)
        kept_lines = content.split("\n")
        source_lines = self._lines[first_line : first_line + len(kept_lines)]
        return joined(map(_found_in, source_lines, kept_lines), "\n")

    def _paragraph(self, text: MappedText) -> Iterable[Block]:
        parent = self._open[-1]
        list_depth = self._open_by_type["list_item_open"]
        if self._open_by_type["footnote_reference_open"]:
            return [block_of(single_spaced(text), skip=FOOTNOTE)]
        if parent.type == "heading_open":
            rank = int(parent.tag.removeprefix("h"))
            return inline_blocks(text, "heading", rank)
        if self._is_at_start_of_item:
            level = INDENT * (list_depth - 1)
            if self._is_in_bulleted_list():
                level += _BULLET_INDENT
            return inline_blocks(text, "item", level)
        if self._open_by_type["blockquote_open"]:
            return inline_blocks(text, "quote", INDENT * list_depth)
        return inline_blocks(text, "paragraph", INDENT * list_depth)

    def _is_in_bulleted_list(self) -> bool:
        for container in reversed(self._open):
            if container.tag in ("ul", "ol"):
                return container.tag == "ul"
        return False

    def _row(self, line_index: int) -> Iterator[Block]:
        for column, cell in enumerate(self._cells(self._lines[line_index]), 1):
            address = (self._table_line, line_index, column)
            for block in inline_blocks(cell.stripped(), "cell", 0):
                yield block if block.skip else attrs.evolve(block, address=address)

    def _cells(self, line: MappedText) -> list[MappedText]:
        """Cuts a row into cells. The parser does too, but drops those past the header's width."""
        match = _ROW.fullmatch(line)
        assert match, "the pattern fits any line"
        row = line.slice(*match.span("cells"))
        cells = list(row.pieces(_PIPE))
        if not self._table_width:
            self._table_width = len(cells)
        if len(cells) <= self._table_width:
            return cells
        # A question has a pipe in it, and the question is most likely the last cell.
        leading_cells = cells[: self._table_width - 1]
        last_cell_start = sum(len(cell) + len("|") for cell in leading_cells)
        return [*leading_cells, row.slice(last_cell_start)]

    def _code(self, token: Token) -> Iterable[Block]:
        first_line = _first_line(token)
        if token.type == "fence":
            if _is_never_closed(token):
                self._notices.append(
                    f"the code fence on line {first_line + 1} is never closed, "
                    "so it takes in all that follows"
                )
            first_line += 1
        text = self._located(token.content, first_line)
        labels = token.info.lower().split()
        if not labels or labels[0] in _PROSE_LANGUAGES:
            return lines_of(text)
        if not text.strip():
            return ()
        return [block_of(single_spaced(text), "code")]


def _found_in(line: MappedText, kept: str) -> MappedText:
    """What the parser kept of a line, with its origin.

    The parser cuts markers from the start of a line, so the search is from the end.
    """
    content = kept.strip()
    start = line.rfind(content)
    if start < 0:
        return MappedText(kept)
    found = line.slice(start, start + len(content))
    indent = kept[: kept.find(content)]
    return joined([indent, found]) if indent else found


def _is_never_closed(fence: Token) -> bool:
    """Whether the content fills all the lines after the opening one, leaving none to close it."""
    if not fence.map:
        return False
    start, end = fence.map
    content_lines = fence.content.count("\n")
    if fence.content and not fence.content.endswith("\n"):
        content_lines += 1
    return content_lines == end - start - 1
