"""Word files, read as a stream of paragraphs."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from mom_core._base.errors import MomError
from mom_core._model.blocks import CONTENTS, Block
from mom_core._readers.data.qualtrics_word import SurveyExport
from mom_core._readers.flow import Flow
from mom_core._readers.model import Source
from mom_core._readers.office import word_runs
from mom_core._readers.office.archive import ZIP_SIGNATURE, Package
from mom_core._readers.office.word_chunks import chunk_blocks
from mom_core._readers.office.word_joins import with_paragraphs_joined
from mom_core._readers.office.word_styles import Style, Styles, kind_of, style_id_of
from mom_core._readers.stretches import Stretch
from mom_core._readers.xml_stream import Event, number, replayed

_PASSED_OVER = ("Fallback", "tblPrChange", "trPrChange", "tcPrChange")
"""A copy for older programs, and the layout that a table had before a tracked change."""
_READ_WHOLE = frozenset({"p", *_PASSED_OVER})
"""Nothing inside an element that is read whole comes as an event of its own."""
_NOTHING_ANCHORED_IN = frozenset({"pPr", "rPr", "Fallback", *word_runs.REMOVED})
_EMBEDDED = {
    "OLEObject": "embedded object",
    "objectEmbed": "embedded object",
    "relIds": "SmartArt diagram",
}
_CONTENTS_STYLE = re.compile(r"toc ?\d|table ?of ?figures")
_PAGE_NUMBER = re.compile(r"\t\s*(?:\d+|[ivx]+)\s*$")
_PAGE_NUMBER_WITHIN = 12
"""Only this many characters at the end of a paragraph are searched for a page number."""


def read(source: Source) -> Iterator[Block]:
    return _Document(Package(source.data, "Word"), source.unread).blocks()


class _Document:
    def __init__(self, package: Package, unread: list[str]) -> None:
        self._package = package
        self._unread = unread
        self._part = package.main_part("word/document.xml")
        self._links = package.links(self._part)
        styles_part = package.linked(self._part, "styles", "word/styles.xml")
        self._styles = Styles(package.elements(styles_part, "style"))
        self._flow = Flow()
        self._survey = SurveyExport()
        self._in_contents_frame = False
        self._has_pictures = False

    def blocks(self) -> Iterator[Block]:
        events = self._package.events(self._part, _READ_WHOLE)
        root_tag, _ = next(events)
        if root_tag != "document":
            raise MomError(
                "this is an Office file, but not a Word document; export it as .docx, .xlsx or PDF"
            )
        has_text = False
        for block in self._body(events):
            has_text = True
            yield block
        if self._has_pictures and not has_text:
            self._unread.append(
                "it has pictures and no text; if they are scans, run text recognition (OCR) on them"
            )

    def _body(self, events: Iterable[Event]) -> Iterator[Block]:
        """The blocks of the document itself, or of a text box in it."""
        for tag, element in with_paragraphs_joined(events):
            match tag:
                case "p" if len(element) == 0:
                    self._flow.advance()
                case "p":
                    yield from self._paragraph(element)
                    yield from self._anchored(element)
                case "altChunk":
                    yield from self._embedded_file(element.get("id", ""))
                case "docPartGallery":
                    self._in_contents_frame = element.get("val") == "Table of Contents"
                case "/sdt":
                    self._in_contents_frame = False
                case _:
                    self._follow_table(tag, element)

    def _follow_table(self, tag: str, element: Element) -> None:
        tables = self._flow.tables
        match tag:
            case "tbl":
                tables.open()
            case "/tbl":
                tables.close()
            case "tr":
                tables.start_row()
            case "tc":
                tables.start_cell()
            case "gridBefore":
                tables.pass_over(number(element.get("val")))
            case "gridSpan":
                # The cell has already taken the first of the columns that it spans.
                tables.pass_over(number(element.get("val")) - 1)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        style = self._styles.of_paragraph(paragraph)
        stretches = list(word_runs.stretches(paragraph, style, self._styles))
        text = "".join(stretch.text for stretch in stretches)
        if self._is_contents_line(paragraph, style, text):
            stretches = [Stretch(text, skip=CONTENTS)]
        kind = kind_of(style)
        blocks = self._flow.paragraph(stretches, kind.role, kind.level)
        return self._survey.marked(blocks, style_id_of(paragraph))

    def _is_contents_line(self, paragraph: Element, style: Style, text: str) -> bool:
        """It takes two of three signs: the formatting, a page number, and a link to a heading.

        The formatting alone is not enough, since people use the style for its look, and type
        questions inside the frame of a table of contents.
        """
        is_formatted_so = self._in_contents_frame or bool(_CONTENTS_STYLE.match(style.name))
        has_page_number = bool(_PAGE_NUMBER.search(text[-_PAGE_NUMBER_WITHIN:]))
        if is_formatted_so and has_page_number:
            return True
        if is_formatted_so or has_page_number:
            return any(link.get("anchor") for link in paragraph.iter("hyperlink"))
        return False

    def _anchored(self, parent: Element) -> Iterator[Block]:
        """Reads the text boxes in a paragraph, and reports anything else that may hold text."""
        for child in parent:
            if child.tag == "txbxContent":
                yield from self._body(replayed(child, _READ_WHOLE))
            elif child.tag in _EMBEDDED and not _is_equation(child):
                self._report_unread(_EMBEDDED[child.tag])
            elif child.tag == "subDoc":
                self._report_unread("linked document")
            elif len(child) and child.tag not in _NOTHING_ANCHORED_IN:
                if child.tag in ("drawing", "pict"):
                    self._has_pictures = True
                yield from self._anchored(child)

    def _embedded_file(self, link_id: str) -> Iterator[Block]:
        unread_inside: list[str] = []
        blocks = self._read_embedded_file(link_id, unread_inside)
        if blocks is None:
            self._flow.advance()
            self._report_unread("embedded file")
            return
        yield from self._flow.adopted(blocks)
        if unread_inside:
            self._report_unread("rest of the embedded file")

    def _read_embedded_file(self, link_id: str, unread: list[str]) -> list[Block] | None:
        """None if it is missing, is damaged or is in a format that is not read here."""
        link = self._links.get(link_id)
        if link is None:
            return None
        data = b"".join(self._package.chunks(link.part))
        try:
            # A Word file in a Word file is read, but none deeper, so that the nesting ends.
            if data.startswith(ZIP_SIGNATURE) and not self._package.outer:
                inner = Package(data, "Word", outer=self._package)
                return list(_Document(inner, unread).blocks())
            return chunk_blocks(Source(link.part, data, unread=unread))
        except MomError:
            return None

    def _report_unread(self, what: str) -> None:
        self._unread.append(f"the {what} at {self._flow.place.label} could not be read")


def _is_equation(embedded: Element) -> bool:
    return embedded.get("ProgID", "").startswith("Equation")
