"""The work of `mom lint`, once its flags are read."""

import sys
from importlib import import_module

from mom_cli.progress import ProgressBar
from mom_cli.reporters.summary import summary_line
from mom_cli.terminal import or_stdin, say, tell, write
from mom_core import Linter, Options, Run


def lint_and_report(
    paths: list[str],
    options: Options,
    output_format: str | None = None,
    *,
    quiet: bool = False,
    linter: Linter | None = None,
) -> int:
    output_format = output_format or ("pretty" if sys.stdout.isatty() else "text")
    with ProgressBar() as progress:
        report = Run(options, linter=linter, progress=progress).lint(or_stdin(paths))
    write(import_module(f"mom_cli.reporters.{output_format}").render(report, quiet=quiet))
    tell(report.problems, report.notices)
    if report.files and not quiet:
        say(summary_line(report))
    return report.exit_code
