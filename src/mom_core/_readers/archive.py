"""What Word and Excel files share: they are zip archives, and must be measured before they are opened."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from mom_core._base.errors import MomError, describe
from mom_core._base.limits import MB, UNPACKED_BYTES


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[io.BytesIO]:
    """The file, for a library to read. Whatever the library raises becomes one line."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise MomError(f"this {kind} file has a password or is in the old format; save a copy without either")
    if not data.startswith(b"PK"):
        cause = "is not" if data else "is empty, so it is not"
        raise MomError(f"this {cause} a real {kind} file; if it is plain text, use --as text")
    try:
        _measure(data)
        yield io.BytesIO(data)
    except MomError:
        raise
    except Exception as error:
        raise MomError(f"this {kind} file is damaged or cut short ({describe(error)}); save it again") from None


def _measure(data: bytes) -> None:
    too_big = MomError(f"unpacks to more than the limit of {UNPACKED_BYTES // MB} MB; split it")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
            raise too_big
        total = 0
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("a compression method that Office does not use")
            # The declared size can lie, so count what really comes out.
            member.file_size = 2 * UNPACKED_BYTES
            with archive.open(member) as stream:
                while chunk := stream.read(MB):
                    total += len(chunk)
                    if total > UNPACKED_BYTES:
                        raise too_big
