from typing import Annotated, Literal

import typer

from mom_cli.commands import flags
from mom_cli.linting import lint_and_report


def lint(
    context: typer.Context,
    paths: flags.Paths = None,
    output_format: Annotated[
        Literal["pretty", "text", "json", "sarif", "github", "markdown", "html"] | None,
        typer.Option(
            "--format",
            help="How to report. The default is pretty on a terminal, and text elsewhere.",
        ),
    ] = None,
    output: flags.OutputFile = None,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Show only findings: no ticks, no summary.")
    ] = False,
    fail_on: Annotated[
        Literal["warning", "error", "never"] | None,
        typer.Option(help="The least that makes the exit code 1. The default is warning."),
    ] = None,
    allow_empty: Annotated[
        bool, typer.Option("--allow-empty", help="Accept a run that finds no question.")
    ] = False,
    rewrite: Annotated[
        bool,
        typer.Option(
            "--rewrite", help="Ask the model for a better version of each flagged question."
        ),
    ] = False,
    about: flags.About = None,
    select: flags.Select = None,
    ignore: flags.Ignore = None,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    as_format: flags.AsFormat = None,
    interviewer: flags.Interviewers = None,
    include: flags.Include = None,
    exclude: flags.Exclude = None,
    force_exclude: Annotated[
        bool, typer.Option("--force-exclude", help="Apply the excludes to named files too.")
    ] = False,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """Find hypothetical, leading, opinion and pricing questions.

    Exits 0 if every question is clean, 1 if there is a violation, and 2 if something could not be
    checked.

    \b
    Examples:
      mom lint guide.docx
      mom lint calls/ --interviewer "Speaker 2"
      mom lint script.txt --ignore opinion --fail-on error
      echo "Would you use this?" | mom lint --format json
    """
    options = flags.options_of(context)
    exit_code = lint_and_report(paths, options, output_format, quiet=quiet, output=output)
    raise typer.Exit(exit_code)
