"""The lines of one cell or value, turned into what the later steps expect."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import attrs

from mom_core._readers.model import Block
from mom_core._script.lists import has_marker
from mom_core._script.wording import AVOID_SENTENCE, BAD_LABEL, NOTE_LABEL

ASKED = "question"
"""The role of text whose column or key says that it is asked, whatever it looks like."""


def merged(lines: Sequence[Block], **changes: object) -> Block:
    """Several lines as one block, at the place of the first."""
    keeps = tuple(dict.fromkeys(keep for line in lines for keep in line._keeps))
    return attrs.evolve(lines[0], text="".join(map(_with_gap, lines)).rstrip(), keeps=keeps, **changes)  # type: ignore[arg-type]


def offsets(lines: Sequence[Block]) -> Iterator[int]:
    """Where each line starts in the merged text."""
    return accumulate((len(_with_gap(line)) for line in lines[:-1]), initial=0)


def _with_gap(line: Block) -> str:
    """A line that ends in a hyphen broke inside a word."""
    return line.text if line.text.endswith("-") and line.text[-2:-1].isalpha() else line.text + " "


def passage(lines: Sequence[Block], *, asked: bool) -> Iterator[Block]:
    """One block, unless the lines are a little document of their own, with paragraphs, a list or notes."""
    if len(lines) == 1 or all(line.follows and not _stands_apart(line.text) for line in lines[1:]):
        yield merged(lines, role=ASKED if asked else "cell", level=0)
    else:
        yield from (attrs.evolve(line, role="paragraph") for line in lines)


def _stands_apart(text: str) -> bool:
    return has_marker(text) or any(words.re.match(text) for words in (NOTE_LABEL, BAD_LABEL, AVOID_SENTENCE))
