"""Keeps the slow work on the built-in packs beside Python's own bytecode, and for the same reason.

It holds nothing of a user's. Losing it, or failing to write it, costs only time.
"""

import atexit
import marshal
import os
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import cache_from_source
from typing import Any, TypeVar

from mom_core._errors import MomError
from mom_core._matching import needs
from mom_core._save import save_bytes

_T = TypeVar("_T")
_MOST_ENTRIES = 2000  # Editing the packs leaves old entries behind, so past this it starts again.


class _Memo:
    def __init__(self) -> None:
        self.entries: dict[object, bytes] = {}
        self._path, self._stored = "", 0
        with suppress(OSError, ValueError, EOFError, TypeError):
            code = os.stat(needs.__file__)
            self._stamp = (sys.version, code.st_mtime, code.st_size)
            self._path = cache_from_source(needs.__file__).removesuffix(".pyc") + ".memo"
            atexit.register(self._store)
            with open(self._path, "rb") as file:
                checksum, data = file.read(4), file.read()
            stamp, entries = marshal.loads(data if checksum == zlib.crc32(data).to_bytes(4) else b"")
            if stamp == self._stamp and len(entries) < _MOST_ENTRIES:
                self.entries, self._stored = entries, len(entries)

    def _store(self) -> None:
        if len(self.entries) > self._stored:
            data = marshal.dumps((self._stamp, self.entries))
            with suppress(OSError, MomError):
                os.makedirs(os.path.dirname(self._path), exist_ok=True)
                save_bytes(self._path, zlib.crc32(data).to_bytes(4) + data)


_memo = cache(_Memo)


def remembered(key: object, work: Callable[[], _T]) -> _T:
    """`key` must hold everything that the result depends on."""
    entries = _memo().entries
    if key not in entries:
        entries[key] = marshal.dumps(work())  # type: ignore[arg-type]
    result: _T = marshal.loads(entries[key])
    return result


def fingerprint(text: str) -> tuple[int, int]:
    """Stands in for a long text in a key."""
    return len(text), zlib.crc32(text.encode(errors="replace"))


def compiled(source: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, but its slow half, which is written in Python, is remembered."""
    try:
        arguments = remembered(("regex", source, int(flags)), lambda: _engine_arguments(source, int(flags)))
        pattern: re.Pattern[str] = import_module("_sre").compile(source, *arguments)
    except (ImportError, AttributeError, TypeError, ValueError, RuntimeError):
        # These are CPython's internals. If they are missing or have changed, the public way is only slower.
        return re.compile(source, flags)
    return pattern


def _engine_arguments(source: str, flags: int) -> tuple[Any, ...]:
    parsed = import_module("re._parser").parse(source, flags)
    code, state = import_module("re._compiler")._code(parsed, flags), parsed.state
    names = {number: name for name, number in state.groupdict.items()}
    return (
        flags | state.flags,
        [*map(int, code)],
        state.groups - 1,
        state.groupdict,
        tuple(map(names.get, range(state.groups))),
    )
