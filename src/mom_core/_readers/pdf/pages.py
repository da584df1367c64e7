"""PDF files: which lines make a paragraph, and which are only headers, footers or page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from mom_core._base.errors import MomError
from mom_core._model.blocks import PAGE_MARGIN, STAMP, Block, Location
from mom_core._readers.model import Source
from mom_core._readers.pdf.hyphens import Hyphens
from mom_core._readers.pdf.lines import Line, Page, pages_of
from mom_core._readers.pdf.order import in_reading_order

Lines = list[Line]
"""The lines of one page, in reading order."""

_SIGNATURE_WITHIN = 1024
"""A PDF may have other bytes before its signature, but no more than this."""
_PAGE_NUMBER = re.compile(
    r"""
    [-– ]*
    (?:page[ ])? \d+
    (?: [ ]? (?:of|/) [ ]? \d+ )?   # the number of pages
    [-– ]*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUESTION_END = re.compile(r"\?(?!\w)")
"""A web address in a stamp may have a question mark too, but inside it."""
_SMALLEST_STEP = 1
"""Two lines that are no more than this many points apart in height stand side by side."""
# The next line of a paragraph is lower by between these multiples of the usual line spacing.
_TIGHTEST_SPACING = 0.3
_WIDEST_SPACING = 1.2
_LIST_MARKER_WIDTH = len("a) ")


def read(source: Source) -> Iterator[Block]:
    if b"%PDF-" not in source.data[:_SIGNATURE_WITHIN]:
        raise MomError("this is not a real PDF; if it is plain text, use --as text")
    pages = pages_of(source.data)
    if all(not page.lines or _has_only_a_stamp(page) for page in pages):
        raise MomError(
            "this PDF has no text, so it is probably a scan; run text recognition (OCR) on it first"
        )
    ordered_lines = [list(in_reading_order(page.lines)) for page in pages]
    layout = _Layout(ordered_lines)
    blank_pages = []
    picture_pages = []
    for number, (page, lines) in enumerate(zip(pages, ordered_lines, strict=True), 1):
        place = Location(f"p{number}")
        if _has_only_a_stamp(page):
            blocks = [Block(line.text, place, skip=STAMP) for line in lines]
        else:
            blocks = list(layout.blocks(lines, place))
        yield from blocks
        if all(block.skip for block in blocks):
            blank_pages.append(str(number))
        elif page.is_picture and not _asks(page):
            picture_pages.append(str(number))
    for numbers, how_much in ((blank_pages, "no"), (picture_pages, "little")):
        if numbers:
            where = ", ".join(numbers)
            source.unread.append(
                f"{how_much} text on page {where}; if that is a scan, it was not checked"
            )


def _has_only_a_stamp(page: Page) -> bool:
    """A scanner or a clerk adds a few words to a scan. A slide with a backdrop has sentences."""
    if not page.is_picture or _asks(page):
        return False
    return not any(line.text.endswith(".") for line in page.lines if not line.in_margin)


def _asks(page: Page) -> bool:
    return any(_QUESTION_END.search(line.text) for line in page.lines)


class _Layout:
    """What the document as a whole shows about how to read each of its pages."""

    def __init__(self, pages: list[Lines]) -> None:
        self._running_texts = _running_texts(pages)
        self._line_spacing = _line_spacing(pages)
        self._hyphens = Hyphens(line.text for page in pages for line in page)

    def blocks(self, page: Lines, place: Location) -> Iterator[Block]:
        above: Line | None = None
        for index, line in enumerate(page):
            text = self._hyphens.mended(line.text)
            at_edge = line.in_margin or index in (0, len(page) - 1)
            is_page_number = at_edge and _PAGE_NUMBER.fullmatch(text)
            if is_page_number or self._is_header_or_footer(line, text):
                yield Block(text, place, follows=True, skip=PAGE_MARGIN)
            else:
                yield Block(text, place, follows=self._may_continue(above, line))
                above = line

    def _is_header_or_footer(self, line: Line, text: str) -> bool:
        """A question never counts as one, so that it is checked even if every page has it."""
        if not line.in_margin or text.endswith("?"):
            return False
        return _with_numbers_alike(line.text) in self._running_texts

    def _may_continue(self, above: Line | None, below: Line) -> bool:
        """Whether a line may be part of the same paragraph as the one before it."""
        if above is None or self._line_spacing is None:
            return True
        step = above.last_baseline - below.baseline
        if _TIGHTEST_SPACING * self._line_spacing < step < _WIDEST_SPACING * self._line_spacing:
            return True
        # Any other step starts a paragraph, a cell or a column, unless a sentence runs across it.
        return abs(step) > _SMALLEST_STEP and _sentence_runs_on(above, below)


def _running_texts(pages: list[Lines]) -> set[str]:
    """The texts that stand in the margins of half of the pages, and of two at least."""
    pages_with: Counter[str] = Counter()
    for page in pages:
        pages_with.update({_with_numbers_alike(line.text) for line in page if line.in_margin})
    enough = max(2, len(pages) // 2)
    return {text for text, count in pages_with.items() if count >= enough}


def _with_numbers_alike(text: str) -> str:
    """A footer is the same from page to page apart from its number."""
    return re.sub(r"\d+", "0", text)


def _line_spacing(pages: list[Lines]) -> float | None:
    """The distance between two lines of one paragraph, if any sentence shows it."""
    steps = []
    for page in pages:
        for above, below in pairwise(page):
            step = above.last_baseline - below.baseline
            if step > _SMALLEST_STEP and _sentence_runs_on(above, below):
                steps.append(step)
    return median(steps) if steps else None


def _sentence_runs_on(above: Line, below: Line) -> bool:
    if not (above.text[-1].isalpha() and below.text[0].islower()):
        return False
    # A lone word in lower case may be a label or an option, unless it ends a sentence.
    has_several_words = " " in below.text[_LIST_MARKER_WIDTH:]
    return has_several_words or below.text.endswith(("?", "."))
