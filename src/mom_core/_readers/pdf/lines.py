"""The lines of a PDF's pages and where they are, through PDFium."""

import re
import threading
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pypdfium2

from mom_core._base.errors import MomError

BREAK = "\ufffe"
"""Stands for a hyphen at the end of a line. PDFium joins the next line on."""

_PDFIUM = threading.Lock()  # It is not thread-safe.
_MARKER = re.compile(r"[\W\d]+|o|Q\d+|\(?\w{1,4}[.)]")
_MARGIN = 0.08
_GUTTER = 1.5  # In line heights. A space, even in justified text, is well under one.


class Line(NamedTuple):
    """A line of the page, or of one cell of a table. One with a `BREAK` in it ends lower than it starts."""

    text: str
    baseline: float
    last_baseline: float
    left: float
    right: float
    height: float
    in_margin: bool


def pages_of(data: bytes) -> list[list[Line]]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                return [list(_lines(page)) for page in document]
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise MomError("this PDF needs a password; save a copy without one") from None
            raise MomError("this PDF is damaged or cut short; export it again") from None


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    characters, height = page.get_textpage(), page.get_height()
    last = characters.count_chars() - 1
    whole = characters.get_text_range().replace("\x02", BREAK) if last >= 0 else ""
    for line in re.finditer(r"\S(?:[^\r\n]*\S)?", whole):
        for start, end in pairwise(
            [line.start(), *_cell_starts(characters, line, last), line.end()]
        ):
            text = whole[start:end].rstrip()
            first, final = (
                characters.get_charbox(min(at, last), loose=True)
                for at in (start, start + len(text) - 1)
            )
            bottom, in_margin = first[1], not _MARGIN * height < first[1] < (1 - _MARGIN) * height
            if text.strip(BREAK):
                lowest = final[1] if BREAK in text else bottom
                yield Line(
                    text,
                    bottom,
                    lowest,
                    first[0],
                    max(final[2], first[2]),
                    first[3] - bottom,
                    in_margin,
                )
    characters.close()
    page.close()


def _cell_starts(
    characters: pypdfium2.PdfTextPage, line: re.Match[str], last: int
) -> Iterator[int]:
    """Where a wide gap parts the line. The gap after a bullet, a number or a colon does not count."""
    if line.end() > last + 1 or characters.count_rects(line.start(), len(line[0])) < 2:
        return
    for gap in re.finditer(r"(?<=[^\s:]) +(?=\S)", line[0]):
        before, after = (
            characters.get_charbox(line.start() + at, loose=True)
            for at in (gap.start() - 1, gap.end())
        )
        if after[0] - before[2] > _GUTTER * (after[3] - after[1]) and not _MARKER.fullmatch(
            line[0], 0, gap.start()
        ):
            yield line.start() + gap.end()
