"""The strings and comments in Python source, through `ast`. The code is never run."""

import ast
import codecs
import io
import re
import tokenize
import warnings
from collections.abc import Iterator

from mom_core._base.errors import MomError
from mom_core._model.blocks import Address, Block, at_line
from mom_core._model.text import MappedText, joined, single_spaced
from mom_core._readers.lines import block_of, line_number, lines_of, mapped_text
from mom_core._readers.model import Source

_Child = tuple[Address, ast.AST]
"""What a child adds to the address of its parent, and the child."""

_LITERAL_OR_COMMENT = re.compile(
    r"""
      \# [^\n]*
    | (?P<prefix> [a-zA-Z]{0,2} )
      (?P<quote> "{3} | '{3} | " | ' )
      (?P<body> (?: \\. | [^\\] )*? )
      (?P=quote)
    """,
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(
    r"""
    \\ (?: x\w\w | u\w{4} | U\w{8} | [0-7]{1,3}     # a character by its number
         | N\{[^}]+\}                               # a character by its name
         | [\n\\'"abfnrtv]
       )
    """,
    re.VERBOSE,
)
_DOUBLED_BRACE = re.compile(r"\{\{|\}\}")
_PLACEHOLDER = "{…}"
# A comment after one of these is about the lines below it, and not about its own line.
_OPENING_MARKS = ("(", "[", "{", ":", "=")


def read(source: Source) -> list[Block]:
    code = mapped_text(source)
    try:
        # Python warns of such things as a bad escape, which is none of the linter's business.
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
            blocks = [*_strings(tree, (), code), *_comments(code)]
    except SyntaxError as error:
        raise MomError(f"not valid Python at line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError, ValueError, tokenize.TokenError):
        raise MomError("not valid Python, or nested too deeply to read") from None
    return sorted(blocks, key=line_number)


def _comments(code: str) -> Iterator[Block]:
    if "#" not in code:
        return
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type != tokenize.COMMENT:
            continue
        line, offset = token.start
        before = token.line[:offset].strip()
        is_trailing = bool(before) and not before.endswith(_OPENING_MARKS)
        text = token.string.removeprefix("#").strip()
        yield Block(text, at_line(line, offset + 1), "comment", follows=is_trailing)


def _strings(node: ast.AST, address: Address, code: MappedText) -> Iterator[Block]:
    """The blocks of every string in this part of the tree."""
    if isinstance(node, ast.Expr):
        docstring = _text(node.value, code)
        if docstring is not None:
            yield block_of(single_spaced(docstring), skip="a docstring")
            return
    elif isinstance(node, ast.expr):
        text = _text(node, code)
        if text is not None:
            yield from lines_of(text, at_line(node.lineno), "value", address)
            return
    for step, child in _children(node, code):
        yield from _strings(child, (*address, *step), code)


def _text(node: ast.AST, code: MappedText) -> MappedText | None:
    """What a string expression says, or None if this is not one."""
    match node:
        case ast.Constant(value=str()) | ast.JoinedStr():
            start = _offset(code, node.lineno, node.col_offset)
            end = _offset(code, node.end_lineno or 1, node.end_col_offset or 0)
            return joined(_literals(code.slice(start, end)))
        case ast.BinOp(op=ast.Add()):
            left = _text(node.left, code)
            right = _text(node.right, code)
            if left is None and right is None:
                return None
            # A side that is not a string is only known when the program runs.
            return joined(_PLACEHOLDER if side is None else side for side in (left, right))
    return None


def _offset(code: MappedText, line: int, byte_column: int) -> int:
    """The offset in characters of a place that `ast` gives in bytes of UTF-8."""
    line_start = code.origin.line_starts[line - 1]
    encoded = code[line_start : line_start + byte_column].encode()
    before = encoded[:byte_column].decode(errors="ignore")
    return line_start + len(before)


def _literals(written: MappedText) -> Iterator[MappedText]:
    """The value of each literal. `ast` joins those that stand side by side, and loses places."""
    for literal in _LITERAL_OR_COMMENT.finditer(written):
        if not literal["quote"]:
            continue
        value = written.slice(*literal.span("body"))
        prefix = literal["prefix"].lower()
        if "r" not in prefix:
            value = value.substitute(_ESCAPE, _unescaped)
        if "f" in prefix:
            value = value.substitute(_DOUBLED_BRACE, _one_brace)
        yield value


def _unescaped(escape: re.Match[str]) -> str:
    return codecs.decode(escape[0], "unicode_escape")


def _one_brace(braces: re.Match[str]) -> str:
    return braces[0][0]


def _children(node: ast.AST, code: MappedText) -> Iterator[_Child]:
    """Each child under the name that says what it is for, or failing that under its index.

    Later steps use those names to tell a question from a pattern or an error message.
    """
    match node:
        case (
            ast.Assign(targets=[target, *_], value=value)
            | ast.AnnAssign(target=target, value=ast.expr() as value)
        ):
            yield (_name(target),), value
        case ast.Dict():
            yield from _entries(node, code)
        case ast.Call():
            yield from _parts_of_call(node)
        case ast.Compare():
            yield from _sides(node, code)
        case ast.Raise() | ast.Assert():
            for index, child in enumerate(ast.iter_child_nodes(node)):
                yield ("error", index), child
        case _:
            for index, child in enumerate(ast.iter_child_nodes(node)):
                yield (index,), child


def _entries(node: ast.Dict, code: MappedText) -> Iterator[_Child]:
    for index, (key, value) in enumerate(zip(node.keys, node.values, strict=True)):
        name = _text(key, code) if key else None  # `**others` has no key.
        if not (key and name):
            yield (index,), value
            continue
        if " " in name:
            yield ("", index), key  # A key of several words may be a question.
        yield (str(name),), value


def _parts_of_call(call: ast.Call) -> Iterator[_Child]:
    yield (), call.func
    for index, argument in enumerate(call.args):
        yield (_name(call.func), index), argument
    for keyword in call.keywords:
        yield (keyword.arg or "",), keyword.value


def _sides(comparison: ast.Compare, code: MappedText) -> Iterator[_Child]:
    """A string that something is compared with is looked for, and is not said to anyone."""
    for index, side in enumerate([comparison.left, *comparison.comparators]):
        if _text(side, code):
            yield (index, "pattern"), side
        else:
            yield (index,), side


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return ""
