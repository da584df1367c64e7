"""Hands the arguments to a plugin's command, or to a built-in one. Only the latter needs Typer."""

import operator
import os
import re
import shlex

from mom_cli.console.terminal import say
from mom_cli.linting import show
from mom_core import Command, MomError, Output, load_plugins

# Each built-in command, in the order of the help, and its module in `commands`.
BUILT_IN = {
    name: name
    for name in ("lint", "review", "web", "questions", "preflight", "keep", "init", "rules")
}
BUILT_IN |= {"lsp": "servers", "mcp": "servers", "packs": "packs"}


def run(arguments: list[str]) -> int:
    name, others = arguments[0] if arguments else "", []
    for command in load_plugins().commands:
        if command.name in BUILT_IN:
            say(
                f"notice: a plugin's command '{command.name}' is left out, because mom has one of that name"
            )
        elif name == command.name:
            return _run_plugin(command, arguments[1:])
        else:
            others.append(command)
    if name not in BUILT_IN and (hint := _hint(name)):
        raise MomError(f"there is no command '{name}'; {hint}")
    from mom_cli.app import build

    # Typer takes a while over each command that it is given.
    app = build({name: BUILT_IN[name]} if name in BUILT_IN else BUILT_IN)
    for command in () if name in BUILT_IN else others:
        app.command(command.name, help=command.help)(_listed_only)
    app(_unambiguous(arguments), prog_name="mom")
    return 0


def _listed_only() -> None:
    """Stands for a plugin's command in the help."""
    raise MomError("give the command's name first")


def _unambiguous(arguments: list[str]) -> list[str]:
    """Some values start with a dash, and are no flags."""
    if "--" in arguments:
        return arguments
    if arguments[:1] == ["preflight"]:
        # A model's turn may start with a dash. No flag starts with a dash and a space, or a digit.
        texts = [each for each in arguments if re.match(r"-+[\s\d]", each)]
        return [*(each for each in arguments if each not in texts), "--", *texts]
    if "--force-exclude" in arguments:
        # pre-commit puts its files after the user's own flags, where no `--` can be relied on.
        return [
            f"./{e}" if e.startswith("-") and "." in e and os.path.isfile(e) else e
            for e in arguments
        ]
    return arguments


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
