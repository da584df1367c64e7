"""The `mom` command. Nothing in this package is a public Python interface."""

import sys


def main() -> None:
    from mom_cli.terminal import guarded

    sys.exit(guarded(_run, sys.argv[1:]))


def _run(arguments: list[str]) -> int:
    from mom_cli.app import run

    return run(arguments)
