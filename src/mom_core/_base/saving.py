"""Writes a file so that a crash, a full disk or a second run leaves it whole."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mom_core._base.errors import MomError, describe

_NAME_KEPT_IN_DRAFT = 80
"""A draft's name repeats this many characters of the file's, so it is never too long to make."""


@contextmanager
def locked(path: str | os.PathLike[str], *, wait: float = 30) -> Iterator[None]:
    """Keep other runs from changing a file, from reading it to writing it. `wait` is in seconds.

    The operating system releases the lock if the process dies.
    """
    import filelock

    lock = filelock.FileLock(_lock_file(path), is_singleton=True)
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
        # It is removed while it is still held, so that none is left in a repository. filelock
        # notices if the file that it has just locked is gone, and tries again.
        if lock.lock_counter == 1:
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()


def _lock_file(path: str | os.PathLike[str]) -> Path:
    """It is beside the file, which is the one place that every run agrees on."""
    file = Path(os.path.realpath(path))
    folder = next(folder for folder in (*file.parents, file) if os.path.isdir(folder))
    return folder / f".mom-{_digest(file.name, length=16)}.lock"


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace a file with UTF-8 text in one step. Its permissions stay, and a link stays a link."""
    save_bytes(path, text.encode(errors="backslashreplace"))


def save_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device cannot be replaced, only written to.
            Path(path).write_bytes(data)
        else:
            with locked(path):
                _replace(Path(os.path.realpath(path)), data)
    except FileNotFoundError:
        raise MomError(f"cannot write {os.fspath(path)}: its folder does not exist") from None
    except OSError as error:
        raise MomError(f"cannot write {os.fspath(path)}: {describe(error)}") from None


def _replace(target: Path, data: bytes) -> None:
    """Writes a draft beside the target, and renames it once all of it is on the disk."""
    draft = _draft_of(target)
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


def _draft_of(target: Path) -> Path:
    """The name is always the same, so the next write clears up after one that was killed."""
    short_name = target.name[:_NAME_KEPT_IN_DRAFT]
    return target.with_name(f".{short_name}.{_digest(target.name, length=8)}.tmp")


def _digest(name: str, *, length: int) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:length]
