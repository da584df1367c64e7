import os
import sys
from pathlib import PurePath
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import say
from mom_core import MomError, Subject, save_bytes


def new(
    about: flags.About = None,
    who: Annotated[
        str, typer.Option(metavar="TEXT", help='Who you will talk to, such as "ward managers".')
    ] = "",
    assume: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Something that you assume. It may be repeated."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A new .md or .docx file.")
    ] = "interview-guide.md",
) -> None:
    """Write a short interview guide from nothing. With no --about, it asks.

    \b
    Examples:
      mom new
      mom new --about "plan the rota" --assume "They plan it on paper" --output guide.docx
    """
    from mom_cli.guides.decisions import NEW_GUIDE_WRITERS
    from mom_cli.guides.starter import starter_guide

    write = NEW_GUIDE_WRITERS.get(PurePath(output).suffix.lower())
    if not write:
        raise MomError("a new guide is Markdown or Word, so end its name in .md or .docx")
    if os.path.lexists(output):
        raise MomError(f"{output} exists already; choose another name with --output")
    if not about:
        if not (sys.stdin and sys.stdin.isatty()):
            raise MomError('say what they do, as in: mom new --about "plan the rota"')
        who = who or input("Who will you talk to? (such as: ward managers) ")
        about = _ask_what_they_do()
        assume = assume or _ask_for_assumptions()
    assumptions = [_as_text(claim) for claim in assume or ()]
    save_bytes(output, write(starter_guide(about, _as_text(who), assumptions)))
    say(f"Wrote {output}. Make it your own, and then check it with `mom lint`.")


def _as_text(typed: str) -> str:
    """Under an ASCII locale, other letters arrive as the bytes of their UTF-8."""
    try:
        return typed.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise MomError(f"{typed!a} is not valid text; is the terminal set to UTF-8?") from None


def _ask_what_they_do() -> str:
    while True:
        typed = input("What do they do that you want to learn about? (such as: plan the rota) ")
        try:
            Subject.of(typed)
        except MomError as error:
            say(str(error))
        else:
            return typed


def _ask_for_assumptions() -> list[str]:
    say("What do you assume? Write a whole statement on each line, and an empty line to finish.")
    return list(iter(lambda: input("- ").strip(), ""))
