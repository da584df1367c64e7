"""Word, Excel and OpenDocument files are zip archives. Only the parts with text are unpacked."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from mom_core._base.errors import MomError
from mom_core._base.limits import MB, UNPACKED_BYTES
from mom_core._readers.xml_stream import Event, events

FormatName = Literal["Word", "Excel", "OpenDocument"]

ZIP_SIGNATURE = b"PK"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""It opens a .doc or an .xls file, and also a newer file that has a password."""
_ENCRYPTED_FLAG = 1
# What zipfile raises for a broken archive depends on which of its fields is broken.
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
# The XML parser raises the last two for an encoding that it does not know.
_XML_ERRORS = (ParseError, LookupError, ValueError)


class Link(NamedTuple):
    """A pointer from one part to another, which the standard calls a relationship."""

    kind: str
    """The last word of its type. The rest differs between Strict and Transitional files."""
    part: str


class Package:
    """An office file. Each file inside the archive is called a part."""

    def __init__(
        self, data: bytes, format_name: FormatName, outer: "Package | None" = None
    ) -> None:
        """A package inside another counts towards the size limit of the `outer` one."""
        _require_zip(data, format_name)
        self.outer = outer
        self._format_name = format_name
        self._unpacked_bytes = 0
        with self._unpacking("its list of parts"):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        # Programs differ in the slashes and the case with which they write a part's name.
        self._members = {
            member.filename.replace("\\", "/").lower(): member
            for member in self._archive.infolist()
        }

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def damaged(self, cause: str) -> MomError:
        return MomError(
            f"this {self._format_name} file is damaged or cut short ({cause}); save it again"
        )

    def count_unpacked(self, size: int) -> None:
        """Refuses the file once too much has come out of it, since a small one can hold a lot."""
        if self.outer:
            self.outer.count_unpacked(size)
            return
        self._unpacked_bytes += size
        if self._unpacked_bytes > UNPACKED_BYTES:
            raise MomError(
                f"its text unpacks to more than the limit of {UNPACKED_BYTES // MB} MB; split it"
            )

    def chunks(self, part: str) -> Iterator[bytes]:
        """The bytes of a part, a piece at a time."""
        if part not in self:
            raise self.damaged(f"{part} is missing")
        member = self._members[part.lower()]
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise MomError(f"this {self._format_name} file has a password; save a copy without one")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged("it is packed in a way that office programs do not use")
        # The declared size can be trusted, because zipfile unpacks no more than that.
        self.count_unpacked(member.file_size)
        with self._unpacking(part), self._archive.open(member) as stream:
            while chunk := stream.read(MB):
                yield chunk

    def whole(self, member: zipfile.ZipInfo) -> bytes:
        """The bytes of any part, to copy it. A picture may be as large as the file itself."""
        self.count_unpacked(max(member.file_size - member.compress_size, 0))
        with self._unpacking(member.filename):
            return self._archive.read(member.filename)

    def events(self, part: str, whole: Collection[str] = ()) -> Iterator[Event]:
        """The XML of a part. An element whose tag is in `whole` comes with all that it holds."""
        try:
            yield from events(self.chunks(part), whole)
        except _XML_ERRORS:
            raise self.damaged(f"{part} is not valid XML") from None

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """The whole elements with these tags, from a part that a file need not have."""
        if part not in self:
            return
        for tag, element in self.events(part, tags):
            if tag in tags:
                yield element

    def links(self, part: str) -> dict[str, Link]:
        """A part's links by id. One that leads out of the file, or to nothing, is left out."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for relationship in self.elements(listing, "Relationship"):
            target = self._part_at(folder, relationship.get("Target", ""))
            if target is not None:
                kind = posixpath.basename(relationship.get("Type", ""))
                links[relationship.get("Id", "")] = Link(kind, target)
        return links

    def linked(self, part: str, kind: str, usual: str) -> str:
        """Where a part's first link of this kind leads, or else the usual name of such a part."""
        for link in self.links(part).values():
            if link.kind == kind:
                return link.part
        return usual

    def main_part(self, usual: str) -> str:
        """The document or the workbook, to which the package itself links."""
        return self.linked("", "officeDocument", usual)

    def _part_at(self, folder: str, target: str) -> str | None:
        """Some programs write a target as a URL, with `%20` for a space, and others do not."""
        path = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/")))
        for spelling in (path, unquote(path)):
            part = spelling.lstrip("/")
            if part in self:
                return part
        return None

    @contextmanager
    def _unpacking(self, what: str) -> Iterator[None]:
        try:
            yield
        except _ZIP_ERRORS:
            raise self.damaged(f"{what} cannot be unpacked") from None


def _require_zip(data: bytes, format_name: FormatName) -> None:
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise MomError(
            f"this {format_name} file has a password or is in the old format; "
            "save a copy without either"
        )
    if not data.startswith(ZIP_SIGNATURE):
        is_not = "is not" if data else "is empty, so it is not"
        raise MomError(
            f"this {is_not} a real {format_name} file; if it is plain text, use --as text"
        )
