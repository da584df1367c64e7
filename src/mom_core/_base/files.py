"""From a file or a stream to bytes, and from bytes to text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mom_core._base.errors import MomError, describe
from mom_core._base.limits import FILE_BYTES, MB, PACKED_BYTES

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ZIP_SIGNATURE = b"PK\x03\x04"
_PDF_SIGNATURE = b"%PDF-"
_NOT_TEXT = "this is binary data, not text; export it as plain text or as a Word file"


class Decoded(NamedTuple):
    text: str
    """Every line ends with LF."""
    notice: str | None
    """What to tell the user, if the encoding was a guess."""
    encoding: str


def read_bytes(source: str | os.PathLike[str] | BinaryIO) -> bytes:
    """All of a file or a stream, unless it is larger than the limit for its format."""
    try:
        if isinstance(source, str | os.PathLike):
            data = _read_file(Path(source))
        else:
            data = _read_stream(source)
    except (OSError, ValueError) as error:
        raise MomError(describe(error)) from None
    return within_limit(data)


def _read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        limit = _limit_for(file.peek())
        if 0 < size <= limit:
            # After `peek`, `file.read` would copy the data twice, so the file is opened afresh.
            return path.read_bytes()
        # A pipe or a device has no size. One byte past the limit shows that there is too much.
        return file.read(limit + 1)


def _read_stream(stream: BinaryIO) -> bytes:
    """Reads to the lower limit first, since the opening bytes say whether more is allowed."""
    data = stream.read(FILE_BYTES + 1)
    if len(data) > FILE_BYTES:
        data += stream.read(_limit_for(data) - FILE_BYTES)
    return data


def _limit_for(data: bytes) -> int:
    is_packed = data.startswith((_ZIP_SIGNATURE, _PDF_SIGNATURE))
    return PACKED_BYTES if is_packed else FILE_BYTES


def within_limit(data: bytes, limit: int | None = None) -> bytes:
    """The same data, unless it is too large. The default limit is that for its format."""
    limit = limit or _limit_for(data)
    if len(data) > limit:
        raise MomError(f"larger than the limit of {limit // MB} MB; split it")
    return data


def decode(data: bytes, declared: str | None = None) -> Decoded:
    """A `declared` encoding may be stale, so it counts only if the bytes are not Unicode."""
    import chardet

    within_limit(data, FILE_BYTES)
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    encoding = detected["encoding"]
    if not encoding:
        raise MomError(_NOT_TEXT)
    # Nearly any bytes are valid Windows-1252, so that answer only means that nothing else fits.
    is_guess = encoding == "Windows-1252" and not data.isascii()
    if is_guess and declared:
        # An encoding that is unknown, or that does not fit the bytes, leaves the guess standing.
        with suppress(LookupError, UnicodeError):
            data.decode(declared)
            encoding = declared
            is_guess = False
    try:
        text = data.decode(encoding, "replace" if is_guess else "strict")
    except UnicodeDecodeError as error:
        raise MomError(
            f"damaged {encoding} text at byte {error.start}; save it again as UTF-8"
        ) from None
    if "\0" in text:
        raise MomError(_NOT_TEXT)
    notice = "not valid UTF-8, so read as Windows-1252" if is_guess else None
    return Decoded(with_lf_line_ends(text), notice, encoding)


def with_lf_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_within(path: str | os.PathLike[str], folders: Sequence[str]) -> bool:
    """Whether the path, with its links followed, is in one of the folders. With none, any is."""
    real = Path(os.path.realpath(path))
    return not folders or any(real.is_relative_to(os.path.realpath(folder)) for folder in folders)


def check_within(path: str | os.PathLike[str], folders: Sequence[str]) -> None:
    if not is_within(path, folders):
        raise MomError("it is outside the folders that may be read")
