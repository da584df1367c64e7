"""From stretches of formatted text to lines, each of which is bold or not."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.blocks import Block, Location, place_of
from mom_core._model.text import MappedText, joined
from mom_core._readers.lines import LINE

HIDDEN = "hidden or struck out"
DELETED = "deleted with tracked changes"

_MARKER = re.compile(r"[\W_]*+(?:(?:Q?\d+(?:\.\d+)*+[.):]?|[a-zA-Z][.)\]]|[ivx]{2,4}[.)]|o)\s)?")
_LETTER = re.compile(r"[^\W_]")
_QUESTION_END = re.compile(r"(\?[?!\"'”’)\]]*+)(?:\s*+[:–—-]+(?=\s))?\s*+")


class Stretch(NamedTuple):
    """Text of one look. `skip` says why it is not shown."""

    text: str
    bold: bool = False
    skip: str | None = None


class Line(NamedTuple):
    text: MappedText
    indent: int
    follows: bool
    bold: bool


def is_bold_weight(weight: str) -> bool:
    return weight in ("bold", "bolder", "600", "700", "800", "900")


def shown_lines(stretches: Sequence[Stretch]) -> Iterator[Line]:
    """A bold question that runs on in plain text counts as two lines, as the rest is often its answer."""
    shown = [each for each in stretches if not each.skip]
    text, last_end = joined(each.text for each in shown), -2
    plain = "".join(" " * len(each.text) if each.bold else each.text for each in shown)
    for found in LINE.finditer(text):
        (start, end), indent, follows = (
            found.span(2),
            len(found[1].expandtabs(4)),
            found.start() == last_end + 1,
        )
        bold_start, bold_end = _bold_opening(text, plain, start, end)
        is_bold, last_end = bold_start < bold_end, found.end()
        if is_bold and bold_end < end:
            mark = _QUESTION_END.match(
                text, max(text.rfind("?", bold_start, bold_end), bold_start), bold_end
            )
            if mark and not _LETTER.search(text, mark.end(), bold_end):
                yield Line(text.slice(start, mark.end(1)), indent, follows, True)
                start, follows = mark.end(), False
            is_bold = False
        yield Line(text.slice(start, end), indent, follows, is_bold)


def _bold_opening(text: str, plain: str, start: int, end: int) -> tuple[int, int]:
    """From the line's first letter to its first plain one. A list marker is passed over."""
    marker = _MARKER.match(text, start, end)
    first = marker and _LETTER.search(text, marker.end(), end)
    if not first:
        return start, start
    first_plain = _LETTER.search(plain, first.start(), end)
    return first.start(), first_plain.start() if first_plain else end


def paragraph_blocks(
    stretches: Sequence[Stretch],
    place: Location,
    role: str = "paragraph",
    level: int = 0,
    address: tuple[str | int, ...] = (),
    *,
    follows: bool = False,
) -> Iterator[Block]:
    """The lines of one paragraph, and then what it hides. `follows` is for its first line."""
    for number, line in enumerate(shown_lines(stretches)):
        if number and role == "item" and not address:
            kind, depth = "paragraph", level + 4
        else:
            kind, depth = "cell" if address else role, level + line.indent * (role == "paragraph")
        runs_on = line.follows if number else follows
        yield Block(
            line.text,
            place_of(line.text, place),
            kind,
            None,
            depth,
            runs_on,
            address,
            bold=line.bold,
        )
    for why in dict.fromkeys(each.skip for each in stretches if each.skip):
        text = joined(each.text for each in stretches if each.skip == why).stripped()
        if text:
            yield Block(text, place_of(text, place), skip=why)
