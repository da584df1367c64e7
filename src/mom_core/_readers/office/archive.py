"""What Word, Excel and OpenDocument files share: a zip archive, of which only the parts with text are unpacked."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import ParseError

from mom_core._base.errors import MomError
from mom_core._base.limits import MB, UNPACKED_BYTES
from mom_core._readers.xml_stream import Event, events

# What zipfile raises for a broken archive depends on which of its fields is broken.
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
_ENCRYPTED = 1


class Link(NamedTuple):
    """A relationship. `kind` is the last word of its type, which Strict and Transitional files share."""

    kind: str
    part: str


class Package:
    def __init__(self, data: bytes, kind: str, outer: "Package | None" = None) -> None:
        """A package inside another counts towards the limit of the outer one."""
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise MomError(
                f"this {kind} file has a password or is in the old format; save a copy without either"
            )
        if not data.startswith(b"PK"):
            cause = "is not" if data else "is empty, so it is not"
            raise MomError(f"this {cause} a real {kind} file; if it is plain text, use --as text")
        self._kind, self.outer, self._spent = kind, outer, 0
        with self._unpacking("its list of parts"):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._members = {
            each.filename.replace("\\", "/").lower(): each for each in self._archive.infolist()
        }

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def damaged(self, cause: str) -> MomError:
        return MomError(f"this {self._kind} file is damaged or cut short ({cause}); save it again")

    def spend(self, size: int) -> None:
        self._spent += size
        if self.outer:
            self.outer.spend(size)
        elif self._spent > UNPACKED_BYTES:
            raise MomError(
                f"its text unpacks to more than the limit of {UNPACKED_BYTES // MB} MB; split it"
            )

    def chunks(self, part: str) -> Iterator[bytes]:
        if part not in self:
            raise self.damaged(f"{part} is missing")
        member = self._members[part.lower()]
        if member.flag_bits & _ENCRYPTED:
            raise MomError(f"this {self._kind} file has a password; save a copy without one")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged("it is packed in a way that office programs do not use")
        self.spend(
            member.file_size
        )  # zipfile stops at the declared size, so a false one gains nothing.
        with self._unpacking(part), self._archive.open(member) as stream:
            while chunk := stream.read(MB):
                yield chunk

    def events(self, part: str, whole: Collection[str] = ()) -> Iterator[Event]:
        try:
            yield from events(self.chunks(part), whole)
        except (
            ParseError,
            LookupError,
            ValueError,
        ):  # The last two are for an encoding that expat lacks.
            raise self.damaged(f"{part} is not valid XML") from None

    def links(self, part: str) -> dict[str, Link]:
        """By id. One that leads out of the file, or to nothing, is left out."""
        folder, name = posixpath.split(part)
        found, listing = {}, posixpath.join(folder, "_rels", f"{name}.rels")
        for tag, element in self.events(listing) if listing in self else ():
            target = posixpath.normpath(
                posixpath.join("/", folder, element.get("Target", "").replace("\\", "/"))
            )
            there = [
                each.lstrip("/") for each in (target, unquote(target)) if each.lstrip("/") in self
            ]
            if tag == "Relationship" and there:
                found[element.get("Id", "")] = Link(
                    element.get("Type", "").rpartition("/")[2], there[0]
                )
        return found

    def linked(self, part: str, kind: str, usual: str) -> str:
        return next((link.part for link in self.links(part).values() if link.kind == kind), usual)

    @contextmanager
    def _unpacking(self, what: str) -> Iterator[None]:
        try:
            yield
        except _BROKEN:
            raise self.damaged(f"{what} cannot be unpacked") from None
