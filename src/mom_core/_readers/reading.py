"""From a path to a source, and from a source to blocks that are single lines."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

import attrs

from mom_core._base.errors import MomError, describe, switch_off
from mom_core._base.files import decode
from mom_core._model.blocks import Block, Location, place_of
from mom_core._model.text import MappedText, single_spaced
from mom_core._readers import choice
from mom_core._readers.lines import LINE_END, lines_of
from mom_core._readers.model import Reader, Source

_NO_BREAK_SPACE = re.compile("\xa0")


def open_source(
    path: str | os.PathLike[str], readers: Sequence[Reader], as_format: str | None
) -> Source:
    if os.path.exists(path):
        _refuse_by_name(os.fspath(path), readers, as_format)  # Before a long recording is read.
    return Source.of(path)


def _refuse_by_name(name: str, readers: Sequence[Reader], as_format: str | None) -> None:
    if not as_format and (advice := choice.advice(name)) and not choice.by_suffix(name, readers):
        raise MomError(advice)


def read_blocks(source: Source, readers: Sequence[Reader], as_format: str | None) -> list[Block]:
    """A plugin's reader may fail in any way, or give paragraphs."""
    _refuse_by_name(source.path, readers, as_format)
    reader = choice.for_source(source, readers, as_format)
    try:
        blocks = list(_single_lines(reader.read(source)))
    except MomError:
        raise
    except (Exception, SystemExit) as error:
        failed = f"the reader '{reader.name}' from {reader.source} failed"
        if reader.source == "mom-core":
            raise MomError(
                f"{failed}, which is a bug in mom; export the file in another format"
            ) from error
        raise MomError(f"{failed} ({describe(error)}); {switch_off(reader.source)}") from error
    return blocks if reader.source == "mom-core" else _found_in_their_lines(blocks, source)


def _single_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if not (isinstance(block, Block) and isinstance(block.location, Location)):
            raise TypeError(f"it gave {block!r:.80}, not a Block with a Location")
        text = block.text
        if "\xa0" in text or "\n" in text or text != text.strip():
            text = single_spaced(text) if block.skip else text.substitute(_NO_BREAK_SPACE, " ")
            for line in lines_of(text, block.location):
                follows = line.follows or block.follows
                yield attrs.evolve(block, text=line.text, location=line.location, follows=follows)
        elif text:
            yield block


def _found_in_their_lines(blocks: list[Block], source: Source) -> list[Block]:
    """A plugin gives plain strings. One that stands as it is on the line that it names gets its origin from there."""
    try:
        wanted = any(block.location.line for block in blocks)
        lines = list(MappedText.source(decode(source.data)[0]).pieces(LINE_END)) if wanted else []
    except MomError:
        return blocks
    for index, block in enumerate(blocks):
        place = block.location
        if (
            isinstance(place.line, int)
            and 0 < place.line <= len(lines)
            and not block.text.origin.runs
        ):
            line = lines[place.line - 1]
            if (at := line.find(block.text, (place.column or 1) - 1)) >= 0:
                text = line.slice(at, at + len(block.text))
                blocks[index] = attrs.evolve(block, text=text, location=place_of(text, place))
    return blocks
