"""Puts the commands together, the plugins' among them."""

import operator
import os
import re
import shlex
from importlib.metadata import version
from typing import Annotated

import typer

from mom_cli.commands import init, keep, lint, packs, preflight, questions, review, rules, servers, web
from mom_cli.console.terminal import say, write
from mom_cli.linting import show
from mom_core import Command, MomError, Output, load_plugins

_EXAMPLES = """Examples:

\b
  mom lint script.txt
  echo "Would you use this?" | mom lint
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
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find the questions that get polite lies, before you ask a customer."""


def build() -> typer.Typer:
    """The built-in commands."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_EXAMPLES)(_root)
    app.command()(lint.lint)
    app.command()(review.review)
    app.command()(web.web)
    app.command()(questions.questions)
    app.command()(preflight.preflight)
    app.command()(keep.keep)
    app.command()(init.init)
    app.command()(rules.rules)
    app.command()(servers.lsp)
    app.command()(servers.mcp)
    app.add_typer(packs.app, name="packs")
    return app


def run(arguments: list[str]) -> int:
    app = build()
    taken = {each.callback.__name__ for each in app.registered_commands if each.callback} | {"packs"}
    for command in load_plugins().commands:
        if command.name in taken:
            say(f"notice: a plugin's command '{command.name}' is left out, because mom has one of that name")
        elif arguments[:1] == [command.name]:
            return _run_plugin(command, arguments[1:])
        else:
            _list_in_help(app, command)
    if arguments and arguments[0] not in taken and (hint := _hint(arguments[0])):
        raise MomError(f"there is no command '{arguments[0]}'; {hint}")
    if arguments[:1] == ["preflight"] and "--" not in arguments:
        # A model's turn may start with a dash. No flag starts with a dash and a space, or a digit.
        texts = [each for each in arguments if re.match(r"-+[\s\d]", each)]
        arguments = [*(each for each in arguments if each not in texts), "--", *texts]
    if "--force-exclude" in arguments and "--" not in arguments:
        # pre-commit puts its files after the user's own flags, where no `--` can be relied on.
        arguments = [
            f"./{each}" if each.startswith("-") and "." in each and os.path.isfile(each) else each for each in arguments
        ]
    app(arguments, prog_name="mom")
    return 0


def _run_plugin(command: Command, arguments: list[str]) -> int:
    try:
        outcome = command.run(arguments)
        return show(outcome) if isinstance(outcome, Output) else operator.index(outcome or 0)
    except (MomError, OSError):
        raise
    except Exception as error:
        raise MomError(
            f"the command '{command.name}' from {command.source} failed ({type(error).__name__}: {error}); "
            f"switch it off with MOM_DISABLE_PLUGINS={command.source}"
        ) from error


def _hint(word: str) -> str | None:
    if word in ("interview", "prompts"):
        return f"it comes with the plugin mom-{word}, which docs/install.md says how to install"
    return f"to lint it, run: mom lint {shlex.quote(word)}" if os.path.exists(word) else None


def _list_in_help(app: typer.Typer, command: Command) -> None:
    @app.command(command.name, help=command.help)
    def _() -> None:
        raise typer.Exit(_run_plugin(command, []))
