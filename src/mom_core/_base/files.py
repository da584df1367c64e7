"""From a file or a stream to bytes, and from bytes to text."""

import os
from pathlib import Path
from typing import BinaryIO

from mom_core._base.errors import MomError, describe
from mom_core._base.limits import FILE_BYTES, MB, PACKED_BYTES

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def read_bytes(source: str | os.PathLike[str] | BinaryIO) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                size, limit = os.fstat(file.fileno()).st_size, _limit(file.peek())
                # A pipe or a device has no size, so it is read up to the limit. After `peek`, `read` would copy twice.
                data = Path(source).read_bytes() if 0 < size <= limit else file.read(limit + 1)
        else:
            data = source.read(FILE_BYTES + 1)
            if len(data) > FILE_BYTES:
                data += source.read(_limit(data) - FILE_BYTES)
    except (OSError, ValueError) as error:
        raise MomError(describe(error)) from None
    return within_limit(data)


def _limit(data: bytes) -> int:
    return PACKED_BYTES if data.startswith((b"PK\x03\x04", b"%PDF-")) else FILE_BYTES


def within_limit(data: bytes, limit: int | None = None) -> bytes:
    if len(data) > (limit := limit or _limit(data)):
        raise MomError(f"larger than the limit of {limit // MB} MB; split it")
    return data


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, with LF for every line end, and a notice if the encoding was a guess."""
    import chardet

    within_limit(data, FILE_BYTES)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]
    is_guess = found == "Windows-1252" and not data.isascii()
    try:
        text = data.decode(found, "replace" if is_guess else "strict") if found else "\0"
    except UnicodeDecodeError as error:
        raise MomError(
            f"damaged {found} text at byte {error.start}; save it again as UTF-8"
        ) from None
    if "\0" in text:
        raise MomError("this is binary data, not text; export it as plain text or as a Word file")
    notice = "not valid UTF-8, so read as Windows-1252" if is_guess else None
    return text.replace("\r\n", "\n").replace("\r", "\n"), notice
