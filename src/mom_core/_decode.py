"""From a file or a stream to bytes, and from bytes to text."""

import codecs
import os
import re
from pathlib import Path
from typing import BinaryIO

from mom_core._errors import MomError, describe
from mom_core._limits import FILE_BYTES, MB

_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF8, "UTF-8-sig"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_CONTROL = re.compile("[\x01-\x06\x0e-\x19\x1c-\x1f]")
_BINARY = "this is binary data, not text; export it as plain text or as a Word file"


def read_bytes(source: str | os.PathLike[str] | BinaryIO) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                # A pipe or a device has no size, so it is read up to the limit.
                data = file.read() if 0 < size <= FILE_BYTES else file.read(FILE_BYTES + 1)
        else:
            data = source.read(FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise MomError(describe(error)) from None
    if len(data) > FILE_BYTES:
        raise MomError(f"larger than the limit of {FILE_BYTES // MB} MB; split it")
    return data


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, with LF for every line end, and a notice if the encoding was a guess."""
    notice = None
    if encoding := next((name for mark, name in _MARKS if data.startswith(mark)), None) or _bare_utf16(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            name = encoding.removesuffix("-sig")
            raise MomError(f"damaged {name} text at byte {error.start}; save it again as UTF-8") from None
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text, notice = _mixed(data), "not valid UTF-8, so read as Windows-1252"
    if "\0" in text or len(_CONTROL.findall(text, 0, 20_000)) > 2 + min(len(text), 20_000) // 50:
        raise MomError(_BINARY)
    return text.replace("\r\n", "\n").replace("\r", "\n"), notice


def _bare_utf16(data: bytes) -> str | None:
    """Spaces and Latin letters in UTF-16 put their zero bytes all on one side."""
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > max(2 * min(even, odd), min(len(data), 4000) // 40):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _mixed(data: bytes) -> str:
    """Windows-1252, except on lines that are valid UTF-8: one pasted byte must not garble all the rest."""
    lines = []
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", errors="replace"))
    return "".join(lines)
