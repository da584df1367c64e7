"""OpenDocument text, read as a stream of paragraphs."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

import attrs

from mom_core._base.errors import MomError
from mom_core._model.blocks import CONTENTS, FOOTNOTE, Block
from mom_core._readers.flow import Flow
from mom_core._readers.lines import WHITE_SPACE
from mom_core._readers.model import Source
from mom_core._readers.office.archive import Package
from mom_core._readers.office.opendocument_styles import Look, Styles
from mom_core._readers.office.paragraph_kind import LIST_INDENT, ParagraphKind
from mom_core._readers.stretches import DELETED, HIDDEN, Stretch
from mom_core._readers.xml_stream import Event, number, replayed

_MANIFEST = "META-INF/manifest.xml"
_SHARED_STYLES = "styles.xml"

_READ_WHOLE = frozenset({"p", "h", "style", "changed-region", "table-of-content", "annotation"})
_ANCHORED = {"frame", "p", "h", "list", "annotation", "change"}
"""Frames, a shape's text, comments and deletions sit in a sentence, but are no part of it."""
_NOT_TEXT = {"number", "ruby-text", "script", "title", "desc", "binary-data"}
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}
_MOST_REPEATS = 8
"""One element may stand for any number of spaces, and more than a few change nothing."""


def read(source: Source) -> Iterator[Block]:
    package = Package(source.data, "OpenDocument")
    if _has_password(package):
        raise MomError("this OpenDocument file has a password; save a copy without one")
    document = _Document(_shared_styles(package), source.unread)
    return document.blocks(package.events("content.xml", _READ_WHOLE))


def _has_password(package: Package) -> bool:
    if _MANIFEST not in package:
        return False
    return any(tag == "encryption-data" for tag, _ in package.events(_MANIFEST))


def _shared_styles(package: Package) -> Styles:
    styles = Styles()
    # The automatic styles of this part are for headers and footers, and their names may clash
    # with those of the body. Taking them as one element passes over the styles inside it.
    for element in package.elements(_SHARED_STYLES, "style", "automatic-styles"):
        if element.tag == "style":
            styles.add(element)
    return styles


def _plain_text(element: Element) -> str:
    """All the paragraphs inside, as one line."""
    paragraphs = [inner for inner in element.iter() if inner.tag in ("p", "h")]
    return " ".join("".join(paragraph.itertext()) for paragraph in paragraphs)


def _hides(field: Element) -> bool:
    """A field may hide text on a condition. The file says whether that held when it was saved."""
    return field.get("is-hidden") == "true"


def _is_hidden_whole(parent: Element) -> bool:
    """Whether a field hides this paragraph. One in a frame hides only the frame's paragraph."""
    if parent.tag == "hidden-paragraph":
        return _hides(parent)
    return any(_is_hidden_whole(child) for child in parent if child.tag not in _ANCHORED)


@attrs.define
class _Section:
    is_hidden: bool
    lacks_linked_text: bool = False
    """It shows another file, and no copy of that file's text has come yet."""


class _Document:
    def __init__(self, styles: Styles, unread: list[str]) -> None:
        self._styles = styles
        self._unread = unread
        self._flow = Flow()
        self._deleted_texts: dict[str | None, str] = {}
        self._in_deletion = False
        self._list_depth = 0
        self._at_start_of_item = False
        self._open_sections: list[_Section] = []

    def blocks(self, events: Iterable[Event]) -> Iterator[Block]:
        for tag, element in events:
            match tag:
                case "p" | "h":
                    yield from self._paragraph(element)
                case "annotation":
                    comment = " ".join(_plain_text(element).split())
                    yield Block(comment, self._flow.place, "comment", follows=True)
                case "table-of-content":
                    for line in element.iter("p"):
                        yield Block(_plain_text(line), self._flow.advance(), skip=CONTENTS)
                case "change":
                    # A deletion is given once, however many places refer to it.
                    deleted = self._deleted_texts.pop(element.get("change-id"), "")
                    yield Block(deleted, self._flow.place, skip=DELETED)
                case "object" | "object-ole":
                    label = self._flow.place.label
                    self._unread.append(f"the embedded object at {label} could not be read")
                case "spreadsheet" | "presentation" | "drawing":
                    raise MomError(
                        f"this is an OpenDocument {tag}, not text; export it as .xlsx or PDF"
                    )
                case _:
                    self._follow(tag, element)

    def _follow(self, tag: str, element: Element) -> None:
        """Keeps track of what has no text of its own, but bears on the paragraphs to come."""
        match tag:
            case "style":
                self._styles.add(element)
            case "changed-region" | "change-start" | "change-end":
                self._follow_change(element)
            case "list":
                self._list_depth += 1
            case "/list":
                self._list_depth -= 1
            case "list-item" | "/list-item":
                self._at_start_of_item = tag == "list-item"
            case "section" | "section-source" | "/section":
                self._follow_section(tag, element)
            case _:
                self._follow_table(tag, element)

    def _follow_section(self, tag: str, element: Element) -> None:
        sections = self._open_sections
        if tag == "section":
            is_hidden = self._is_in_hidden_section() or element.get("display") == "none"
            sections.append(_Section(is_hidden))
        elif tag == "/section":
            section = sections.pop()
            if section.lacks_linked_text and not section.is_hidden:
                self._unread.append(
                    f"the section at {self._flow.place.label} is a link to another file, "
                    "whose text is not in this one"
                )
        elif sections:
            sections[-1].lacks_linked_text = True

    def _is_in_hidden_section(self) -> bool:
        return bool(self._open_sections) and self._open_sections[-1].is_hidden

    def _follow_change(self, element: Element) -> None:
        """Tracked changes are listed before the text, which then refers to them by id."""
        if element.tag == "changed-region":
            if element.find("deletion") is not None:
                self._deleted_texts[element.get("id")] = _plain_text(element)
        elif element.get("change-id") in self._deleted_texts:
            self._in_deletion = element.tag == "change-start"

    def _follow_table(self, tag: str, element: Element) -> None:
        tables = self._flow.tables
        match tag:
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
        stretches = list(self._stretches(paragraph, Look(), anchored))
        if _is_hidden_whole(paragraph):
            stretches = [stretch._replace(skip=stretch.skip or HIDDEN) for stretch in stretches]
        if any(stretch.text for stretch in stretches):
            for section in self._open_sections:
                section.lacks_linked_text = False
        kind = self._kind_of(paragraph)
        self._at_start_of_item = False
        yield from self._flow.paragraph(stretches, kind.role, kind.level)
        yield from self.blocks(replayed(anchored, _READ_WHOLE))

    def _kind_of(self, paragraph: Element) -> ParagraphKind:
        rank = self._styles.heading_rank(paragraph.get("style-name"))
        if paragraph.tag == "h" or rank:
            return ParagraphKind("heading", number(paragraph.get("outline-level"), rank or 1))
        if self._at_start_of_item:
            return ParagraphKind("item", LIST_INDENT * (self._list_depth - 1))
        return ParagraphKind("paragraph", LIST_INDENT * self._list_depth)

    def _stretches(self, span: Element, outer: Look, anchored: Element) -> Iterator[Stretch]:
        """The text of a span. What is anchored in it is put in `anchored`, to be read later."""
        look = self._styles.look(span.get("style-name"), outer)
        if span.tag == "hidden-text" and _hides(span):
            look = look._replace(is_hidden=True)
        yield self._stretch(_collapsed(span.text), look)
        for child in span:
            if child.tag in _SPACING:
                repeats = min(number(child.get("c"), 1), _MOST_REPEATS)
                yield self._stretch(_SPACING[child.tag] * repeats, look)
            elif child.tag in _ANCHORED:
                anchored.append(child)
            elif child.tag == "note":
                yield Stretch(f"{_plain_text(child)} ", skip=FOOTNOTE)
            elif child.tag in ("change-start", "change-end"):
                self._follow_change(child)
            elif child.tag not in _NOT_TEXT:
                yield from self._stretches(child, look, anchored)
            yield self._stretch(_collapsed(child.tail), look)

    def _stretch(self, text: str, look: Look) -> Stretch:
        if self._in_deletion:
            return Stretch(text, look.is_bold, DELETED)
        if look.is_hidden or self._is_in_hidden_section():
            return Stretch(text, look.is_bold, HIDDEN)
        return Stretch(text, look.is_bold, italic=look.is_italic)


def _collapsed(text: str | None) -> str:
    """Any white space in the XML counts as one space."""
    return WHITE_SPACE.sub(" ", text or "")
