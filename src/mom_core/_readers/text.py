"""Plain text: one block for each line that is not blank."""

from collections.abc import Iterator

from mom_core._readers.model import Block, Source, at_line, lines_of


def read(source: Source) -> Iterator[Block]:
    return lines_of(source.text(), at_line(1), runs_on=True)
