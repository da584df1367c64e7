import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import EXIT_ERROR, count, say, tell
from mom_core import Message, MomError, Run, Source

_EXIT_STILL_FLAGGED = 1


def fix(
    context: typer.Context,
    path: Annotated[str, typer.Argument(metavar="FILE", help="A guide. It is never changed.")],
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="COPY", help="The copy to write. The default is NAME-fixed."
        ),
    ] = None,
    take_all: Annotated[
        bool, typer.Option("--all", help="Take each suggestion without asking.")
    ] = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="In Word, make the changes without tracking them.")
    ] = False,
    about: flags.About = None,
    select: flags.Select = None,
    ignore: flags.Ignore = None,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """Go through a guide's flagged questions, and write a copy with your fixes.

    Exits 0 if the copy is clean, 1 if it still has a violation, and 2 if an edit was not made.

    \b
    Examples:
      mom fix guide.docx --about "plan the rota"
      mom fix guide.md --all --output better.md
      mom fix guide.pdf --output guide.docx
    """
    from mom_cli.guides.decisions import as_editable
    from mom_cli.guides.walk import Copy, ask_about_each, take_each

    copy_path = output or _free_name_beside(path)
    _refuse_to_overwrite(path, copy_path)
    run = Run(flags.options_of(context))
    if run.problems:
        raise MomError(str(run.problems[0]))
    linter = run.linter(path)
    try:
        source = Source.of(path)
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    original = linter.lint_text(source.data, path=path)
    if original.script.transcript:
        raise MomError(f"{path} is a call, and what was said cannot be fixed; use `mom review`")
    if not original.results:
        raise MomError(f"{path}: no questions were found; `mom new` starts a guide")
    data = as_editable(linter, source.data, path, copy_path)
    if not take_all and not (sys.stdin and sys.stdin.isatty()):
        raise MomError("mom fix asks about each question, so it needs a terminal; or use --all")
    tell([], [Message(path, doubt) for doubt in original.script.doubts])
    if data is not source.data:
        say(f"{copy_path} is a new guide with the text of {path}, and without its formatting.")

    copy = Copy(linter, data, path if data is source.data else copy_path, copy_path, accept=accept)
    try:
        (take_each if take_all else ask_about_each)(copy)
    finally:
        # After Ctrl-C too, since each decision was saved as it was made.
        if copy.is_written:
            say(f"Wrote {copy_path} with {count(len(copy.edits), 'change')}. {copy.verdict()}")
    if copy.unplaced:
        raise typer.Exit(EXIT_ERROR)
    raise typer.Exit(_EXIT_STILL_FLAGGED if copy.linted().failed else 0)


def _free_name_beside(path: str) -> str:
    """An earlier copy may hold somebody's work, so it is replaced only if --output names it."""
    original = Path(path)
    number = 1
    while True:
        ending = "-fixed" if number == 1 else f"-fixed-{number}"
        copy = original.parent / f"{original.stem}{ending}{original.suffix}"
        if not os.path.lexists(copy):
            return str(copy)
        number += 1


def _refuse_to_overwrite(path: str, copy_path: str) -> None:
    if path == "-":
        raise MomError("mom fix makes a copy of a file, so give it a file's name")
    if os.path.exists(copy_path) and os.path.exists(path) and os.path.samefile(path, copy_path):
        raise MomError("mom fix never changes the original; give --output another name")
