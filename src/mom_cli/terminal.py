"""Writing to the terminal safely, and ending without a traceback."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

    from mom_core import Message

_ASCII = {"✓": "ok", "✗": "x", "—": "-", "–": "-", "…": "...", "¶": "para ", "·": "-", "━": "^", "─": "-"}
_ASCII |= dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"')
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """A user's text on one line, with control characters spelt out so that a terminal cannot act on them."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: " " if match[0] in "\t\n" else ascii(match[0])[1:-1], text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def write(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    try:
        stream.write(text)
        stream.flush()
    except BrokenPipeError:
        # Raised as an exit here, because Typer would turn the error into exit code 1.
        _discard(stream)
        raise SystemExit(141) from None


def format_of(output: str | None) -> str | None:
    """The format that the name given to --output implies."""
    return {".html": "html", ".json": "json", ".md": "markdown", ".sarif": "sarif"}.get(
        os.path.splitext(output or "")[1]
    )


def deliver(text: str, output: str | None, inputs: Iterable[str | None]) -> None:
    """Write a report to standard output, or to a file without its colours."""
    if not output or output == "-":
        write(text)
        return
    from mom_core import MomError, save_text

    # A script may have been refused, or have come through standard input, and must still be safe.
    guarded_files = [*(path for path in inputs if path), "/dev/stdin"]
    ours = os.path.basename(output) in ("mom.toml", "mom-keep.toml", "pyproject.toml")
    if os.path.isfile(output) and (
        ours or any(os.path.exists(path) and os.path.samefile(path, output) for path in guarded_files)
    ):
        raise MomError(
            f"--output {output} would overwrite a file that mom reads; write it outside the folder, or use --exclude"
        )
    save_text(output, re.sub(r"\x1b\[[\d;]*m", "", text))


def say(line: str) -> None:
    """One line for the user, on standard error."""
    line = plain(line)
    if sys.stderr.isatty() and 0 < (width := os.get_terminal_size(sys.stderr.fileno()).columns) < len(line):
        import textwrap

        line = textwrap.fill(line, width, subsequent_indent="  ", break_on_hyphens=False)
    write(line + "\n", sys.stderr)


def tell(problems: Iterable["Message"], notices: Iterable["Message"] = ()) -> None:
    for kind, messages in (("notice", notices), ("error", problems)):
        for each in messages:
            say(f"{kind}: {each}")


def or_stdin(paths: list[str] | None) -> list[str]:
    if not paths and sys.stdin and sys.stdin.isatty():
        say("No file was named, so type or paste the text, and then press Ctrl-D.")
    return paths or ["-"]


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup in what it prints."""
    from rich.console import Console

    colours = None if os.environ.get("NO_COLOR") else "auto"
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, color_system=colours)  # type: ignore[arg-type]


def rendered(*parts: object) -> str:
    """What Rich would print, as a string with no spaces at the ends of its lines."""
    screen = console()
    screen.width = max(min(screen.width, 110), 20)
    with screen.capture() as captured:
        for part in parts:
            screen.print(part)
    return "".join(line.rstrip(" ") + "\n" for line in captured.get().split("\n")[:-1])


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
        _discard(sys.stdout)
        return 141
    except Exception as error:
        if os.environ.get("MOM_DEBUG"):
            raise
        _discard(sys.stdout)
        with suppress(OSError):
            say(f"error: {_cause(error)}")
        _discard(sys.stderr)
        return 2


def _reopened(stream: TextIO | None) -> TextIO:
    """Always buffered: under PYTHONUNBUFFERED, Python loses the end of a short write without a word."""
    target = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    return open(target, "w", buffering=1, encoding=stream.encoding if stream else None, errors="mom", closefd=False)


def _cause(error: Exception) -> str:
    from mom_core import MomError

    if isinstance(error, MomError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'cannot write the output'}: {error.strerror.lower()}"
    return f"mom failed unexpectedly ({type(error).__name__}: {error}); set MOM_DEBUG=1 to see where"


def _discard(stream: TextIO) -> None:
    """Python flushes again as it exits, and would complain if that failed too."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fall_back(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_ASCII.get(each) or ascii(each)[1:-1] for each in error.object[error.start : error.end]), error.end
