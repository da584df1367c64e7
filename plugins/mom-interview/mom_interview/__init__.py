"""The `mom interview` command.

Every run of mom imports this module, so it imports the rest only when the command is used.
"""

from mom_core import Command, hookimpl


def _run(arguments: list[str]) -> int:
    from mom_interview.command import run

    return run(arguments)


@hookimpl
def mom_commands() -> list[Command]:
    return [Command("interview", "Conduct an interview from a plan.", _run)]
