"""The strings in Python source, through `ast`. The code is never run."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator

import attrs

from mom_core._errors import MomError
from mom_core._readers.model import Block, Source, at_line, lines_of

_Address = tuple[str | int, ...]


def read(source: Source) -> list[Block]:
    text = source.text()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        blocks = [*_strings(tree, (), text.split("\n")), *_comments(text)]
    except SyntaxError as error:
        raise MomError(f"not valid Python at line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError, ValueError, tokenize.TokenError):
        raise MomError("not valid Python, or nested too deeply to read") from None
    return sorted(blocks, key=lambda block: block.location.line or 0)


def _comments(text: str) -> Iterator[Block]:
    for token in tokenize.generate_tokens(io.StringIO(text).readline) if "#" in text else ():
        if token.type == tokenize.COMMENT:
            code = token.line[: token.start[1]].strip()
            place, trailing = at_line(token.start[0], token.start[1] + 1), code[-1:] not in "([{:="
            yield Block(token.string[1:].strip(), place, "comment", follows=trailing)


def _text(node: ast.AST) -> str | None:
    """What a string expression says, with `{…}` for what is filled in when it runs."""
    match node:
        case ast.Constant(value=str(value)):
            return value
        case ast.JoinedStr(values=parts):
            return "".join(_text(part) or "" for part in parts)
        case ast.FormattedValue(value=value):
            return f"{{{ast.unparse(value)}}}"
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            sides = _text(left), _text(right)
            return None if sides == (None, None) else "".join("{…}" if side is None else side for side in sides)
    return None


def _strings(node: ast.AST, address: _Address, lines: list[str]) -> Iterator[Block]:
    if isinstance(node, ast.Expr) and (text := _text(node.value)) is not None:
        yield Block(" ".join(text.split()), at_line(node.lineno), skip="a docstring")
    elif isinstance(node, ast.expr) and (text := _text(node)) is not None:
        yield from _placed(text, node, address, lines)
    else:
        for step, child in _steps(node):
            yield from _strings(child, (*address, *step), lines)


def _steps(node: ast.AST) -> Iterator[tuple[_Address, ast.AST]]:
    """Each child, with the names that lead to it: the variable, the key, the argument or the function called."""
    match node:
        case ast.Assign(targets=[target, *_], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
            yield (_name(target),), value
        case ast.Dict(keys=keys, values=values):
            for index, (key, value) in enumerate(zip(keys, values, strict=True)):
                name = (key and _text(key)) or ""
                if key and " " in name:
                    yield ("", index), key
                yield (name or index,), value
        case ast.Call(func=function, args=arguments, keywords=keywords):
            yield (), function
            yield from (((_name(function), index), each) for index, each in enumerate(arguments))
            yield from (((each.arg or "",), each.value) for each in keywords)
        case ast.Compare(left=left, comparators=others):
            sides = enumerate([left, *others])
            yield from (((index, "pattern") if _text(side) else (index,), side) for index, side in sides)
        case ast.Raise() | ast.Assert():
            yield from ((("error", index), child) for index, child in enumerate(ast.iter_child_nodes(node)))
        case _:
            yield from (((index,), child) for index, child in enumerate(ast.iter_child_nodes(node)))


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _placed(text: str, node: ast.expr, address: _Address, lines: list[str]) -> Iterator[Block]:
    first, last = lines[node.lineno - 1], node.end_lineno or node.lineno
    column = node.col_offset if first.isascii() else len(first.encode()[: node.col_offset].decode(errors="ignore"))
    start = at_line(node.lineno + 1) if first.endswith(('"""\\', "'''\\")) else at_line(node.lineno, column + 1)
    for block in lines_of(text, start, "value", address, runs_on=last > node.lineno):
        # A line break that is written as an escape has no line of its own.
        yield attrs.evolve(block, location=at_line(last)) if (block.location.line or 0) > last else block
