"""OpenDocument text, read as a stream of paragraphs."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from mom_core._base.errors import MomError
from mom_core._model.blocks import CONTENTS, FOOTNOTE, Block
from mom_core._readers.flow import Flow
from mom_core._readers.lines import WHITE_SPACE
from mom_core._readers.model import Source
from mom_core._readers.office.archive import Package
from mom_core._readers.office.opendocument_styles import Styles
from mom_core._readers.stretches import DELETED, HIDDEN, Stretch
from mom_core._readers.xml_stream import Event, number, replayed

_WHOLE = frozenset({"p", "h", "style", "changed-region", "table-of-content", "annotation"})
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "g"}
_UNSEEN = {"number", "ruby-text", "script", "title", "desc", "binary-data"}
_MANIFEST = "META-INF/manifest.xml"


def read(source: Source) -> Iterator[Block]:
    package = Package(source.data, "OpenDocument")
    if _MANIFEST in package and any(
        tag == "encryption-data" for tag, _ in package.events(_MANIFEST)
    ):
        raise MomError("this OpenDocument file has a password; save a copy without one")
    styles = Styles()
    for tag, element in (
        package.events("styles.xml", {"style", "automatic-styles"})
        if "styles.xml" in package
        else ()
    ):
        if tag == "style":
            styles.add(element)
    return _Document(styles, source.unread).blocks(package.events("content.xml", _WHOLE))


def _words(element: Element) -> str:
    """All the paragraphs inside, as one line."""
    return " ".join("".join(each.itertext()) for each in element.iter() if each.tag in ("p", "h"))


class _Document:
    def __init__(self, styles: Styles, unread: list[str]) -> None:
        self._styles, self._unread, self._flow = styles, unread, Flow()
        self._deletions: dict[str | None, str] = {}
        self._in_deletion = self._item_begins = False
        self._lists = 0
        self._hidden_sections: list[bool] = []

    def blocks(self, events: Iterable[Event]) -> Iterator[Block]:
        for tag, element in events:
            match tag:
                case "p" | "h":
                    yield from self._paragraph(element)
                case "annotation":
                    yield Block(
                        " ".join(_words(element).split()), self._flow.place, "comment", follows=True
                    )
                case "table-of-content":
                    for line in element.iter("p"):
                        yield Block(_words(line), self._flow.advance(), skip=CONTENTS)
                case "change":
                    yield Block(
                        self._deletions.get(element.get("change-id"), ""),
                        self._flow.place,
                        skip=DELETED,
                    )
                case "object" | "object-ole":
                    self._unread.append(
                        f"the embedded object at {self._flow.place.label} could not be read"
                    )
                case "spreadsheet" | "presentation" | "drawing":
                    raise MomError(
                        f"this is an OpenDocument {tag}, not text; export it as .xlsx or PDF"
                    )
                case _:
                    self._note(tag, element)

    def _note(self, tag: str, element: Element) -> None:
        """What has no text of its own, but bears on the paragraphs to come."""
        tables = self._flow.tables
        match tag:
            case "style":
                self._styles.add(element)
            case "changed-region" if element.find("deletion") is not None:
                self._deletions[element.get("id")] = _words(element)
            case "change-start" | "change-end" if element.get("change-id") in self._deletions:
                self._in_deletion = tag == "change-start"
            case "list" | "/list":
                self._lists += 1 if tag == "list" else -1
            case "list-item" | "/list-item":
                self._item_begins = tag == "list-item"
            case "section":
                self._hidden_sections.append(element.get("display") == "none")
            case "/section":
                self._hidden_sections.pop()
            case "table":
                tables.open()
            case "/table":
                tables.close()
            case "table-row":
                tables.start_row()
            case "table-cell" | "covered-table-cell":
                tables.start_cell(number(element.get("number-columns-repeated"), 1))

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        anchored = Element("anchored")
        stretches = list(self._stretches(paragraph, Stretch(""), anchored))
        rank = self._styles.rank(paragraph.get("style-name"))
        if paragraph.tag == "h" or rank:
            role, level = "heading", number(paragraph.get("outline-level"), rank or 1)
        else:
            role, level = (
                ("item", 4 * self._lists - 4)
                if self._item_begins
                else ("paragraph", 4 * self._lists)
            )
        self._item_begins = False
        yield from self._flow.paragraph(stretches, role, level)
        yield from self.blocks(replayed(anchored, _WHOLE))

    def _stretches(self, span: Element, outer: Stretch, anchored: Element) -> Iterator[Stretch]:
        """Comments and frames sit in the middle of a sentence, so they go to `anchored`, to be read after it."""
        look = self._styles.look(span.get("style-name"), outer)
        yield self._written(span.text, look)
        for child in span:
            if child.tag in _CHARACTERS:
                yield self._shown(_CHARACTERS[child.tag] * min(number(child.get("c"), 1), 8), look)
            elif child.tag in _SHAPES or child.tag in ("annotation", "change"):
                anchored.append(child)
            elif child.tag == "note":
                yield Stretch(f"{_words(child)} ", skip=FOOTNOTE)
            elif child.tag in ("change-start", "change-end"):
                self._note(child.tag, child)
            elif child.tag not in _UNSEEN:
                yield from self._stretches(child, look, anchored)
            yield self._written(child.tail, look)

    def _written(self, text: str | None, look: Stretch) -> Stretch:
        """White space in the XML counts as one space."""
        return self._shown(WHITE_SPACE.sub(" ", text or ""), look)

    def _shown(self, text: str, look: Stretch) -> Stretch:
        skip = DELETED if self._in_deletion else HIDDEN if any(self._hidden_sections) else look.skip
        return Stretch(text, look.bold, skip)
