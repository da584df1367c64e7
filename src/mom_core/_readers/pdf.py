"""PDF files, through PDFium."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2

from mom_core._base.errors import MomError, describe
from mom_core._model.blocks import Block, Location
from mom_core._readers.model import Source

_PDFIUM = threading.Lock()  # It is not thread-safe.
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d+(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE)
_MARKER = re.compile(r"[\W\d]+|o|Q\d+|\(?\w{1,4}[.)]")
_MARGIN = 0.08
_GUTTER = 1.5  # In line heights. A space, even in justified text, is well under one.


class _Line(NamedTuple):
    """A line of the page, or of one cell of a table."""

    text: str
    baseline: float
    in_margin: bool


def read(source: Source) -> Iterator[Block]:
    if b"%PDF-" not in source.data[:1024]:
        raise MomError("this is not a real PDF; if it is plain text, use --as text")
    with _PDFIUM:
        pages = _pages(source.data)
    if not any(pages):
        raise MomError("this PDF has no text, so it is probably a scan; run text recognition (OCR) on it first")
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        source.notices.append(f"no text on page {', '.join(blank)}; if that is a scan, it was not checked")
    repeats = Counter(shape for page in pages for shape in {_shape(line.text) for line in page if line.in_margin})
    pitch = _pitch(pages)
    for number, page in enumerate(pages, 1):
        place, above = Location(f"p{number}"), None
        for index, line in enumerate(page):
            text = line.text
            running = line.in_margin and repeats[_shape(text)] >= max(2, len(pages) // 2) and not text.endswith("?")
            if running or ((line.in_margin or index in (0, len(page) - 1)) and _PAGE_NUMBER.fullmatch(text)):
                yield Block(text, place, follows=True, skip="a page header or footer")
            else:
                yield Block(text, place, follows=not (above and pitch and _is_apart(above, line, pitch)))
                above = line


def _runs_on(above: _Line, below: _Line) -> bool:
    return above.text[-1].isalpha() and below.text[0].islower() and " " in below.text[3:]


def _pitch(pages: list[list[_Line]]) -> float | None:
    """The distance between two lines of one paragraph, if any sentence shows it."""
    steps = [one.baseline - two.baseline for page in pages for one, two in pairwise(page) if _runs_on(one, two)]
    return median(down) if (down := [step for step in steps if step > 1]) else None


def _is_apart(above: _Line, below: _Line, pitch: float) -> bool:
    """A gap starts a paragraph. A step up or sideways starts a cell or a column, into which a sentence may run."""
    step = above.baseline - below.baseline
    return not (0.3 * pitch < step < 1.2 * pitch or (abs(step) > 1 and _runs_on(above, below)))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _pages(data: bytes) -> list[list[_Line]]:
    try:
        document = pypdfium2.PdfDocument(data)
        try:
            return [list(_lines(page)) for page in document]
        finally:
            document.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise MomError("this PDF needs a password; save a copy without one") from None
        raise MomError(f"this PDF is damaged or cut short ({describe(error)}); export it again") from None


def _lines(page: pypdfium2.PdfPage) -> Iterator[_Line]:
    characters, height = page.get_textpage(), page.get_height()
    last = characters.count_chars() - 1
    whole = characters.get_text_range() if last >= 0 else ""
    for line in re.finditer(r"\S[^\r\n]*", whole):
        for start, end in pairwise([line.start(), *_cell_starts(characters, line, last), line.end()]):
            bottom = characters.get_charbox(min(start, last), loose=True)[1]
            # PDFium marks a word that was hyphenated across lines.
            if text := re.sub("[\x02\ufffe]", "", whole[start:end]).strip():
                yield _Line(text, bottom, not _MARGIN * height < bottom < (1 - _MARGIN) * height)
    characters.close()
    page.close()


def _cell_starts(characters: pypdfium2.PdfTextPage, line: re.Match[str], last: int) -> Iterator[int]:
    """Where a wide gap parts the line. The gap after a bullet, a number or a colon does not count."""
    if line.end() > last + 1 or characters.count_rects(line.start(), len(line[0])) < 2:
        return
    for gap in re.finditer(r"(?<=[^\s:]) +(?=\S)", line[0]):
        before, after = (characters.get_charbox(line.start() + at, loose=True) for at in (gap.start() - 1, gap.end()))
        if after[0] - before[2] > _GUTTER * (after[3] - after[1]) and not _MARKER.fullmatch(line[0], 0, gap.start()):
            yield line.start() + gap.end()
