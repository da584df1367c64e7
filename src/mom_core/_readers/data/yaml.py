"""YAML, read as a stream of events: nothing is constructed, and an alias is never expanded."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import attrs
import yaml

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, too_deep
from mom_core._model.blocks import Block
from mom_core._model.text import MappedText
from mom_core._readers.lines import block_of, lines_of, mapped_text
from mom_core._readers.model import Source

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_HASH = re.compile(r"(?<!\S)#")
_OPENING = re.compile(
    r"(?:[&!]\S*\s*)*(?:[|>].*\n?)?"
)  # An anchor, a tag, and the header of a block.
_FOLD = r"(?<![ \t])[ \t]*+\n[ \t\n]*"
_SPECIAL = {
    "": re.compile(_FOLD),
    "'": re.compile(f"''|{_FOLD}"),
    '"': re.compile(rf"\\(?:x\w\w|u\w{{4}}|U\w{{8}}|\n[ \t]*|.)|{_FOLD}"),
}


@attrs.define
class _Frame:
    """An open list or mapping. In a mapping, keys and values take turns."""

    is_mapping: bool
    seen: int = 0
    key: str = ""


def read(source: Source) -> list[Block]:
    text = mapped_text(source)
    blocks: list[Block] = []
    edges: list[int] = []
    try:
        for event, address in _scalars(str(text)):
            opening = _OPENING.match(text, event.start_mark.index, event.end_mark.index)
            start, end = opening.end() if opening else event.start_mark.index, event.end_mark.index
            edges += [start, end]
            if address:
                blocks += lines_of(
                    _value(text.slice(start, end), event.style), role="value", address=address
                )
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        if "nesting depth" in str(error.problem):
            raise too_deep(line) from None
        raise MomError(f"not valid YAML at line {line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise MomError(f"not valid YAML: {' '.join(str(error).split())}") from None
    return sorted([*blocks, *_comments(text, edges)], key=lambda block: block.location.line or 0)


def _value(written: MappedText, style: str | None) -> MappedText:
    """A block is not folded here, but by the step that joins wrapped lines, so that a list in it stays a list."""
    if style in ("|", ">"):
        return written
    if style:
        written = written.slice(1, len(written) - 1)
    return written.substitute(_SPECIAL[style or ""], lambda found: _meaning(found[0], style or '"'))


@lru_cache(maxsize=256)
def _meaning(special: str, quote: str) -> str:
    return str(yaml.load(f"{quote}a{special}a{quote}", _LOADER))[1:-1]


def _scalars(text: str) -> Iterator[tuple[Any, tuple[str | int, ...]]]:
    """Each scalar with its address. A key has one only if it is a phrase, because then it may be a question."""
    frames = [_Frame(is_mapping=False)]
    for event in yaml.parse(text, _LOADER):
        frame = frames[-1]
        if isinstance(event, yaml.CollectionStartEvent):
            frames.append(_Frame(isinstance(event, yaml.MappingStartEvent)))
            if len(frames) > NESTING + 1:
                raise too_deep(event.start_mark.line + 1 if event.start_mark else 1)
        elif isinstance(event, yaml.CollectionEndEvent):
            frames.pop()
            frames[-1].seen += 1
        elif isinstance(event, yaml.NodeEvent):
            if isinstance(event, yaml.ScalarEvent):
                address = tuple(each.key if each.is_mapping else each.seen for each in frames)
                if frame.is_mapping and frame.seen % 2 == 0:
                    frame.key = event.value
                    address = (*address[:-1], "", frame.seen) if " " in event.value else ()
                yield event, address
            frame.seen += 1


def _comments(text: MappedText, edges: list[int]) -> Iterator[Block]:
    """The parser drops comments. One starts at a `#` that is not between the two edges of a scalar."""
    end = 0
    for mark in _HASH.finditer(text):
        if mark.start() >= end and bisect(edges, mark.start()) % 2 == 0:
            start, end = (
                text.rfind("\n", 0, mark.start()) + 1,
                text.find("\n", mark.end()) % (len(text) + 1),
            )
            trailing = text[start : mark.start()].strip()[-1:] not in "[{:|>-+"
            yield block_of(text.slice(mark.end(), end).stripped(), "comment", follows=trailing)
