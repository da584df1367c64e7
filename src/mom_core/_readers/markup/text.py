"""Plain text: one block for each line that is not blank."""

from collections.abc import Iterator

from mom_core._model.blocks import Block, at_line
from mom_core._readers.lines import filled_lines, mapped_text
from mom_core._readers.model import Source


def read(source: Source) -> Iterator[Block]:
    # This gives what `lines_of` would. It is quicker, because in a whole file the lines can be
    # counted, where `lines_of` must look each one up in the text's origin.
    text = mapped_text(source)
    number = 1
    previous_end = 0
    for start, end, indent, follows in filled_lines(text):
        number += text.count("\n", previous_end, start)
        column = start - text.rfind("\n", 0, start)
        place = at_line(number, column)
        yield Block(text.slice(start, end), place, level=indent, follows=follows)
        previous_end = end
