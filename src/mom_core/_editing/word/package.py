"""The parts of a Word file that edits change: the document and its comments."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from itertools import count
from xml.dom import minidom
from xml.dom.minidom import Document, Element
from xml.parsers.expat import ExpatError

from mom_core._editing.word import elements as xml
from mom_core._editing.word.tracking import AUTHOR
from mom_core._readers.office.archive import Package
from mom_core._readers.xml_stream import number

_CONTENT_TYPES = "[Content_Types].xml"
_TYPE_OF_COMMENTS = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_NO_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_LINK_TO_COMMENTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_LINK_TO_COMMENTS = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"


class WordFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._package = Package(data, "Word")
        self._opened: dict[str, Document] = {}
        self._main = self._package.main_part("word/document.xml")
        usual = posixpath.join(posixpath.dirname(self._main), "comments.xml")
        self._comments = self._package.linked(self._main, "comments", usual)
        self.root = self._root_of(self._main)
        self.ids = self._free_ids()

    def _root_of(self, part: str, if_missing: str = "") -> Element:
        if part not in self._opened:
            written: str | bytes = if_missing
            if part in self._package or not if_missing:
                # Streaming it first applies the limits, and refuses a document type declaration.
                for _ in self._package.events(part):
                    pass
                written = b"".join(self._package.chunks(part))
            try:
                self._opened[part] = minidom.parseString(written)
            except ExpatError:
                raise self._package.damaged(f"{part} is not valid XML") from None
        root = self._opened[part].documentElement
        assert root
        return root

    def _free_ids(self) -> Iterator[int]:
        """Changes, bookmarks and comments are all numbered, and no two may share a number."""
        kinds = ("bookmarkStart", "commentReference", "ins", "del", "moveFrom", "moveTo")
        changes = ("rPrChange", "pPrChange", "trPrChange", "tcPrChange", "tblPrChange")
        elements = xml.descendants(self.root, *kinds, *changes)
        used = [number(xml.value_of(element, "id")) for element in elements]
        used += [
            number(found.get("id")) for found in self._package.elements(self._comments, "comment")
        ]
        return count(max(used, default=0) + 1)

    def comment(self, text: str, on: Element) -> None:
        """Puts a comment on one element of a paragraph."""
        its_id = next(self.ids)
        comments = self._root_of_comments()
        comment = xml.new(comments, "comment", id=its_id, author=AUTHOR, initials=AUTHOR)
        paragraph = comment.appendChild(xml.new(comments, "p"))
        paragraph.appendChild(xml.new(comments, "r")).appendChild(xml.new(comments, "t", text))
        comments.appendChild(comment)
        reference = xml.new(on, "r")
        reference.appendChild(xml.new(on, "commentReference", id=its_id))
        xml.put_before(xml.new(on, "commentRangeStart", id=its_id), on)
        xml.put_after(reference, on)
        xml.put_after(xml.new(on, "commentRangeEnd", id=its_id), on)

    def _root_of_comments(self) -> Element:
        is_new = self._comments not in self._package and self._comments not in self._opened
        if is_new:
            self._declare_comments()
        return self._root_of(self._comments, f'<w:comments xmlns:w="{self.root.namespaceURI}"/>')

    def _declare_comments(self) -> None:
        folder, name = posixpath.split(self._main)
        links = self._root_of(posixpath.join(folder, "_rels", f"{name}.rels"), _NO_LINKS)
        is_strict = "purl.oclc.org" in (self.root.namespaceURI or "")
        link = links.appendChild(xml.new(links, "Relationship"))
        link.setAttribute("Id", "momComments")
        link.setAttribute("Type", _STRICT_LINK_TO_COMMENTS if is_strict else _LINK_TO_COMMENTS)
        link.setAttribute("Target", posixpath.basename(self._comments))
        types = self._root_of(_CONTENT_TYPES, "<Types/>")
        override = types.appendChild(xml.new(types, "Override"))
        override.setAttribute("PartName", f"/{self._comments}")
        override.setAttribute("ContentType", _TYPE_OF_COMMENTS)

    def saved(self) -> bytes:
        """Every other part is copied as it is."""
        changed = {
            part.lower(): (part, document.toxml("UTF-8", standalone=True))
            for part, document in self._opened.items()
        }
        result = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self._data)) as old, zipfile.ZipFile(result, "w") as new:
            for member in old.infolist():
                name = member.filename.replace("\\", "/").lower()
                content = changed.pop(name)[1] if name in changed else self._package.whole(member)
                new.writestr(
                    zipfile.ZipInfo(member.filename, member.date_time),
                    content,
                    member.compress_type,
                )
            for part, content in changed.values():
                new.writestr(zipfile.ZipInfo(part), content, zipfile.ZIP_DEFLATED)
        return result.getvalue()
