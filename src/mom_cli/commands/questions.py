from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import count, or_stdin, plain, say, tell, write
from mom_core import Run


def questions(
    context: typer.Context,
    paths: flags.Paths = None,
    skipped: Annotated[
        bool, typer.Option("--skipped", help="Show what was left out, and why.")
    ] = False,
    as_format: flags.AsFormat = None,
    interviewer: flags.Interviewers = None,
    include: flags.Include = None,
    exclude: flags.Exclude = None,
    pack: flags.Packs = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """Show what mom reads as the interviewer's words.

    \b
    Examples:
      mom questions guide.docx
      mom questions guide.docx --skipped
    """
    run = Run(flags.options_of(context))
    read = left_out = 0
    for script in run.read(or_stdin(paths)):
        if skipped:
            rows = [(each.location, f"({each.reason}) {each.text}") for each in script.skipped]
        else:
            rows = [
                (each.location, f"{each.speaker}: {each.text}" if each.speaker else each.text)
                for each in script.questions
            ]
        write("".join(plain(f"{script.path}:{place.label}: {text}") + "\n" for place, text in rows))
        read, left_out = read + len(script.questions), left_out + len(script.skipped)
    tell(run.problems, run.notices)
    if read or left_out or not run.problems:
        say(f"{count(read, 'question')} read, {count(left_out, 'passage')} skipped.")
    raise typer.Exit(2 if run.problems else 0)
