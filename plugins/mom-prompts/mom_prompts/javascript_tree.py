"""Parses JavaScript and TypeScript, and reads their strings and comments as blocks."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from mom_core import Block, Location, Source

STRINGS = ("string", "template_string")
_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|u(\w{4})|x(\w\w)|(.))", re.DOTALL)
_ESCAPED_LETTERS = {"n": "\n", "t": "\t", "r": "", "\n": ""}
_COMMENT_MARKS = re.compile(r"^//|^/\*+|\*/$")
_SIMPLE_SUBSTITUTION = re.compile(r"\$\{[\w.?() ]*\}")
# A comment after one of these is about the lines below it, and not about its own line.
_OPENING_MARKS = (b"(", b"[", b"{", b":", b"=")


def parse(path: str, code: str) -> Node:
    # TSX reads JavaScript too, but takes TypeScript's `<T>value` for a tag.
    allows_tags = not path.lower().endswith((".ts", ".mts", ".cts"))
    return _parser(allows_tags=allows_tags).parse(code.encode(errors="replace")).root_node


@cache
def _parser(*, allows_tags: bool) -> Parser:
    grammars = tree_sitter_typescript
    return Parser(
        Language(grammars.language_tsx() if allows_tags else grammars.language_typescript())
    )


def read(source: Source) -> Iterator[Block]:
    """A block's address is the offset of its string, by which the string finds it again."""
    code = source.text()
    lines = code.encode(errors="replace").split(b"\n")
    for node in nodes_in(parse(source.path, code)):
        row, column = node.start_point
        if node.type in STRINGS:
            yield from _blocks_of_string(node)
        elif node.type == "comment":
            before = lines[row][:column].strip()
            is_trailing = bool(before) and not before.endswith(_OPENING_MARKS)
            comment = " ".join(_COMMENT_MARKS.sub("", text_of(node)).split())
            yield Block(comment, _on_row(row), "comment", follows=is_trailing)


def nodes_in(root: Node) -> Iterator[Node]:
    """In the order of the file. Code may be nested too deeply for recursion, so this loops."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(node.named_children))


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def unescaped(written: str) -> str:
    text = _ESCAPE.sub(_character_for, written)
    # An emoji is escaped as two halves, which are joined here.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _character_for(escape: re.Match[str]) -> str:
    if escape[4]:
        return _ESCAPED_LETTERS.get(escape[4], escape[4])
    try:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    except (ValueError, OverflowError):
        return escape[0]


def _blocks_of_string(string: Node) -> Iterator[Block]:
    written = "".join(_as_shown(part) for part in string.named_children)
    follows = False
    for row, written_line in enumerate(written.split("\n"), start=string.start_point[0]):
        for line in unescaped(written_line.removesuffix("\\")).split("\n"):
            content = line.strip()
            if content:
                address = (string.start_byte,)
                yield Block(content, _on_row(row), "value", follows=follows, address=address)
            follows = bool(content)


def _as_shown(part: Node) -> str:
    """The code inside `${…}` is no part of the prompt, though its lines still count."""
    written = text_of(part)
    if part.type != "template_substitution" or _SIMPLE_SUBSTITUTION.fullmatch(written):
        return written
    return "${…}" + "\n" * written.count("\n")


def _on_row(row: int) -> Location:
    return Location(str(row + 1), row + 1, 1)
