"""The hooks that add the trained listener, and `mom listen`.

Every run of mom imports this module, so the rest is imported only when a call is reviewed.
"""

from collections.abc import Iterable

from mom_core import Call, Command, Label, Listener, hookimpl


def _listen(call: Call) -> Iterable[Label]:
    from mom_listen.labels import labels_of
    from mom_listen.memory import scores_of

    return labels_of(call, scores_of(call))


def _why_not_ready() -> str | None:
    from mom_listen.base import why_not_ready

    return why_not_ready()


def _run(arguments: list[str]) -> int:
    from mom_listen.command import run

    return run(arguments)


@hookimpl
def mom_listeners() -> list[Listener]:
    return [Listener("model", _listen, why_not_ready=_why_not_ready)]


@hookimpl
def mom_commands() -> list[Command]:
    return [Command("listen", "Set up the model that hears problems and objections.", _run)]
