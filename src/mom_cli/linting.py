"""The work of `mom lint`, once its flags are read."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module

import attrs

from mom_cli.console.output import deliver, format_of
from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import or_stdin, plain, say, tell
from mom_cli.render.lint.summary import flagged_count, lacks_a_subject, summary_line
from mom_core import Linter, Options, Output, Run

_FORMATS_WITHOUT_ADVICE = ("text", "github", "sarif")
_FORMATS_FOR_PEOPLE = ("pretty", "markdown", "html")
_FORMATS_FOR_FILES = ("html", "markdown", "json", "sarif")
# With more than this, the one process that gathers the results cannot keep up.
_MOST_PROCESSES = 8


def lint_and_report(
    paths: list[str] | None,
    options: Options,
    output_format: str | None = None,
    *,
    quiet: bool = False,
    output: str | None = None,
    linter: Linter | None = None,
) -> int:
    """Lints the paths, writes the report, and returns the exit code."""
    output_format = _choose_format(output_format, output)
    options = attrs.evolve(
        options,
        advice=output_format not in _FORMATS_WITHOUT_ADVICE,
        reword=output_format != "text",  # That format shows no suggestions.
    )
    processes = min(_usable_cores(), _MOST_PROCESSES)
    with ProgressBar() as progress:
        run = Run(options, linter=linter, progress=progress, processes=processes)
        report = run.lint(or_stdin(paths))
    to_show = Output(report, summary_line(report), format=output_format, path=output, quiet=quiet)
    inputs = [*(paths or ()), options.config]
    exit_code = show(to_show, inputs)
    if output_format in _FORMATS_FOR_PEOPLE and not quiet and lacks_a_subject(report):
        say('Suggestions are better with a subject, such as --about "plan the rota".')
    return exit_code


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _choose_format(asked_for: str | None, output_path: str | None) -> str:
    chosen = asked_for or format_of(output_path, _FORMATS_FOR_FILES)
    if chosen:
        return chosen
    goes_to_terminal = sys.stdout.isatty() and not output_path
    return "pretty" if goes_to_terminal else "text"


def show(output: Output, inputs: Iterable[str | None] = ()) -> int:
    """Writes a report, though never over one of `inputs`, and returns its exit code."""
    report = output.report
    output_format = _choose_format(output.format, output.path)
    text = _render(output, output_format)
    deliver(text, output.path, inputs, [*report.files, *report.problems, *report.notices])
    tell(report.problems, report.notices)
    if report.files and not output.quiet:
        say(output.summary)
        if output_format == "pretty" and sys.stderr.isatty() and flagged_count(report):
            say("`mom fix` mends a copy. To leave one as it is, add [mom: keep, REASON] after it.")
    return report.exit_code


def _render(output: Output, output_format: str) -> str:
    """The report, with whatever a plugin's command adds to it."""
    reporter = import_module(f"mom_cli.render.lint.{output_format}")
    text: str = reporter.render(output.report, quiet=output.quiet, summary=output.summary)
    if output_format == "json" and output.amend_json:
        import json

        document = json.loads(text)
        output.amend_json(document)
        return json.dumps(document, indent=2) + "\n"
    if output_format == "markdown" and output.details:
        # The indent makes a block of code, in which nothing is markup.
        return text + "\n" + _as_lines(output.details, indent="    ")
    if output_format in ("pretty", "text") and output.details:
        return text + _as_lines(output.details)
    return text


def _as_lines(details: Iterable[str], indent: str = "") -> str:
    return "".join(f"{indent}{plain(line)}\n" for line in details)
