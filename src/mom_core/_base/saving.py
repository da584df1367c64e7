"""Writes a file so that a crash or a full disk leaves the old one whole."""

import os
from contextlib import suppress
from pathlib import Path

from mom_core._base.errors import MomError, describe


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace a file with UTF-8 text in one step. It keeps its permissions, and a link stays a link."""
    save_bytes(path, text.encode(errors="backslashreplace"))


def save_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:80]}.{os.urandom(4).hex()}.tmp") if target.name else target
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else describe(error)
        raise MomError(f"cannot write {os.fspath(path)}: {cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
