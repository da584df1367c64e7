"""Markdown, through markdown-it. Each source line of a paragraph is one block."""

import heapq
import re
from collections.abc import Iterator

import attrs
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from mom_core._base.limits import NESTING, QUESTION_CHARACTERS, too_deep, too_long
from mom_core._model.blocks import FOOTNOTE, FRONT_MATTER, Block, at_line
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.lines import LINE_END, block_of, lines_of, mapped_text
from mom_core._readers.markup import mdx
from mom_core._readers.markup.markdown_inline import html_blocks, inline_blocks
from mom_core._readers.model import Source

# A level of a list takes two of the parser's. Link definitions are off because `[Interviewer]: Hello` looks like one.
_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": 2 * NESTING + 9})
    .enable("table")
    .disable(["reference", "inline"])
)
_PARSER.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
_SETTING = re.compile(r"\s*(?:#.*\n\s*)*[\w\"' -]+:")
_PROSE = {"", "text", "txt", "plain", "plaintext", "markdown", "md", "prompt"}
_PIPE = re.compile(r"(?<!\\)\|")
_ROW = re.compile(r"[\s>]*+\|?(.*?)(?:(?<!\\)\|)?\s*")


def read(source: Source) -> Iterator[Block]:
    text, aside = mdx.separated(
        mapped_text(source), has_components=source.path.lower().endswith(".mdx")
    )
    blocks = _blocks(text, source.notices)
    return (
        heapq.merge(blocks, aside, key=lambda block: block.location.line or 0) if aside else blocks
    )


def _blocks(text: MappedText, notices: list[str]) -> Iterator[Block]:
    lines = list(text.pieces(LINE_END))
    for number, line in enumerate(lines, 1):
        if len(line) > 2 * QUESTION_CHARACTERS:
            raise too_long(f"the text at {number!s}")
    tokens = _PARSER.parse(text)
    if tokens and tokens[0].type == "front_matter" and not _SETTING.match(tokens[0].content):
        tokens = _PARSER.parse("***" + text[3:].lstrip("-"))  # It was only a rule at the top.
    walk = _Walk(lines, notices)
    for token in tokens:
        yield from walk.blocks(token)


class _Walk:
    def __init__(self, lines: list[MappedText], notices: list[str]) -> None:
        self._lines = lines
        self._notices = notices
        self._open: list[Token] = []
        self._item_begins = False
        self._columns = 0

    def blocks(self, token: Token) -> Iterator[Block]:
        start = token.map[0] if token.map else 0
        if token.nesting:
            self._open[:] = [*self._open, token] if token.nesting > 0 else self._open[:-1]
            if (
                len(self._open) > NESTING
                and self._count("list_item_open") + self._count("blockquote_open") > NESTING
            ):
                raise too_deep(start + 1)
        match token.type:
            case "front_matter":
                yield Block(" ".join(token.content.split()), at_line(1), skip=FRONT_MATTER)
            case "list_item_open" | "list_item_close":
                self._item_begins = token.nesting > 0
            case "table_open":
                self._columns = 0
            case "tr_open":
                yield from self._row(start)
            case "inline" if self._open[-1].type not in ("th_open", "td_open"):
                yield from self._paragraph(self._in_place(token.content, start))
            case "fence" | "code_block":
                yield from self._code(token, start)
            case "html_block":
                yield from html_blocks(self._in_place(token.content, start))

    def _count(self, kind: str) -> int:
        return sum(each.type == kind for each in self._open)

    def _in_place(self, content: str, start: int) -> MappedText:
        """What the parser keeps of each line is the end of it, but for a heading's closing marks."""
        parts = []
        for line, kept in zip(
            self._lines[start : start + content.count("\n") + 1], content.split("\n"), strict=False
        ):
            at = line.rfind(words := kept.strip())
            parts.append(
                joined([kept[: kept.find(words)], line.slice(at, at + len(words))])
                if at >= 0
                else kept
            )
        return joined(parts, "\n")

    def _paragraph(self, text: MappedText) -> Iterator[Block]:
        parent, depth = self._open[-1], self._count("list_item_open")
        if self._count("footnote_reference_open"):
            yield block_of(single_spaced(text), skip=FOOTNOTE)
        elif parent.type == "heading_open":
            yield from inline_blocks(text, "heading", int(parent.tag[1]))
        elif self._item_begins:
            bulleted = (
                next(each for each in reversed(self._open) if each.tag in ("ul", "ol")).tag == "ul"
            )
            yield from inline_blocks(text, "item", 4 * (depth - 1) + 2 * bulleted)
        else:
            yield from inline_blocks(
                text, "quote" if self._count("blockquote_open") else "paragraph", 4 * depth
            )
        self._item_begins = False

    def _row(self, line: int) -> Iterator[Block]:
        """The parser drops the cells that a row has too many of, so this cuts the row itself."""
        found = _ROW.fullmatch(self._lines[line])
        assert found
        row = self._lines[line].slice(*found.span(1))
        cells = list(row.pieces(_PIPE))
        self._columns = self._columns or len(cells)
        if len(cells) > self._columns:  # A pipe in a question, which is most likely the last cell.
            cells[self._columns - 1 :] = [
                row.slice(sum(len(cell) + 1 for cell in cells[: self._columns - 1]))
            ]
        table = next(
            each.map[0] for each in reversed(self._open) if each.type == "table_open" and each.map
        )
        for column, cell in enumerate(cells, 1):
            for block in inline_blocks(cell.stripped(), "cell", 0):
                yield block if block.skip else attrs.evolve(block, address=(table, line, column))

    def _code(self, token: Token, start: int) -> Iterator[Block]:
        length = token.content.count("\n") + (token.content[-1:] not in "\n")
        if token.markup and token.map and token.map[1] - start - 1 == length:
            self._notices.append(
                f"the code fence on line {start + 1} is never closed, so it takes in all that follows"
            )
        text = self._in_place(token.content, start + (token.type == "fence"))
        if "".join(token.info.lower().split()[:1]) in _PROSE:
            yield from lines_of(text)
        elif text.strip():
            yield block_of(single_spaced(text), "code")
