"""Asks at the terminal, or reads one answer a line from a pipe."""

import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress

from mom_interview import engine, views
from mom_interview.phrases import phrase
from mom_interview.probes import Hear
from mom_interview.state import State, save


def conduct(state: State, path: str, hear: Hear) -> None:
    styled = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    with suppress(EOFError, KeyboardInterrupt):
        read = _keyboard() if sys.stdin.isatty() and sys.stdout.isatty() else _pipe
        print(phrase("keys", state.language))
        for line in state.log:
            print(views.safe(line))
        while not state.finished:
            print(views.for_person(state, styled=styled), flush=True)
            state = engine.answer(state, read(), hear)
            save(path, state)
    save(path, state := engine.leave(state))
    where = f"--state {shlex.quote(path)}"
    following = (
        f"mom interview export {where} --as {state.plan.export}"
        if state.finished
        else f"mom interview run {where}"
    )
    print(
        views.safe(
            f"\nInterview {state.status}: {len(state.given)} answered, saved in {path}.\nNext: {following}"
        )
    )


def _pipe() -> str:
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    text = line.decode(errors="replace").removeprefix("\ufeff").strip()
    print(f"> {views.safe(text)}")
    return text


def _keyboard() -> Callable[[], str]:
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = (
        "1"  # A one-line prompt need not ask the terminal where the cursor is.
    )
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings

    keys = KeyBindings()
    keys.add("escape", eager=True)(lambda event: event.app.exit(exception=EOFError))
    session = PromptSession[str]("> ", key_bindings=keys)
    session.app.ttimeoutlen = 0.05
    return session.prompt
