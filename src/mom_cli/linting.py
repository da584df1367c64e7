"""The work of `mom lint`, once its flags are read."""

import json
import os
import sys
from collections.abc import Iterable
from importlib import import_module

import attrs

from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, plain, say, tell
from mom_cli.render.lint.summary import summary_line
from mom_core import Linter, Options, Output, Run


def lint_and_report(
    paths: list[str] | None,
    options: Options,
    output_format: str | None = None,
    *,
    quiet: bool = False,
    output: str | None = None,
    linter: Linter | None = None,
) -> int:
    output_format = _format(output_format, output)
    options = attrs.evolve(
        options, advice=output_format not in ("text", "github", "sarif")
    )  # They would not show it.
    with ProgressBar() as progress:
        report = Run(options, linter=linter, progress=progress, processes=_cores()).lint(
            or_stdin(paths)
        )
    shown = Output(report, summary_line(report), format=output_format, path=output, quiet=quiet)
    return show(shown, [*(paths or ()), options.config])


def _cores() -> int:
    """Beyond eight, the one process that gathers the results is the limit."""
    return min(
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8
    )


def _format(given: str | None, output: str | None) -> str:
    implied = given or format_of(output, ["html", "markdown", "json", "sarif"])
    return implied or ("pretty" if sys.stdout.isatty() and not output else "text")


def show(output: Output, inputs: Iterable[str | None] = ()) -> int:
    report, chosen = output.report, _format(output.format, output.path)
    text = import_module(f"mom_cli.render.lint.{chosen}").render(
        report, quiet=output.quiet, summary=output.summary
    )
    if chosen == "json" and output.amend_json:
        output.amend_json(printed := json.loads(text))
        text = json.dumps(printed, indent=2) + "\n"
    elif chosen in ("pretty", "text", "markdown") and output.details:
        indent = "    " * (chosen == "markdown")  # As a block of code, where nothing is markup.
        text += "\n" * bool(indent) + "".join(f"{indent}{plain(line)}\n" for line in output.details)
    deliver(text, output.path, inputs, [*report.files, *report.problems, *report.notices])
    tell(report.problems, report.notices)
    if report.files and not output.quiet:
        say(output.summary)
        if (
            chosen == "pretty"
            and sys.stderr.isatty()
            and any(not r.is_clean for f in report.files for r in f.results)
        ):
            say("To leave one as it is, add [mom: keep, REASON] after it, or run `mom keep`.")
    return report.exit_code
