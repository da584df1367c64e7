"""The `mom` command. Nothing in this package is a public Python interface."""

import gc
import sys


def main() -> None:
    # A run makes many small objects and hardly any cycles, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 100)
    from mom_cli.console.guard import guarded

    code = guarded(_run, sys.argv[1:])
    gc.freeze()  # Spares the last collection, as Python exits.
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["lint"] and not any(each.startswith("-") for each in arguments):
        # Importing Typer takes longer than linting a script, and with no flags there is nothing for it to parse.
        from mom_cli.linting import lint_and_report
        from mom_core import Options

        return lint_and_report(arguments[1:], Options())
    from mom_cli.dispatch import run

    return run(arguments)
