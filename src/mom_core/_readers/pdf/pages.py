"""PDF files: which lines make a paragraph, and which are only the page's furniture."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from mom_core._base.errors import MomError
from mom_core._model.blocks import PAGE_MARGIN, Block, Location
from mom_core._readers.model import Source
from mom_core._readers.pdf.hyphens import Hyphens
from mom_core._readers.pdf.lines import Line, pages_of
from mom_core._readers.pdf.order import in_reading_order

_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d+(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE)


def read(source: Source) -> Iterator[Block]:
    if b"%PDF-" not in source.data[:1024]:
        raise MomError("this is not a real PDF; if it is plain text, use --as text")
    pages = [list(in_reading_order(page)) for page in pages_of(source.data)]
    if not any(pages):
        raise MomError(
            "this PDF has no text, so it is probably a scan; run text recognition (OCR) on it first"
        )
    repeats = Counter(
        shape for page in pages for shape in {_shape(line.text) for line in page if line.in_margin}
    )
    pitch, hyphens, blank = _pitch(pages), Hyphens(line.text for page in pages for line in page), []
    for number, page in enumerate(pages, 1):
        place, above = Location(f"p{number}"), None
        for index, line in enumerate(page):
            text = hyphens.mended(line.text)
            running = (
                line.in_margin
                and repeats[_shape(line.text)] >= max(2, len(pages) // 2)
                and text[-1] != "?"
            )
            if running or (
                (line.in_margin or index in (0, len(page) - 1)) and _PAGE_NUMBER.fullmatch(text)
            ):
                yield Block(text, place, follows=True, skip=PAGE_MARGIN)
            else:
                yield Block(
                    text, place, follows=not (above and pitch and _is_apart(above, line, pitch))
                )
                above = line
        blank += [] if above else [str(number)]
    if blank:
        source.unread.append(
            f"no text on page {', '.join(blank)}; if that is a scan, it was not checked"
        )


def _runs_on(above: Line, below: Line) -> bool:
    is_phrase = " " in below.text[3:] or below.text.endswith(("?", "."))
    return above.text[-1].isalpha() and below.text[0].islower() and is_phrase


def _pitch(pages: list[list[Line]]) -> float | None:
    """The distance between two lines of one paragraph, if any sentence shows it."""
    steps = [
        one.last_baseline - two.baseline
        for page in pages
        for one, two in pairwise(page)
        if _runs_on(one, two)
    ]
    return median(down) if (down := [step for step in steps if step > 1]) else None


def _is_apart(above: Line, below: Line, pitch: float) -> bool:
    """A gap starts a paragraph. A step up or sideways starts a cell or a column, into which a sentence may run."""
    step = above.last_baseline - below.baseline
    return not (0.3 * pitch < step < 1.2 * pitch or (abs(step) > 1 and _runs_on(above, below)))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text)
