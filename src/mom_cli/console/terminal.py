"""Writing to the terminal safely, and the exit codes for when a run goes wrong."""

import os
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TextIO

if TYPE_CHECKING:
    from rich.console import Console

    from mom_core import Message

EXIT_ERROR = 2
# A shell gives these two for a process that SIGINT or SIGPIPE has ended.
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141

_NARROWEST_REPORT = 20
_WIDEST_REPORT = 110

# This is compiled on use, because most runs print no such character.
_UNSAFE_CHARACTER = (
    "["
    "\x00-\x1f\x7f-\x9f"  # Control characters.
    "\u2028\u2029"  # Line and paragraph separators.
    "\u202a-\u202e\u2066-\u2069"  # Marks that change the direction of text.
    "\ud800-\udfff"  # Lone surrogates, which cannot be encoded.
    "]"
)


def plain(text: str) -> str:
    """A user's text on one line, with any character that a terminal would act on spelt out."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE_CHARACTER, _made_safe, text)


def _made_safe(match: re.Match[str]) -> str:
    character = match[0]
    return " " if character in "\t\n" else escaped(character)


def escaped(character: str) -> str:
    r"""A character as Python would write it between quotes, such as \x1b."""
    return ascii(character)[1:-1]


def count(number: int, noun: str) -> str:
    """Such as "1 file" or "2,000 files"."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def write(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    try:
        stream.write(text)
        stream.flush()
    except BrokenPipeError:
        # This exits at once, because Typer would turn the error into exit code 1.
        flush_or_discard(stream)
        raise SystemExit(EXIT_BROKEN_PIPE) from None


def say(line: str) -> None:
    """Writes one line for the user to standard error. On a terminal, it wraps between words."""
    line = plain(line)
    if sys.stderr.isatty():
        width = os.get_terminal_size(sys.stderr.fileno()).columns
        if 0 < width < len(line):
            import textwrap

            line = textwrap.fill(line, width, subsequent_indent="  ", break_on_hyphens=False)
    write(line + "\n", sys.stderr)


def tell(problems: Iterable["Message"], notices: Iterable["Message"] = ()) -> None:
    for notice in notices:
        say(f"notice: {notice}")
    for problem in problems:
        say(f"error: {problem}")


def or_stdin(paths: list[str] | None) -> list[str]:
    """The paths, or with none, the path that stands for standard input."""
    if paths:
        return paths
    if sys.stdin and sys.stdin.isatty():
        say("No file was named, so type or paste the text, and then press Ctrl-D.")
    return ["-"]


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup in what it prints."""
    from rich.console import Console

    colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, color_system=colours)


def rendered(*parts: object) -> str:
    """What Rich would print, as a string with no spaces at the ends of its lines."""
    screen = console()
    screen.width = max(min(screen.width, _WIDEST_REPORT), _NARROWEST_REPORT)
    with screen.capture() as captured:
        for part in parts:
            screen.print(part)
    lines = captured.get().split("\n")[:-1]  # Nothing follows the last line break.
    return "".join(line.rstrip(" ") + "\n" for line in lines)


def flush_or_discard(stream: TextIO) -> None:
    """Flushes a stream, or if that fails, points it at the null device.

    Python flushes again as it exits, and would print a complaint if that failed too.
    """
    try:
        stream.flush()
    except OSError:
        null_device = os.open(os.devnull, os.O_WRONLY)
        os.dup2(null_device, stream.fileno())
