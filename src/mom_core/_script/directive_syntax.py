"""How `mom: keep`, `mom: off` and `mom: on` are written, and how they are taken out of the text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

import attrs

from mom_core._base.errors import MomError, unknown
from mom_core._model.blocks import Address, Block
from mom_core._model.keeps import Keep
from mom_core._model.text import joined

Verb = Literal["keep", "off", "on"]
Form = Literal["bracket", "comment", "field"]
"""A directive is in brackets in the text, in a comment, or under a column or key named mom."""

_VERBS: dict[str, Verb] = {"keep": "keep", "off": "off", "on": "on"}
_MOST_CONTINUATION_LINES = 5

# Word gives "mom" a capital, but "[Mom: laughs]" is somebody's mother. So any spelling other than
# "mom:" counts only before a verb.
_NAME = r"(?:mom\s*:|(?i:mom\s*:?\s*(?=(?:keep|off|on)\b)))"
# Round brackets are common in ordinary text, so in them only "mom: keep" counts.
_NAME_BEFORE_KEEP = r"(?i:mom: *(?=keep\b))"
_OPENING = re.compile(rf"(?:\[|<!--)\s*{_NAME}|\({_NAME_BEFORE_KEEP}")

# The reason may itself hold square brackets, one level deep.
_IN_SQUARE_BRACKETS = rf"\[\s*(?P<square>{_NAME}(?:[^\[\]]|\[[^\[\]]*\])*+)\]"
_IN_HTML_COMMENT = rf"<!--\s*(?P<html>{_NAME}.{{0,2000}}?)-->"
_IN_ROUND_BRACKETS = rf"\((?P<round>{_NAME_BEFORE_KEEP}[^()]*)\)"
_INLINE = re.compile(f"{_IN_SQUARE_BRACKETS}|{_IN_HTML_COMMENT}|{_IN_ROUND_BRACKETS}")
_IN_COMMENT = re.compile(rf"(?:^|#\s*)(?P<body>{_NAME}.*)")

_BODY = re.compile(r"(?:(?i:mom)\s*:?)?\s*(?P<verb>\w*)(?P<rules>[^,]*),?(?P<reason>.*)", re.DOTALL)


class Directive(NamedTuple):
    """A directive as it was written. It may yet turn out to be malformed."""

    body: str
    form: Form
    holder: Block
    """The block that it was in."""
    position: int
    """How many blocks of text come before it."""


@attrs.define
class Separated:
    """A file's text and its directives, apart."""

    blocks: list[Block] = attrs.field(factory=list)
    directives: list[Directive] = attrs.field(factory=list)
    problems: list[str] = attrs.field(factory=list)

    def add_directive(self, body: str, form: Form, holder: Block) -> None:
        self.directives.append(Directive(body, form, holder, len(self.blocks)))


def may_hold_directives(blocks: list[Block]) -> bool:
    """A quick test that spares most files the search."""
    for block in blocks:
        if "mom" not in block.text.lower() and "mom" not in block.address:
            continue
        if block.address or block.role == "comment" or _OPENING.search(block.text):
            return True
    return False


def is_live_text(block: Block) -> bool:
    """Whether a block could be asked, as far as its reader can tell."""
    return block.role not in ("comment", "code") and not block.skip


def separate(blocks: list[Block]) -> Separated:
    separated = Separated()
    columns = _directive_columns(blocks)
    for block in _with_wrapped_directives_joined(blocks):
        comment = _IN_COMMENT.search(block.text) if block.role == "comment" else None
        if _is_directive_field(block, columns):
            separated.add_directive(block.text, "field", block)
        elif comment:
            separated.add_directive(comment["body"], "comment", block)
        elif is_live_text(block) and _OPENING.search(block.text):
            _separate_inline(block, separated)
        else:
            separated.blocks.append(block)
    return separated


def parse(directive: Directive) -> tuple[Verb, Keep]:
    """Reads "mom: VERB RULES, REASON", and raises a `MomError` if it is malformed."""
    parts = _BODY.fullmatch(directive.body.strip())
    assert parts, "every part of the pattern is optional"
    word = parts["verb"].lower()
    if word not in _VERBS:
        raise unknown("directive", word, list(_VERBS))
    verb = _VERBS[word]
    reason = " ".join(parts["reason"].split())
    if verb != "on" and not reason:
        raise MomError(f"`mom: {verb}` needs a reason after a comma; {_how_to_write(verb)}")
    rules = tuple(parts["rules"].split())
    return verb, Keep(reason, rules, directive.holder.location.label)


def _how_to_write(verb: Verb) -> str:
    return f"write `mom: {verb}, REASON` or `mom: {verb} RULE, REASON`"


def _separate_inline(block: Block, separated: Separated) -> None:
    text = block.text.substitute(_INLINE, "").stripped()
    if unclosed := _OPENING.search(text):
        problem = f"this directive is never closed; {_how_to_write('keep')}"
        separated.problems.append(f"at {block.location.label}: {problem}")
        text = text.slice(0, unclosed.start()).stripped()
    if text:
        separated.blocks.append(attrs.evolve(block, text=text))
    for inline in _INLINE.finditer(block.text):
        if inline["html"] and not text:
            # Alone on its line, a comment is about what comes next, whatever is right above it.
            separated.add_directive(inline["html"], "comment", attrs.evolve(block, follows=False))
        else:
            body = inline["square"] or inline["html"] or inline["round"]
            separated.add_directive(body, "bracket", block)


def _is_directive_field(block: Block, directive_columns: set[Address]) -> bool:
    if block.role == "cell":
        return _column_of(block) in directive_columns and not _is_named_mom(block)
    return block.role == "value" and block.address[-1:] == ("mom",)


def _directive_columns(blocks: list[Block]) -> set[Address]:
    """The columns whose header is "mom". In or below a row that asks, "mom" is only an answer."""
    columns: set[Address] = set()
    tables_with_questions: set[Address] = set()
    cells = [block for block in blocks if block.role == "cell"]
    for table_and_row, cells_in_row in groupby(cells, lambda cell: cell.address[:2]):
        table = table_and_row[:1]
        row = list(cells_in_row)
        if any("?" in cell.text for cell in row):
            tables_with_questions.add(table)
        elif table not in tables_with_questions:
            columns.update(_column_of(cell) for cell in row if _is_named_mom(cell))
    return columns


def _column_of(cell: Block) -> Address:
    """A cell's address is (table, row, column). This leaves out the row."""
    return cell.address[::2]


def _is_named_mom(cell: Block) -> bool:
    return cell.text.lower() == "mom"


def _with_wrapped_directives_joined(blocks: list[Block]) -> Iterator[Block]:
    index = 0
    while index < len(blocks):
        block = blocks[index]
        index += 1
        if ("[" in block.text or "<!--" in block.text) and _is_unclosed(block.text):
            below = blocks[index : index + _MOST_CONTINUATION_LINES]
            rest = _lines_that_close(block.text, below)
            if rest:
                block = attrs.evolve(block, text=joined([block.text, *rest], " "))
                index += len(rest)
        yield block


def _lines_that_close(unclosed: str, below: list[Block]) -> list[str]:
    """The lines that a wrapped directive runs on over, or none if they do not close it."""
    lines: list[str] = []
    for block in below:
        if not block.follows:
            break
        lines.append(block.text)
        if not _is_unclosed(" ".join([unclosed, *lines])):
            return lines
    return []


def _is_unclosed(text: str) -> bool:
    return bool(_OPENING.search(_INLINE.sub("", text)))
