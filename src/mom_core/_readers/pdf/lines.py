"""The lines of a PDF's pages and where they are, through PDFium.

Positions are in points on the upright page, and a lower line has a smaller baseline.
"""

import re
import threading
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pypdfium2

from mom_core._base.errors import MomError
from mom_core._readers.pdf.geometry import Box, share_of_pictures, upright_rotation

BREAK = "\ufffe"
"""Stands for a hyphen at the end of a line. PDFium joins the next line on to it."""
_OTHER_BREAK = "\x02"
"""PDFium sometimes gives this in place of `BREAK`."""

_PDFIUM_LOCK = threading.Lock()
"""PDFium is not thread-safe."""

_TRIMMED_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_SPACES_NOT_AFTER_COLON = re.compile(r"(?<=[^\s:]) +(?=\S)")
_LIST_MARKER = re.compile(
    r"""
      [\W\d]+           # a bullet or a number
    | o                 # Word's hollow bullet
    | Q\d+
    | \(? \w{1,4} [.)]  # a) or (iv)
    """,
    re.VERBOSE,
)
_MARGIN = 0.08
"""The share of a page's height, at its top and at its bottom, where headers and footers stand."""
_CELL_GAP = 1.5
"""How many line heights apart two cells are. A space, even in justified text, is well under one."""
_MOST_WORDS_IN_STAMP = 20
_SMALLEST_SCAN = 0.4
"""The share of a page that a scan covers at least. A sheet may be scanned on to a larger page."""


class Line(NamedTuple):
    """A line of the page, or of one cell of a table."""

    text: str
    baseline: float
    last_baseline: float
    """It is lower than `baseline` if the text has a `BREAK`, and so covers several lines."""
    left: float
    right: float
    height: float
    in_margin: bool


class Page(NamedTuple):
    lines: list[Line]
    is_picture: bool
    """It is mostly picture, with too few words to be the text of that picture."""


def pages_of(data: bytes) -> list[Page]:
    with _PDFIUM_LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                return [_read_page(page) for page in document]
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise MomError("this PDF needs a password; save a copy without one") from None
            raise MomError("this PDF is damaged or cut short; export it again") from None


def _read_page(page: pypdfium2.PdfPage) -> Page:
    characters = page.get_textpage()
    rotation = upright_rotation(characters)
    if rotation != page.get_rotation():
        # PDFium orders the words of a line as the page is shown, so it must be shown upright.
        characters.close()
        page.set_rotation(rotation)
        characters = page.get_textpage()
    lines = list(_PageText(characters, Box(*page.get_bbox()), rotation).lines())
    words_in_body = sum(len(line.text.split()) for line in lines if not line.in_margin)
    is_picture = words_in_body <= _MOST_WORDS_IN_STAMP and share_of_pictures(page) >= _SMALLEST_SCAN
    characters.close()
    page.close()
    return Page(lines, is_picture)


class _PageText:
    def __init__(self, characters: pypdfium2.PdfTextPage, paper: Box, rotation: int) -> None:
        self._characters = characters
        self._count: int = characters.count_chars()
        self._paper = paper.turned(rotation)
        self._rotation = rotation

    def lines(self) -> Iterator[Line]:
        if self._count <= 0:
            return
        page_text = self._characters.get_text_range().replace(_OTHER_BREAK, BREAK)
        for row in _TRIMMED_LINE.finditer(page_text):
            cell_edges = [row.start(), *self._cell_starts(row), row.end()]
            for start, end in pairwise(cell_edges):
                text = page_text[start:end].rstrip()
                if text.strip(BREAK):
                    yield self._line(text, start)

    def _line(self, text: str, start: int) -> Line:
        first = self._box(start)
        last = self._box(start + len(text) - 1)
        margin = _MARGIN * self._paper.height
        in_body = self._paper.bottom + margin < first.bottom < self._paper.top - margin
        return Line(
            text,
            baseline=first.bottom,
            last_baseline=last.bottom if BREAK in text else first.bottom,
            left=first.left,
            right=max(first.right, last.right),
            height=first.height,
            in_margin=not in_body,
        )

    def _cell_starts(self, row: re.Match[str]) -> Iterator[int]:
        """Where a wide gap parts a row. The gap after a list marker or a colon does not count."""
        if row.end() > self._count:
            return
        text = row[0]
        # Text that fits one rectangle has no wide gap, and this is quicker than measuring each.
        if self._characters.count_rects(row.start(), len(text)) < 2:
            return
        for spaces in _SPACES_NOT_AFTER_COLON.finditer(text):
            before = self._box(row.start() + spaces.start() - 1)
            after = self._box(row.start() + spaces.end())
            is_wide = after.left - before.right > _CELL_GAP * after.height
            if is_wide and not _LIST_MARKER.fullmatch(text, 0, spaces.start()):
                yield row.start() + spaces.end()

    def _box(self, index: int) -> Box:
        # The text that PDFium gives can be longer than its count of characters.
        index = min(index, self._count - 1)
        return Box(*self._characters.get_charbox(index, loose=True)).turned(self._rotation)
