"""Conducts a whole interview: at the terminal, or with one answer a line from a pipe."""

import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress

from mom_interview import engine, views
from mom_interview.phrases import phrase
from mom_interview.probes import FindSignals
from mom_interview.state import State, save

_ESCAPE_DELAY_SECONDS = 0.05
"""Arrow keys begin with the same byte as Esc, so Esc is known only when nothing follows it."""


def conduct(state: State, path: str, find_signals: FindSignals) -> None:
    """Asks until the interview ends or the person leaves, and saves after every answer."""
    styled = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    with suppress(EOFError, KeyboardInterrupt):
        is_at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        read_line = _keyboard_reader() if is_at_terminal else _read_from_pipe
        print(phrase("keys", state.language))
        for entry in state.log:
            print(views.safe(entry))
        while not state.finished:
            print(views.for_person(state, styled=styled), flush=True)
            state = engine.answer(state, read_line(), find_signals)
            save(path, state)
    state = engine.leave(state)
    save(path, state)
    print(views.safe(_farewell(state, path)))


def _farewell(state: State, path: str) -> str:
    state_flag = f"--state {shlex.quote(path)}"
    if state.finished:
        next_command = f"mom interview export {state_flag} --as {state.plan.export}"
    else:
        next_command = f"mom interview run {state_flag}"
    return (
        f"\nInterview {state.status}: {len(state.given)} answered, saved in {path}."
        f"\nNext: {next_command}"
    )


def _read_from_pipe() -> str:
    """Echoes the line that it reads, so that the output shows both sides of the conversation."""
    raw_line = sys.stdin.buffer.readline()
    if not raw_line:
        raise EOFError
    line = raw_line.decode(errors="replace").removeprefix("\N{BYTE ORDER MARK}").strip()
    print(f"> {views.safe(line)}")
    return line


def _keyboard_reader() -> Callable[[], str]:
    """A function that reads one line, with editing keys. Esc ends the input, as Ctrl-D does."""
    # A prompt of one line has no need to ask the terminal where the cursor is.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

    bindings = KeyBindings()

    @bindings.add("escape", eager=True)
    def end_input(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    session: PromptSession[str] = PromptSession("> ", key_bindings=bindings)
    session.app.ttimeoutlen = _ESCAPE_DELAY_SECONDS
    return session.prompt
