"""The hooks that add `mom prompts` and its checks.

Every run of mom imports this module, so the rest is imported only when a prompt is checked.
"""

from mom_core import Check, Command, Output, Reader, hookimpl
from mom_prompts.catalogue import checks
from mom_prompts.formats import readers


def _run(arguments: list[str]) -> Output:
    from mom_prompts.command import run

    return run(arguments)


@hookimpl
def mom_checks() -> list[Check]:
    return checks()


@hookimpl
def mom_readers() -> list[Reader]:
    return readers()


@hookimpl
def mom_commands() -> list[Command]:
    return [Command("prompts", "Check an AI agent's prompts, tools and messages.", _run)]
