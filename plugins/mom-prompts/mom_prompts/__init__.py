"""`mom prompts`. Every run of mom imports this module, so it imports the rest only when a prompt is checked."""

from mom_core import Check, Command, Output, hookimpl
from mom_prompts.catalogue import checks


def _run(arguments: list[str]) -> Output:
    from importlib import import_module

    output: Output = import_module("mom_prompts.command").run(arguments)
    return output


@hookimpl
def mom_checks() -> list[Check]:
    return checks()


@hookimpl
def mom_commands() -> list[Command]:
    return [Command("prompts", "Check an AI agent's prompts, tools and messages.", _run)]
