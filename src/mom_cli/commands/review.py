from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Literal

import typer

from mom_cli.commands import flags
from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, tell
from mom_core import Message, Run


def review(
    context: typer.Context,
    paths: flags.Paths = None,
    output_format: Annotated[
        Literal["pretty", "markdown", "json", "html", "csv"] | None,
        typer.Option(
            "--format",
            help="How to report. The default is pretty, or what the name of --output implies.",
        ),
    ] = None,
    output: flags.OutputFile = None,
    guide: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Gather every call's answers under the questions of this guide."
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="In the terminal, list everything after the summary.")
    ] = False,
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
    """Show what the calls taught you, who said no, and what to do next time.

    \b
    Examples:
      mom review call.vtt
      mom review calls/ --guide guide.docx --output review.html
    """
    from mom_cli.render.review.summary import Summary
    from mom_core import Study

    chosen = output_format or format_of(output, ["html", "markdown", "json", "csv"]) or "pretty"
    reporter = import_module(f"mom_cli.render.review.{chosen}")
    with ProgressBar() as progress:
        run = Run(flags.options_of(context), progress=progress)
        questions = run.guide(guide) if guide else None
        reviews = run.review(or_stdin(paths))
    study = Study.of(questions, reviews) if questions else None
    summary = Summary(reviews, study, run.problems, run.notices)
    text = reporter.render(summary, full=full) if chosen == "pretty" else reporter.render(summary)
    worth_saving = (
        text if reviews or not output or chosen == "json" else None
    )  # JSON says what went wrong.
    deliver(
        worth_saving,
        output,
        [*(paths or ()), guide, config],
        [*reviews, *run.problems, *run.notices],
    )
    tell(run.problems, _gathered(run.notices))
    raise typer.Exit(2 if run.problems else 0)


def _gathered(notices: Sequence[Message]) -> list[Message]:
    """Calls are mostly alike, so what holds for several is said once."""
    paths = defaultdict[str, list[str | None]](list)
    for each in notices:
        paths[each.message].append(each.path)
    return [
        Message(its[0] if len(its) == 1 else f"{its[0]} and {len(its) - 1} more", text)
        for text, its in paths.items()
    ]
