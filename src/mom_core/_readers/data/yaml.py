"""YAML, read as a stream of events: nothing is constructed, and an alias is never expanded."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import attrs
import yaml

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, too_deep
from mom_core._model.blocks import Address, Block
from mom_core._model.text import MappedText
from mom_core._readers.lines import block_of, line_number, lines_of, mapped_text
from mom_core._readers.model import Source

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_BEFORE_CONTENT = re.compile(
    r"""
    (?: [&!] \S* \s* )*     # an anchor and a tag
    (?: [|>] .* \n? )?      # the header of a block scalar
    """,
    re.VERBOSE,
)
_LINE_BREAKS = r"(?<![ \t])[ \t]*+\n[ \t\n]*"
_ESCAPE = r"\\(?:x\w\w|u\w{4}|U\w{8}|\n[ \t]*|.)"
# For each style of quoting, the pieces that do not stand for themselves.
_SPECIAL = {
    "": re.compile(_LINE_BREAKS),
    "'": re.compile(f"''|{_LINE_BREAKS}"),
    '"': re.compile(f"{_ESCAPE}|{_LINE_BREAKS}"),
}
_HASH = re.compile(r"(?<!\S)#")
# A comment after one of these is about the lines below it, and not about its own line.
_OPENING_MARKS = ("[", "{", ":", "|", ">", "-", "+")


class _Scalar(NamedTuple):
    start: int
    end: int
    style: str
    """The quotation mark, `|` or `>` for a block scalar, or nothing for a plain one."""
    address: Address
    """Empty for a key that is only a name."""


@attrs.define
class _Collection:
    """An open list or mapping. In a mapping, keys and values take turns."""

    is_mapping: bool
    nodes_seen: int = 0
    last_key: str = ""

    @property
    def expects_key(self) -> bool:
        return self.is_mapping and self.nodes_seen % 2 == 0

    @property
    def step(self) -> str | int:
        """The key or the index of the current value."""
        return self.last_key if self.is_mapping else self.nodes_seen


def read(source: Source) -> list[Block]:
    text = mapped_text(source)
    blocks: list[Block] = []
    scalar_edges: list[int] = []
    try:
        for scalar in _scalars(str(text)):
            scalar_edges += [scalar.start, scalar.end]
            if scalar.address:
                blocks += lines_of(_value(text, scalar), role="value", address=scalar.address)
    except yaml.MarkedYAMLError as error:
        raise _error_at_line(error) from None
    except (yaml.YAMLError, ValueError) as error:
        problem = " ".join(str(error).split())
        raise MomError(f"not valid YAML: {problem}") from None
    blocks += _comments(text, scalar_edges)
    return sorted(blocks, key=line_number)


def _error_at_line(error: yaml.MarkedYAMLError) -> MomError:
    line = _line_of(error.problem_mark or error.context_mark)
    if "nesting depth" in str(error.problem):
        return too_deep(line)  # The parser has a limit of its own, with no special exception.
    return MomError(f"not valid YAML at line {line}: {error.problem}")


def _line_of(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1


def _scalars(text: str) -> Iterator[_Scalar]:
    # The outermost collection is the list of the file's documents.
    collections = [_Collection(is_mapping=False)]
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.ScalarEvent):
            yield _scalar(text, event, _address(event.value, collections))
            if collections[-1].expects_key:
                collections[-1].last_key = event.value
            collections[-1].nodes_seen += 1
        elif isinstance(event, yaml.AliasEvent):
            collections[-1].nodes_seen += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(collections) > NESTING:
                raise too_deep(_line_of(event.start_mark))
            collections.append(_Collection(is_mapping=isinstance(event, yaml.MappingStartEvent)))
        elif isinstance(event, yaml.CollectionEndEvent):
            collections.pop()
            collections[-1].nodes_seen += 1


def _address(value: str, collections: list[_Collection]) -> Address:
    """A key has an address only if it is several words, because then it may be a question."""
    innermost = collections[-1]
    if not innermost.expects_key:
        return tuple(collection.step for collection in collections)
    if " " not in value:
        return ()
    outer_steps = [collection.step for collection in collections[:-1]]
    return (*outer_steps, "", innermost.nodes_seen)


def _scalar(text: str, event: Any, address: Address) -> _Scalar:
    start = event.start_mark.index
    end = event.end_mark.index
    if opening := _BEFORE_CONTENT.match(text, start, end):
        start = opening.end()
    return _Scalar(start, end, event.style or "", address)


def _value(text: MappedText, scalar: _Scalar) -> MappedText:
    """What a scalar says. The parser gives that too, but without the place of each character."""
    written = text.slice(scalar.start, scalar.end)
    if scalar.style in ("|", ">"):
        # A later step joins wrapped lines. Folding them here would run a list into one line.
        return written
    if scalar.style:
        written = written.slice(1, len(written) - 1)
    quote = scalar.style or '"'
    return written.substitute(_SPECIAL[scalar.style], lambda special: _meaning(special[0], quote))


@lru_cache(maxsize=256)
def _meaning(special: str, quote: str) -> str:
    """Asks the parser what an escape or a line break means, when it stands between two letters."""
    value = yaml.load(f"{quote}a{special}a{quote}", LOADER)
    return str(value)[1:-1]


def _comments(text: MappedText, scalar_edges: list[int]) -> Iterator[Block]:
    """The parser drops comments, so this looks for each `#` that is outside every scalar."""
    comment_end = 0
    for hash_mark in _HASH.finditer(text):
        start = hash_mark.start()
        # Starts and ends take turns, so an odd number of edges before a place puts it in a scalar.
        is_in_scalar = bisect(scalar_edges, start) % 2 == 1
        if is_in_scalar or start < comment_end:
            continue
        comment_end = text.find("\n", start)
        if comment_end < 0:
            comment_end = len(text)
        line_start = text.rfind("\n", 0, start) + 1
        before = text[line_start:start].strip()
        is_trailing = bool(before) and not before.endswith(_OPENING_MARKS)
        comment = text.slice(hash_mark.end(), comment_end).stripped()
        yield block_of(comment, "comment", follows=is_trailing)
