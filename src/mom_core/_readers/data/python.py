"""The strings in Python source, through `ast`. The code is never run."""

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
from mom_core._readers.lines import block_of, lines_of, mapped_text
from mom_core._readers.model import Source

_LITERAL = re.compile(
    r"""#[^\n]*|(?P<prefix>[a-zA-Z]{0,2})(?P<quote>"{3}|'{3}|"|')(?P<body>(?:\\.|[^\\])*?)(?P=quote)""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"""\\(?:x\w\w|u\w{4}|U\w{8}|N\{[^}]+\}|[0-7]{1,3}|[\n\\'"abfnrtv])""")
_DOUBLED_BRACE = re.compile(r"\{\{|\}\}")


def read(source: Source) -> list[Block]:
    text = mapped_text(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            blocks = [*_strings(tree, (), text), *_comments(text)]
    except SyntaxError as error:
        raise MomError(f"not valid Python at line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError, ValueError, tokenize.TokenError):
        raise MomError("not valid Python, or nested too deeply to read") from None
    return sorted(blocks, key=lambda block: block.location.line or 0)


def _comments(text: MappedText) -> Iterator[Block]:
    for token in tokenize.generate_tokens(io.StringIO(text).readline) if "#" in text else ():
        if token.type == tokenize.COMMENT:
            code = token.line[: token.start[1]].strip()
            place, trailing = at_line(token.start[0], token.start[1] + 1), code[-1:] not in "([{:="
            yield Block(token.string[1:].strip(), place, "comment", follows=trailing)


def _text(node: ast.AST, source: MappedText) -> MappedText | None:
    """What a string expression says, with `{…}` for what is filled in when it runs."""
    match node:
        case ast.Constant(value=str()) | ast.JoinedStr():
            start, end = (
                _offset(source, node.lineno, node.col_offset),
                _offset(source, node.end_lineno, node.end_col_offset),
            )
            return joined(_bodies(source.slice(start, end)))
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            sides = _text(left, source), _text(right, source)
            return (
                None
                if sides == (None, None)
                else joined("{…}" if side is None else side for side in sides)
            )
    return None


def _offset(source: MappedText, line: int | None, utf8_column: int | None) -> int:
    start, size = source.origin.line_starts[(line or 1) - 1], utf8_column or 0
    return start + len(source[start : start + size].encode()[:size].decode(errors="ignore"))


def _bodies(written: MappedText) -> Iterator[MappedText]:
    """`ast` joins the literals that stand side by side, and loses where each was."""
    for literal in _LITERAL.finditer(written):
        if literal["quote"]:
            body, prefix = written.slice(*literal.span("body")), literal["prefix"].lower()
            if "r" not in prefix:
                body = body.substitute(
                    _ESCAPE, lambda found: codecs.decode(found[0], "unicode_escape")
                )
            yield (
                body.substitute(_DOUBLED_BRACE, lambda found: found[0][0])
                if "f" in prefix
                else body
            )


def _strings(node: ast.AST, address: Address, source: MappedText) -> Iterator[Block]:
    if isinstance(node, ast.Expr) and (text := _text(node.value, source)) is not None:
        yield block_of(single_spaced(text), skip="a docstring")
    elif isinstance(node, ast.expr) and (text := _text(node, source)) is not None:
        yield from lines_of(text, at_line(node.lineno), "value", address)
    else:
        for step, child in _steps(node, source):
            yield from _strings(child, (*address, *step), source)


def _steps(node: ast.AST, source: MappedText) -> Iterator[tuple[Address, ast.AST]]:
    """Each child, with the names that lead to it: the variable, the key, the argument or the function called."""
    match node:
        case (
            ast.Assign(targets=[target, *_], value=value)
            | ast.AnnAssign(target=target, value=ast.expr() as value)
        ):
            yield (_name(target),), value
        case ast.Dict(keys=keys, values=values):
            for index, (key, value) in enumerate(zip(keys, values, strict=True)):
                name = str((key and _text(key, source)) or "")
                if key and " " in name:
                    yield ("", index), key
                yield (name or index,), value
        case ast.Call(func=function, args=arguments, keywords=keywords):
            yield (), function
            yield from (((_name(function), index), each) for index, each in enumerate(arguments))
            yield from (((each.arg or "",), each.value) for each in keywords)
        case ast.Compare(left=left, comparators=others):
            sides = enumerate([left, *others])
            yield from (
                ((index, "pattern") if _text(side, source) else (index,), side)
                for index, side in sides
            )
        case ast.Raise() | ast.Assert():
            yield from (
                (("error", index), child) for index, child in enumerate(ast.iter_child_nodes(node))
            )
        case _:
            yield from (((index,), child) for index, child in enumerate(ast.iter_child_nodes(node)))


def _name(node: ast.expr) -> str:
    return (
        node.id
        if isinstance(node, ast.Name)
        else node.attr
        if isinstance(node, ast.Attribute)
        else ""
    )
