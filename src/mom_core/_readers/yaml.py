"""YAML, read as a stream of events: nothing is constructed, and an alias is never expanded."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import Any

import attrs
import yaml

from mom_core._errors import MomError, describe
from mom_core._limits import NESTING, too_deep
from mom_core._readers.model import Block, Source, at_line, lines_of

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_HASH = re.compile(r"(?<!\S)#")


@attrs.define
class _Frame:
    """An open list or mapping. In a mapping, keys and values take turns."""

    is_mapping: bool
    seen: int = 0
    key: str = ""


def read(source: Source) -> list[Block]:
    text = source.text()
    lines = text.split("\n")
    blocks: list[Block] = []
    edges: list[tuple[int, int]] = []
    try:
        for event, address in _scalars(text):
            start, end = event.start_mark, event.end_mark
            own_lines = event.style in ("|", ">")
            edges += [(start.line + 1, 0) if own_lines else (start.line, start.column), (end.line, end.column)]
            if address and own_lines:
                first = lines[min(start.line + 1, len(lines) - 1)]
                place = at_line(start.line + 2, len(first) - len(first.lstrip()) + 1)
                # Folding is left to the step that joins wrapped lines, so that each line keeps its number.
                written = "\n".join(lines[start.line + 1 : end.line + (end.column > 0)])
                blocks += lines_of(written, attrs.evolve(place, column=1), "value", address, runs_on=True)
            elif address:
                blocks += lines_of(
                    event.value, at_line(start.line + 1, start.column + 1 + bool(event.style)), "value", address
                )
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        if "nesting depth" in str(error.problem):
            raise too_deep(line) from None
        raise MomError(f"not valid YAML at line {line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise MomError(f"not valid YAML: {describe(error)}") from None
    return sorted([*blocks, *_comments(lines, edges)], key=lambda block: block.location.line or 0)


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


def _comments(lines: list[str], edges: list[tuple[int, int]]) -> Iterator[Block]:
    """The parser drops comments. One starts at a `#` that is not between the two edges of a scalar."""
    for index, line in enumerate(lines):
        for mark in _HASH.finditer(line) if "#" in line else ():
            if bisect(edges, (index, mark.start())) % 2 == 0:
                trailing = line[: mark.start()].strip()[-1:] not in "[{:|>-+"
                yield Block(line[mark.end() :].strip(), at_line(index + 1, mark.end()), "comment", follows=trailing)
                break
