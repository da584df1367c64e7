"""The work of `mom lint`, once its flags are read."""

import sys
from importlib import import_module

from mom_cli.reporters.summary import summary_line
from mom_cli.terminal import say, tell, write
from mom_core import Run


def lint_and_report(paths: list[str], run: Run, output_format: str | None = None, *, quiet: bool = False) -> int:
    output_format = output_format or ("pretty" if sys.stdout.isatty() else "text")
    if not paths and sys.stdin and sys.stdin.isatty():
        say("Type one question a line, then press Ctrl-D. To lint a file: mom lint script.txt")
    report = run.lint(paths or ["-"])
    write(import_module(f"mom_cli.reporters.{output_format}").render(report, quiet=quiet))
    tell(report.problems, report.notices)
    if report.files and not quiet:
        say(summary_line(report))
    return report.exit_code
