from importlib import import_module
from typing import Annotated, Literal

import typer

from mom_cli.commands import flags
from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, tell
from mom_core import Run


def review(
    context: typer.Context,
    paths: flags.Paths = None,
    output_format: Annotated[
        Literal["pretty", "markdown", "json", "html"] | None,
        typer.Option("--format", help="How to report. The default is pretty, or what the name of --output implies."),
    ] = None,
    output: flags.Output = None,
    interviewer: flags.Interviewers = None,
    as_format: flags.AsFormat = None,
    select: flags.Select = None,
    ignore: flags.Ignore = None,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    include: flags.Include = None,
    exclude: flags.Exclude = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """Show which answers in a transcript are evidence, and which were politeness.

    \b
    Examples:
      mom review call.vtt
      mom review calls/ --output review.html
    """
    reporter = import_module(f"mom_cli.render.review.{output_format or format_of(output, but='sarif') or 'pretty'}")
    with ProgressBar() as progress:
        run = Run(flags.options_of(context), progress=progress)
        reviews = run.review(or_stdin(paths))
    deliver(reporter.render(reviews, run), output, paths, [*reviews, *run.problems, *run.notices])
    tell(run.problems, run.notices)
    raise typer.Exit(2 if run.problems else 0)
