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
    "lint": "lint",
    "fix": "fix",
    "new": "new",
    "review": "review",
    "study": "study",
    "web": "web",
    "questions": "questions",
    "preflight": "preflight",
    "keep": "keep",
    "init": "init",
    "rules": "rules",
    "lsp": "servers",
    "mcp": "servers",
    "packs": "packs",
}
_COMMANDS_OF_ADD_ONS = ("interview", "listen", "prompts")


def run(arguments: list[str]) -> int:
    name = arguments[0] if arguments else ""
    plugin_commands = []
    for command in load_plugins().commands:
        if command.name in BUILT_IN:
            say(
                f"notice: a plugin's command '{command.name}' is left out, "
                "because mom has one of that name"
            )
        elif command.name == name:
            return _run_plugin(command, arguments[1:])
        else:
            plugin_commands.append(command)
    if name not in BUILT_IN:
        _refuse_known_mistake(name)
    from mom_cli.app import build

    if name in BUILT_IN:
        # Typer takes a while over each command, so it is given only the one that will run.
        app = build({name: BUILT_IN[name]})
    else:
        app = build(BUILT_IN)
        for command in plugin_commands:
            app.command(command.name, help=command.help)(_listed_only)
    app(_unambiguous(arguments), prog_name="mom")
    return 0


def _refuse_known_mistake(name: str) -> None:
    """Says more than Typer could about an add-on that is not installed, or a file's name."""
    if name in _COMMANDS_OF_ADD_ONS:
        hint = f"it comes with the plugin mom-{name}, which docs/install.md says how to install"
    elif os.path.exists(name):
        hint = f"to lint it, run: mom lint {shlex.quote(name)}"
    else:
        return
    raise MomError(f"there is no command '{name}'; {hint}")


def _listed_only() -> None:
    """Stands for a plugin's command in the help."""
    raise MomError("give the command's name first")


def _unambiguous(arguments: list[str]) -> list[str]:
    """Rewrites the values that start with a dash, so that Typer does not take them for flags."""
    if "--" in arguments:
        return arguments
    if arguments[:1] == ["preflight"]:
        texts = [argument for argument in arguments if _is_text_with_dash(argument)]
        others = [argument for argument in arguments if not _is_text_with_dash(argument)]
        return [*others, "--", *texts]
    if "--force-exclude" in arguments:
        # pre-commit puts its files after the user's own flags, where no `--` can be relied on.
        return [_as_path_if_file(argument) for argument in arguments]
    return arguments


def _is_text_with_dash(argument: str) -> bool:
    """A model's turn may start with a dash. In no flag does a space or a digit come next."""
    return bool(re.match(r"-+[\s\d]", argument))


def _as_path_if_file(argument: str) -> str:
    is_file = argument.startswith("-") and "." in argument and os.path.isfile(argument)
    return f"./{argument}" if is_file else argument


def _run_plugin(command: Command, arguments: list[str]) -> int:
    try:
        outcome = command.run(arguments)
        if isinstance(outcome, Output):
            return show(outcome)
        return operator.index(outcome or 0)  # This raises for an exit code that is no integer.
    except (MomError, OSError):
        raise
    except Exception as error:
        raise MomError(
            f"the command '{command.name}' from {command.source} failed "
            f"({type(error).__name__}: {error}); "
            f"switch it off with MOM_DISABLE_PLUGINS={command.source}"
        ) from error
