"""Runs a command so that it ends without a traceback, on any console."""

import codecs
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from mom_cli.console.terminal import discard, say

_ASCII = {
    "✓": "ok",
    "✗": "x",
    "—": "-",
    "–": "-",
    "…": "...",
    "¶": "para ",
    "·": "-",
    "━": "^",
    "─": "-",
}
_ASCII |= dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"')


def guarded(command: Callable[[list[str]], int], arguments: list[str]) -> int:
    """Run a command. A crash must not exit 1, which means that violations were found."""
    codecs.register_error("mom", _fall_back)
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)
    try:
        code = command(arguments)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        discard(sys.stdout)
        return 141
    except Exception as error:
        if os.environ.get("MOM_DEBUG"):
            raise
        discard(sys.stdout)
        with suppress(OSError):
            say(f"error: {_cause(error)}")
        discard(sys.stderr)
        return 2


def _reopened(stream: TextIO | None) -> TextIO:
    """Always buffered: under PYTHONUNBUFFERED, Python loses the end of a short write without a word."""
    target = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    return open(
        target,
        "w",
        buffering=1,
        encoding=stream.encoding if stream else None,
        errors="mom",
        closefd=False,
    )


def _cause(error: Exception) -> str:
    from mom_core import MomError

    if isinstance(error, MomError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'cannot write the output'}: {error.strerror.lower()}"
    return (
        f"mom failed unexpectedly ({type(error).__name__}: {error}); set MOM_DEBUG=1 to see where"
    )


def _fall_back(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(
        _ASCII.get(each) or ascii(each)[1:-1] for each in error.object[error.start : error.end]
    ), error.end
