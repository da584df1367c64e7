"""The commands, such as /back, that can be typed in place of an answer."""

import re
from copy import deepcopy
from difflib import get_close_matches

from msgspec.structs import asdict, replace

from mom_interview.matching import is_one_of
from mom_interview.phrases import phrase
from mom_interview.replies import Unclear, shown_labels
from mom_interview.state import Moment, State

_COMMANDS = ["/skip", "/back", "/help", "/override", "/checked"]
_LETTER = r"[^\W\d_]"
_LIKE_A_COMMAND = re.compile(rf"/{_LETTER}+|/\?")
_LEAST_SIMILARITY_OF_A_TYPO = 0.8
_MOST_STEPS_BACK = 20


def obey(state: State, line: str) -> State | None:
    """The state after the command, or None if the line is an answer.

    /skip gives None too, because a skip is recorded as an answer is.
    """
    if not _looks_like_a_command(state, line):
        return None
    first_word, _, argument = line.partition(" ")
    command = first_word.lower()
    if command in ("/override", "/checked") and not argument:
        raise Unclear(phrase("need_reason", state.language, first_word))
    match command:
        case "/override":
            return replace(state, status="overridden", override=argument, current=None)
        case "/checked":
            return replace(state, checks=[*state.checks, argument])
        case "/help" | "/?":
            raise Unclear(phrase("help", state.language))
        case "/back":
            return _one_step_back(state)
        case "/skip":
            return None
    # "/admin is the only page" is an answer, but "/overide no time" is a mistyped command.
    similar_commands = get_close_matches(command, _COMMANDS, cutoff=_LEAST_SIMILARITY_OF_A_TYPO)
    if similar_commands or not argument:
        raise Unclear(phrase("no_such_command", state.language, first_word))
    return None


def unescaped(line: str) -> str:
    """An answer that starts with a slash can be typed with two, so that it is not a command."""
    if line.startswith("//"):
        return line.removeprefix("/")
    return line


def remembering(state: State) -> State:
    """The state with the present moment saved, so that /back can return to it."""
    fields = {name: deepcopy(getattr(state, name)) for name in Moment.__struct_fields__}
    moments = [*state.earlier, Moment(**fields)]
    return replace(state, earlier=moments[-_MOST_STEPS_BACK:])


def _looks_like_a_command(state: State, line: str) -> bool:
    """An option may have a label such as "/home", and to type that is to choose it."""
    assert state.current
    first_word = line.partition(" ")[0]
    if not _LIKE_A_COMMAND.fullmatch(first_word):
        return False
    return not is_one_of(shown_labels(state.current, state.language), line)


def _one_step_back(state: State) -> State:
    if not state.earlier:
        raise Unclear(phrase("no_way_back", state.language))
    *older, latest = state.earlier
    return replace(state, **asdict(latest), earlier=older)
