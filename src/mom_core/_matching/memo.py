"""Keeps what was worked out about the built-in patterns beside Python's own bytecode, and for the same reason.

Losing it, or failing to write it, costs only time.
"""

import marshal
import os
import zlib
from contextlib import suppress
from importlib.util import cache_from_source
from typing import Any

from mom_core._errors import MomError
from mom_core._matching import needs
from mom_core._save import save_bytes


class Memo(dict[str, Any]):
    """`about` is everything, apart from the key, that a value depends on."""

    def __init__(self, about: object) -> None:
        self._path, self._stored = "", 0
        with suppress(OSError, ValueError, EOFError, TypeError, zlib.error):
            code = os.stat(needs.__file__)
            self._stamp = repr((about, code.st_mtime, code.st_size))
            self._path = (
                f"{cache_from_source(needs.__file__).removesuffix('.pyc')}.{zlib.crc32(repr(about).encode()):x}.memo"
            )
            with open(self._path, "rb") as file:
                # zlib's checksum keeps a damaged file away from marshal.
                stamp, values = marshal.loads(zlib.decompress(file.read()))
            if stamp == self._stamp:
                self.update(values)
                self._stored = len(self)

    def store(self) -> None:
        if len(self) > self._stored and self._path:
            self._stored = len(self)
            with suppress(OSError, MomError):
                os.makedirs(os.path.dirname(self._path), exist_ok=True)
                save_bytes(self._path, zlib.compress(marshal.dumps((self._stamp, dict(self))), 1))
