"""Writing to the terminal safely."""

import os
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

    from mom_core import Message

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
        discard(stream)
        raise SystemExit(141) from None


def say(line: str) -> None:
    """One line for the user, on standard error."""
    line = plain(line)
    if sys.stderr.isatty() and 0 < (
        width := os.get_terminal_size(sys.stderr.fileno()).columns
    ) < len(line):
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


def discard(stream: TextIO) -> None:
    """Python flushes again as it exits, and would complain if that failed too."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
