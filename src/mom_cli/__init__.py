"""The `mom` command. Nothing in this package is a public Python interface."""

import gc
import sys

# A run makes many small objects and hardly any cycles, so frequent collections only cost time.
_GARBAGE_THRESHOLDS = (200_000, 50, 100)
_EXIT_INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(*_GARBAGE_THRESHOLDS)
    try:
        from mom_cli.console.guard import guarded

        exit_code = guarded(_run, sys.argv[1:])
    except KeyboardInterrupt:  # It came before the guard was up, or while the guard was at work.
        exit_code = _EXIT_INTERRUPTED
    gc.freeze()  # This spares the collection that Python would make as it exits.
    sys.exit(exit_code)


def _run(arguments: list[str]) -> int:
    has_flags = any(argument.startswith("-") for argument in arguments)
    if arguments[:1] == ["lint"] and not has_flags:
        # Importing Typer takes longer than linting a script, and here it has nothing to parse.
        from mom_cli.linting import lint_and_report
        from mom_core import Options

        return lint_and_report(arguments[1:], Options())
    from mom_cli.dispatch import run

    return run(arguments)
