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
from mom_core._readers.model import BUILT_IN, Reader, Source

_NO_BREAK_SPACE = re.compile("\xa0")


def open_source(
    path: str | os.PathLike[str], readers: Sequence[Reader], as_format: str | None
) -> Source:
    """Reads the file, unless its name shows that this is no use, as with a long recording."""
    refusal = _refusal(os.fspath(path), readers, as_format)
    if refusal and os.path.exists(path):
        raise MomError(refusal)
    return Source.of(path)


def read_blocks(source: Source, readers: Sequence[Reader], as_format: str | None) -> list[Block]:
    """The file's blocks, each one line long. Any failure of the reader becomes a MomError."""
    if refusal := _refusal(source.path, readers, as_format):
        raise MomError(refusal)
    reader = choice.for_source(source, readers, as_format)
    try:
        blocks = _as_single_lines(reader.read(source))
    except MomError:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(reader, error) from error
    if reader.source == BUILT_IN:
        return blocks
    return _with_origins(blocks, source)


def _refusal(name: str, readers: Sequence[Reader], as_format: str | None) -> str | None:
    """Why a file of this name cannot be read, unless `--as` or a plugin gives it a reader."""
    if as_format:
        return None
    advice = choice.advice(name)
    if advice and not choice.by_suffix(name, readers):
        return advice
    return None


def _failure(reader: Reader, error: BaseException) -> MomError:
    failed = f"the reader '{reader.name}' from {reader.source} failed"
    if reader.source == BUILT_IN:
        return MomError(f"{failed}, which is a bug in mom; export the file in another format")
    return MomError(f"{failed} ({describe(error)}); {switch_off(reader.source)}")


def _as_single_lines(blocks: Iterable[Block]) -> list[Block]:
    """Later steps rely on trimmed single lines, but a plugin's reader may give anything."""
    lines: list[Block] = []
    for block in blocks:
        if not (isinstance(block, Block) and isinstance(block.location, Location)):
            raise TypeError(f"it gave {block!r:.80}, not a Block with a Location")
        text = block.text
        if "\xa0" in text or "\n" in text or text != text.strip():
            lines.extend(_tidied(block))
        elif text:
            lines.append(block)
    return lines


def _tidied(block: Block) -> Iterator[Block]:
    """The lines of a block, with ordinary spaces. A block that is skipped stays in one piece."""
    text = single_spaced(block.text) if block.skip else block.text.substitute(_NO_BREAK_SPACE, " ")
    for line in lines_of(text, block.location):
        follows = line.follows or block.follows
        yield attrs.evolve(block, text=line.text, location=line.location, follows=follows)


def _with_origins(blocks: list[Block], source: Source) -> list[Block]:
    """Finds a plugin's plain strings in the file, so that findings in them get a range."""
    if not any(block.location.line for block in blocks):
        return blocks
    try:
        text = decode(source.data).text
    except MomError:
        return blocks  # The plugin's format is not text.
    lines = list(MappedText.source(text).pieces(LINE_END))
    return [_with_origin(block, lines) for block in blocks]


def _with_origin(block: Block, lines: list[MappedText]) -> Block:
    """A block gets an origin only if its text stands unchanged on the line that it names."""
    place = block.location
    if block.text.origin.runs:
        return block
    if not isinstance(place.line, int) or not 0 < place.line <= len(lines):
        return block
    line = lines[place.line - 1]
    column = place.column or 1
    start = line.find(block.text, column - 1)
    if start < 0:
        return block
    text = line.slice(start, start + len(block.text))
    return attrs.evolve(block, text=text, location=place_of(text, place))
