"""A text file that can be changed in places, and keeps every other byte."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from mom_core._base.files import decode
from mom_core._editing.edit import UnplacedError

_LINE_END = re.compile(r"\r\n?|\n")
# These codecs would write a byte-order mark of their own choice, so the file's is kept as text.
_CODEC_OF_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Splice(NamedTuple):
    """New text for a span of the old. Both have LF line ends, as mom reads every file."""

    start: int
    end: int
    text: str


class TextFile:
    def __init__(self, data: bytes, declared: str | None = None) -> None:
        decoded = decode(data, declared)
        self.text = decoded.text
        self._mark = next((mark for mark in _CODEC_OF_MARK if data.startswith(mark)), b"")
        detected = "utf-8" if data.isascii() and b"\0" not in data else decoded.encoding
        self._codec = _CODEC_OF_MARK.get(self._mark, detected)
        self._written = data.removeprefix(self._mark).decode(self._codec, "surrogateescape")
        first_line_end = _LINE_END.search(self._written)
        self._line_end = first_line_end[0] if first_line_end else "\n"
        pairs = re.finditer("\r\n", self._written)
        self._crlf_offsets = [pair.start() - number for number, pair in enumerate(pairs)]
        """Where `text` has one character for a line end of two."""

    def require_writable(self, splices: Sequence[Splice]) -> None:
        try:
            "".join(splice.text for splice in splices).encode(self._codec)
        except UnicodeEncodeError as error:
            raise UnplacedError(
                f"the file's encoding has no “{error.object[error.start]}”; save it as UTF-8"
            ) from None

    def spliced(self, splices: Sequence[Splice]) -> bytes:
        """Removals may overlap. Insertions at one place keep their order."""
        parts = []
        done = 0
        for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
            parts.append(self._written[done : self._as_written(splice.start)])
            parts.append(splice.text.replace("\n", self._line_end))
            done = max(done, self._as_written(splice.end))
        parts.append(self._written[done:])
        return self._mark + "".join(parts).encode(self._codec, "surrogateescape")

    def _as_written(self, offset: int) -> int:
        return offset + bisect_left(self._crlf_offsets, offset)
