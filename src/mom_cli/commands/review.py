import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mom_cli.commands import flags
from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, say, tell
from mom_core import Message, MomError, Run, load_plugins

if TYPE_CHECKING:
    from mom_core import Shared, Summary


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
        typer.Option(metavar="FILE", help="Your guide, with its questions and its assumptions."),
    ] = None,
    share: Annotated[
        bool,
        typer.Option("--share", help="With --output, a report with no transcript and no names."),
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="In the terminal, list everything after the summary.")
    ] = False,
    listener: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="What suggests: phrases, model or llm. The default is the model, if it is set up.",
        ),
    ] = None,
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
      mom review calls/ --share --output findings.html
    """
    from mom_core import Shared

    if share and not output:
        raise MomError("--share writes a file to send, so name one with --output")
    chosen = output_format or format_of(output, ["html", "markdown", "json", "csv"]) or "pretty"
    _say_where_text_goes(listener)
    with ProgressBar() as progress:
        summary = Run(flags.options_of(context), progress=progress).summary(or_stdin(paths), guide)
    shared = Shared.of(summary) if share else None
    text = _rendered(shared.summary if shared else summary, chosen, full)
    # With nothing reviewed, an earlier report stays. JSON says what went wrong, though.
    is_worth_saving = bool(summary.reviews) or not output or chosen == "json"
    deliver(
        text if is_worth_saving else None,
        output,
        [*(paths or ()), guide, config],
        [*summary.reviews, *summary.problems, *summary.notices],
    )
    notices = summary.notices
    if chosen == "pretty" and text and not output and sys.stdout.isatty():
        notices = _not_in_the_report(summary)
    tell(summary.problems, _gathered(notices))
    if shared and is_worth_saving:
        _say_what_was_replaced(shared)
    raise typer.Exit(2 if summary.problems else 0)


def _say_where_text_goes(name: str | None) -> None:
    for listener in load_plugins().listeners:
        if listener.name == name and listener.sends_to:
            is_ready = not (listener.why_not_ready and listener.why_not_ready())
            if is_ready:
                say(f"Sending the words of these calls, answers too, to {listener.sends_to()}.")


def _rendered(summary: "Summary", chosen: str, full: bool) -> str:
    reporter = import_module(f"mom_cli.render.review.{chosen}")
    return str(
        reporter.render(summary, full=full) if chosen == "pretty" else reporter.render(summary)
    )


def _not_in_the_report(summary: "Summary") -> tuple[Message, ...]:
    shown = {*summary.unread, *summary.warnings}
    left_out = {message.path for message in summary.left_out}
    return tuple(
        notice for notice in summary.notices if notice not in shown and notice.path not in left_out
    )


def _gathered(notices: Sequence[Message]) -> list[Message]:
    """Calls are mostly alike, so what holds for several is said once."""
    paths_by_text: dict[str, list[str | None]] = {}
    for notice in notices:
        paths_by_text.setdefault(notice.message, []).append(notice.path)
    return [
        Message(", ".join(filter(None, paths)) or None, text)
        for text, paths in paths_by_text.items()
    ]


def _say_what_was_replaced(shared: "Shared") -> None:
    say("People: " + ", ".join(f"{name} → {code}" for name, code in shared.people))
    for old, new, times in shared.replaced:
        say(f"Replaced: {old} → {new}" + (f" ({times} times)" if times > 1 else ""))
    say("Other names may remain, such as a colleague's or a company's. Read it before you send it.")
