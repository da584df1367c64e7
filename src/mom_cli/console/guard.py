"""Runs a command so that it ends without a traceback, on any console."""

import codecs
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from mom_cli.console.terminal import (
    EXIT_BROKEN_PIPE,
    EXIT_ERROR,
    EXIT_INTERRUPTED,
    escaped,
    flush_or_discard,
    say,
)

_ENCODING_ERROR_HANDLER = "mom"
_LINE_BUFFERED = 1
_ASCII_STAND_INS = {
    "✓": "ok",
    "✗": "x",
    "—": "-",
    "–": "-",
    "…": "...",
    "¶": "para ",
    "·": "-",
    "━": "^",
    "─": "-",
    "‘": "'",
    "’": "'",
    "“": '"',
    "”": '"',
}


def guarded(command: Callable[[list[str]], int], arguments: list[str]) -> int:
    """Runs a command, and returns its exit code.

    Python would exit 1 after a crash, but here 1 means that violations were found.
    """
    codecs.register_error(_ENCODING_ERROR_HANDLER, _spell_in_ascii)
    sys.stdout = _reopened(sys.stdout)
    sys.stderr = _reopened(sys.stderr)
    try:
        exit_code = command(arguments)
        sys.stdout.flush()
        return exit_code
    except (KeyboardInterrupt, EOFError):  # Ctrl-C, or Ctrl-D at a question.
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        flush_or_discard(sys.stdout)
        return EXIT_BROKEN_PIPE
    except Exception as error:
        if os.environ.get("MOM_DEBUG"):
            raise
        flush_or_discard(sys.stdout)
        with suppress(OSError):
            say(f"error: {_describe(error)}")
        flush_or_discard(sys.stderr)
        return EXIT_ERROR


def _reopened(stream: TextIO | None) -> TextIO:
    """The same stream, but buffered, and able to write any character.

    Under PYTHONUNBUFFERED, when the system takes only part of a write, Python drops the rest
    and reports no error. A buffered stream does not.
    """
    if stream:
        descriptor = stream.fileno()
        encoding = stream.encoding
    else:  # The stream was closed before mom started.
        descriptor = os.open(os.devnull, os.O_WRONLY)
        encoding = None
    return open(
        descriptor,
        "w",
        buffering=_LINE_BUFFERED,
        encoding=encoding,
        errors=_ENCODING_ERROR_HANDLER,
        closefd=False,
    )


def _describe(error: Exception) -> str:
    from mom_core import MomError

    if isinstance(error, MomError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        subject = error.filename or "cannot write the output"
        return f"{subject}: {error.strerror.lower()}"
    cause = f"{type(error).__name__}: {error}"
    return f"mom failed unexpectedly ({cause}); set MOM_DEBUG=1 to see where"


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """What to write for characters that the console's encoding lacks, and where to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    stand_ins = [_ASCII_STAND_INS.get(character) or escaped(character) for character in characters]
    return "".join(stand_ins), error.end
