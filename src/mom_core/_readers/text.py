"""Plain text: one block for each line that is not blank."""

from collections.abc import Iterator

from mom_core._readers.model import Block, Location, Source


def read(source: Source) -> Iterator[Block]:
    follows = False
    for number, line in enumerate(source.text().split("\n"), 1):
        text = line.strip()
        if text:
            indent = len(line) - len(line.lstrip())
            level = len(line[:indent].expandtabs(4)) if indent else 0
            yield Block(text, Location(str(number), number, indent + 1), "paragraph", None, level, follows)
        follows = bool(text)
