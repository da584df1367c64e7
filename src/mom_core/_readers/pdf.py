"""PDF files, through PDFium."""

import re
import threading
from collections import Counter
from collections.abc import Iterator

import pypdfium2

from mom_core._errors import MomError, describe
from mom_core._readers.model import Block, Location, Source

_PDFIUM = threading.Lock()  # It is not thread-safe.
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d+(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE)
_MARGIN = 0.08
_Line = tuple[str, bool]  # The text, and whether it is in the top or bottom margin.


def read(source: Source) -> Iterator[Block]:
    if b"%PDF-" not in source.data[:1024]:
        raise MomError("this is not a real PDF; if it is plain text, use --as text")
    with _PDFIUM:
        pages = _pages(source.data)
    if not any(pages):
        raise MomError("this PDF has no text, so it is probably a scan; run text recognition (OCR) on it first")
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        source.notices.append(f"no text on page {', '.join(blank)}; if that is a scan, it was not checked")
    repeats = Counter(shape for page in pages for shape in {_shape(text) for text, outer in page if outer})
    for number, page in enumerate(pages, 1):
        place = Location(f"p{number}")
        for index, (text, outer) in enumerate(page):
            running = outer and repeats[_shape(text)] >= max(2, len(pages) // 2) and not text.endswith("?")
            numbered = (outer or index in (0, len(page) - 1)) and _PAGE_NUMBER.fullmatch(text)
            yield Block(text, place, follows=True, skip="a page header or footer" if running or numbered else None)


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
    for line in re.finditer(r"\S[^\r\n]*", characters.get_text_range() if last >= 0 else ""):
        bottom = characters.get_charbox(min(line.start(), last))[1]
        # PDFium marks a word that was hyphenated across lines.
        yield re.sub("[\x02\ufffe]", "", line[0]).strip(), not _MARGIN * height < bottom < (1 - _MARGIN) * height
    characters.close()
    page.close()
