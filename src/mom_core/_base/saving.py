"""Writes a file so that a crash, a full disk or a second run leaves it whole."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mom_core._base.errors import MomError, describe


@contextmanager
def locked(path: str | os.PathLike[str], *, wait: float = 30) -> Iterator[None]:
    """Keep other runs from changing a file, from reading it to writing it. `wait` is in seconds."""
    import filelock

    # Not beside the file, where it would litter a repository. The system lets go of it if the process dies.
    name = hashlib.sha256(
        os.fsencode(f"{Path('~').expanduser()}\0{os.path.realpath(path)}")
    ).hexdigest()[:32]
    lock = filelock.FileLock(Path(tempfile.gettempdir(), f"mom-{name}.lock"), is_singleton=True)
    try:
        lock.acquire(timeout=wait)
    except filelock.Timeout:
        raise MomError(
            f"{os.fspath(path)} is in use by another run of mom; finish that one first"
        ) from None
    except OSError as error:
        raise MomError(f"cannot lock {os.fspath(path)}: {describe(error)}") from None
    try:
        yield
    finally:
        lock.release()


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace a file with UTF-8 text in one step. It keeps its permissions, and a link stays a link."""
    save_bytes(path, text.encode(errors="backslashreplace"))


def save_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A pipe or a device cannot be replaced.
        else:
            with locked(path):
                _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        cause = (
            "its folder does not exist" if isinstance(error, FileNotFoundError) else describe(error)
        )
        raise MomError(f"cannot write {os.fspath(path)}: {cause}") from None


def _replace(target: Path, data: bytes) -> None:
    """The draft's name is always the same, so the next write clears up after one that was killed."""
    draft = target.with_name(
        f".{target.name[:80]}.{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:8]}.tmp"
    )
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
