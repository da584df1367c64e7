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
from mom_core._readers.office.archive import Package
from mom_core._readers.office.word_chunks import chunk_blocks
from mom_core._readers.office.word_styles import Style, Styles, role_of, value
from mom_core._readers.stretches import Stretch
from mom_core._readers.xml_stream import Event, number, replayed

_WHOLE = frozenset(
    {"p", "Fallback", "tblPrChange", "trPrChange", "tcPrChange"}
)  # All but the first are passed over.
_EMBEDDED = {
    "OLEObject": "embedded object",
    "objectEmbed": "embedded object",
    "relIds": "SmartArt diagram",
}
_CONTENTS_STYLE = re.compile(r"toc ?\d|table ?of ?figures")
_PAGE_NUMBER = re.compile(r"\t\s*(?:\d+|[ivx]+)\s*$")


def read(source: Source) -> Iterator[Block]:
    return _Document(Package(source.data, "Word"), source.unread).blocks()


class _Document:
    def __init__(self, package: Package, unread: list[str]) -> None:
        self._package, self._unread = package, unread
        self._part = package.linked("", "officeDocument", "word/document.xml")
        self._links = package.links(self._part)
        part = package.linked(self._part, "styles", "word/styles.xml")
        styles = package.events(part, {"style"}) if part in package else ()
        self._styles = Styles(element for tag, element in styles if tag == "style")
        self._flow, self._survey = Flow(), SurveyExport()
        self._in_contents = self._has_pictures = False

    def blocks(self) -> Iterator[Block]:
        events, has_text = self._package.events(self._part, _WHOLE), False
        if next(events)[0] != "document":
            raise MomError(
                "this is an Office file, but not a Word document; export it as .docx, .xlsx or PDF"
            )
        for block in self._body(events):
            has_text = True
            yield block
        if self._has_pictures and not has_text:
            self._unread.append(
                "it has pictures and no text; if they are scans, run text recognition (OCR) on them"
            )

    def _body(self, events: Iterable[Event]) -> Iterator[Block]:
        tables = self._flow.tables
        for tag, element in events:
            match tag:
                case "p" if not len(element):
                    self._flow.advance()
                case "p":
                    yield from self._paragraph(element)
                    yield from self._anchored(element)
                case "altChunk":
                    yield from self._chunk(element.get("id", ""))
                case "tbl":
                    tables.open()
                case "/tbl":
                    tables.close()
                case "tr":
                    tables.start_row()
                case "tc":
                    tables.start_cell()
                case "gridBefore" | "gridSpan":
                    tables.pass_over(number(element.get("val")) - (tag == "gridSpan"))
                case "docPartGallery" | "/sdt":
                    self._in_contents = element.get("val") == "Table of Contents"

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        style = self._styles.of_paragraph(paragraph)
        stretches = list(word_runs.stretches(paragraph, style, self._styles))
        if self._is_contents_line(
            paragraph, style, text := "".join(each.text for each in stretches)
        ):
            stretches = [Stretch(text, skip=CONTENTS)]
        blocks = self._flow.paragraph(stretches, *role_of(style))
        return self._survey.marked(blocks, value(paragraph, "pPr", "pStyle"))

    def _is_contents_line(self, paragraph: Element, style: Style, text: str) -> bool:
        """It takes two signs, as people also use the style for its look and type inside the table's frame."""
        signs = [
            self._in_contents or _CONTENTS_STYLE.match(style.name),
            _PAGE_NUMBER.search(text[-12:]),
        ]
        return all(signs) or (
            any(signs) and any(link.get("anchor") for link in paragraph.iter("hyperlink"))
        )

    def _anchored(self, parent: Element) -> Iterator[Block]:
        """The text boxes in a paragraph, and a word about whatever else it holds that may have text."""
        for child in parent:
            if child.tag == "txbxContent":
                yield from self._body(replayed(child, _WHOLE))
            elif child.tag in _EMBEDDED and not child.get("ProgID", "").startswith("Equation"):
                self._name_unread(_EMBEDDED[child.tag])
            elif child.tag == "subDoc":
                self._name_unread("linked document")
            elif len(child) and child.tag not in ("pPr", "rPr", "Fallback", *word_runs.REMOVED):
                self._has_pictures |= child.tag in ("drawing", "pict")
                yield from self._anchored(child)

    def _chunk(self, link_id: str) -> Iterator[Block]:
        link, unread = self._links.get(link_id), list[str]()
        blocks: list[Block] | None
        data = b"".join(self._package.chunks(link.part)) if link else b""
        try:
            if data.startswith(b"PK") and not self._package.outer:
                blocks = list(_Document(Package(data, "Word", self._package), unread).blocks())
            else:
                blocks = chunk_blocks(Source(link.part, data, unread=unread)) if link else None
        except MomError:
            blocks = None
        yield from self._flow.adopted(blocks or [])
        if blocks is None:
            self._flow.advance()
        if blocks is None or unread:
            self._name_unread("embedded file" if blocks is None else "rest of the embedded file")

    def _name_unread(self, what: str) -> None:
        self._unread.append(f"the {what} at {self._flow.place.label} could not be read")
