"""Puts the built-in commands together."""

from collections.abc import Mapping
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from mom_cli.console.terminal import write

_EXAMPLES = """Examples:

\b
  mom lint script.txt
  echo "Would you use this?" | mom lint
  mom fix guide.docx --about "plan the rota"
  mom review call.vtt
  mom web
  mom rules hypothetical-would-you
"""


def _print_version(wanted: bool) -> None:
    if wanted:
        write(f"mom {version('mom-cli')}\n")
        raise typer.Exit


def _root(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Find the questions that get polite lies, before you ask a customer."""


def build(commands: Mapping[str, str]) -> typer.Typer:
    """`commands` maps the name of each command to its module in `mom_cli.commands`."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_EXAMPLES)(_root)
    for name, module_name in commands.items():
        module = import_module(f"mom_cli.commands.{module_name}")
        if hasattr(module, "app"):  # It has subcommands, so it is an application of its own.
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app
