from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import EXIT_ERROR, count, or_stdin, plain, say, tell, write
from mom_core import Location, Run, Script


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
    read_count = 0
    skipped_count = 0
    for script in run.read(or_stdin(paths)):
        lines = _skipped_lines(script) if skipped else _question_lines(script)
        write("".join(lines))
        read_count += len(script.questions)
        skipped_count += len(script.skipped)
    tell(run.problems, run.notices)
    if read_count or skipped_count or not run.problems:
        say(f"{count(read_count, 'question')} read, {count(skipped_count, 'passage')} skipped.")
    raise typer.Exit(EXIT_ERROR if run.problems else 0)


def _question_lines(script: Script) -> list[str]:
    lines = []
    for question in script.questions:
        text = f"{question.speaker}: {question.text}" if question.speaker else question.text
        lines.append(_line(script.path, question.location, text))
    return lines


def _skipped_lines(script: Script) -> list[str]:
    return [
        _line(script.path, passage.location, f"({passage.reason}) {passage.text}")
        for passage in script.skipped
    ]


def _line(path: str, location: Location, text: str) -> str:
    return plain(f"{path}:{location.label}: {text}") + "\n"
