"""Markdown, through markdown-it. Each source line of a paragraph is one block."""

import html
import re
from collections.abc import Iterator

import attrs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from mom_core._limits import NESTING, QUESTION_CHARACTERS, too_deep, too_long
from mom_core._readers.model import Block, Source, at_line, lines_of

# Link definitions are off because `[Interviewer]: Hello` looks like one, and would vanish.
_PARSER = MarkdownIt("commonmark", {"maxNesting": NESTING}).enable(["table", "strikethrough"]).disable("reference")
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=\s*(?:#.*\n\s*)*[\w\"' -]+[:=])(?:.*\n)*?(?:\1|\.\.\.) *(?:\n|\Z)")
_PROSE = {"", "text", "txt", "plain", "plaintext", "markdown", "md", "prompt"}
_TAG = re.compile(
    r"</?(?:a|b|big|blockquote|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|small"
    r"|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)\b[^<>]*>",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"<(/?)(?:s|del|strike)>", re.IGNORECASE)
_HIDDEN = re.compile(r"<!--(.*?)(?:-->|\Z)|<(script|style|s|del|strike)\b.*?(?:</\2>|\Z)", re.DOTALL | re.IGNORECASE)
_APPARATUS = {
    "a footnote": re.compile(r"\[\^\w+\]: .*$"),
    "a line of the contents": re.compile(r"\[[^\]\n]+\s\d+\**\]\(#\S*\)$"),
}
_ANCHOR = re.compile(r"\[\^\w+\]|\{#[^\s{}]+\}$")
_CELL_START = re.compile(r"(?:^[\s>]*+\|?|(?<!\\)\|)\s*")


def read(source: Source) -> Iterator[Block]:
    text = source.text()
    if front := _FRONT_MATTER.match(text):
        yield Block(" ".join(front[0].strip("-+. \n").split()), at_line(1), skip="front matter")
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > 2 * QUESTION_CHARACTERS:
            raise too_long(str(number))
    role, level, depth, quotes = "", 0, 0, 0
    table = row = column = 0
    bulleted: dict[int, bool] = {}
    for token in _PARSER.parse(text):
        if token.level >= NESTING - 1:
            raise too_deep(token.map[0] + 1 if token.map else 1)
        start = token.map[0] if token.map else 0
        match token.type:
            case "list_item_open" | "list_item_close":
                role, depth = "item" if token.nesting > 0 else "", depth + token.nesting
            case "bullet_list_open" | "ordered_list_open":
                bulleted[depth] = token.type == "bullet_list_open"
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "heading_open":
                role, level = "heading", int(token.tag[1])
            case "table_open":
                table = start
            case "tr_open":
                row, column = start, 0
                cell_starts = [match.end() + 1 for match in _CELL_START.finditer(lines[row])]
            case "th_open" | "td_open":
                role, column = "cell", column + 1
            case "inline" if role == "cell":
                place = at_line(row + 1, cell_starts[min(column, len(cell_starts)) - 1])
                yield from _inline(token, Block("", place, role, address=(table, row, column)), [])
                role = ""
            case "inline":
                indent = (
                    level
                    if role == "heading"
                    else 4 * (depth - 1) + 2 * bulleted[depth - 1]
                    if role == "item"
                    else 4 * depth
                )
                first = Block("", at_line(start + 1), role or ("quote" if quotes else "paragraph"), level=indent)
                written = token.content.split("\n")
                yield from _inline(
                    token,
                    first,
                    [_column(*pair) for pair in zip(lines[start : start + len(written)], written, strict=False)],
                )
                role = ""
            case "fence" | "code_block":
                if (
                    token.markup
                    and token.map
                    and token.map[1] - start - 1 == token.content.count("\n") + (token.content[-1:] not in "\n")
                ):
                    source.notices.append(
                        f"the code fence on line {start + 1} is never closed, so it takes in all that follows"
                    )
                yield from _code(token, start + 1 + (token.type == "fence"))
            case "html_block":
                yield from _html(token.content, start + 1)


def _column(line: str, content: str) -> int:
    """markdown-it gives no columns, but what it keeps of a line is the line's end."""
    if heading := re.match(r"[\s>]*#+\s+", line):
        return heading.end() + 1
    return max(len(line.rstrip()) - len(content.strip()), 0) + 1


def _inline(token: Token, first: Block, columns: list[int]) -> Iterator[Block]:
    """The lines of one paragraph or cell, each followed by the comments and struck-out text on it."""
    if token.content.startswith("[//]: #"):
        yield Block(token.content[7:].strip(' ()"'), first.location, "comment")
        return
    if why := next((why for why, form in _APPARATUS.items() if form.match(token.content)), None):
        yield Block(" ".join(token.content.split()), first.location, skip=why)
        return
    shown: list[str] = []
    aside: list[Block] = []
    offset, struck, begun = 0, False, False
    place = at_line(first.location.line or 1, columns[0]) if columns else first.location
    for child in [*(token.children or ()), Token("softbreak", "", 0)]:
        is_html = child.type == "html_inline"
        if child.type in ("softbreak", "hardbreak") or (is_html and child.content.lower().startswith("<br")):
            if text := _ANCHOR.sub("", "".join(shown)).strip():
                role = "paragraph" if begun and first.role == "item" else first.role
                level = first.level + 4 * (role != first.role)
                yield Block(text, place, role, None, level, begun, first.address)
                begun = True
            yield from aside
            shown, aside, offset = [], [], offset + (not is_html)
            if offset < len(columns):
                place = at_line((first.location.line or 1) + offset, columns[offset])
        elif child.type in ("s_open", "s_close"):
            struck = child.nesting > 0
        elif is_html and (tag := _STRUCK.fullmatch(child.content)):
            struck = not tag[1]
        elif is_html and child.content.startswith("<!--"):
            aside.append(Block(" ".join(child.content[4:-3].split()), place, "comment", address=first.address))
            offset += child.content.count("\n")
        elif child.type == "image" or (is_html and _TAG.fullmatch(child.content)):
            continue
        elif struck:
            aside.append(Block(child.content, place, skip="struck out"))
        else:
            shown.append(child.content)


def _code(token: Token, line: int) -> Iterator[Block]:
    if token.info.strip().lower() in _PROSE:
        yield from lines_of(token.content, at_line(line), runs_on=True)
    else:
        yield Block(" ".join(token.content.split()), at_line(line), "code")


def _html(content: str, line: int) -> Iterator[Block]:
    done = 0
    for hidden in [*_HIDDEN.finditer(content), None]:
        before = content[done : hidden.start() if hidden else None]
        yield from lines_of(html.unescape(_TAG.sub(" ", before)), at_line(line), runs_on=True)
        line += before.count("\n")
        if hidden:
            comment = Block(" ".join((hidden[1] or "").split()), at_line(line), "comment")
            yield attrs.evolve(comment, text=hidden[0], skip="hidden or struck out") if hidden[2] else comment
            line, done = line + hidden[0].count("\n"), hidden.end()
