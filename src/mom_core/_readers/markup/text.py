"""Plain text: one block for each line that is not blank."""

from collections.abc import Iterator

from mom_core._model.blocks import Block
from mom_core._readers.lines import lines_of, mapped_text
from mom_core._readers.model import Source


def read(source: Source) -> Iterator[Block]:
    return lines_of(mapped_text(source))
