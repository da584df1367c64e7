"""The work of `mom lint`, once its flags are read."""

import sys
from importlib import import_module

from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, say, tell
from mom_cli.render.lint.summary import summary_line
from mom_core import Linter, Options, Run


def lint_and_report(
    paths: list[str] | None,
    options: Options,
    output_format: str | None = None,
    *,
    quiet: bool = False,
    output: str | None = None,
    linter: Linter | None = None,
) -> int:
    output_format = (
        output_format
        or format_of(output, ["html", "markdown", "json", "sarif"])
        or ("pretty" if sys.stdout.isatty() and not output else "text")
    )
    with ProgressBar() as progress:
        report = Run(options, linter=linter, progress=progress).lint(or_stdin(paths))
    text = import_module(f"mom_cli.render.lint.{output_format}").render(report, quiet=quiet)
    deliver(
        text,
        output,
        [*(paths or ()), options.config and str(options.config)],
        [*report.files, *report.problems, *report.notices],
    )
    tell(report.problems, report.notices)
    if report.files and not quiet:
        say(summary_line(report))
        if output_format == "pretty" and sys.stderr.isatty() and text:
            say("To leave one as it is, add [mom: keep, REASON] after it, or run `mom keep`.")
    return report.exit_code
