"""The commands that can be typed in place of an answer."""

import re
from copy import deepcopy
from difflib import get_close_matches

from msgspec.structs import asdict, replace

from mom_interview.phrases import bare, phrase
from mom_interview.replies import Unclear, labels
from mom_interview.state import Moment, State

_COMMANDS = ["/skip", "/back", "/help", "/override", "/checked"]
_MOST_BACK = 20


def obeyed(state: State, line: str) -> State | None:
    """The state after a command, or None if the line is an answer. /skip is an answer of a kind."""
    word, _, rest = line.partition(" ")
    assert state.current
    if not re.fullmatch(r"/[^\W\d_]+|/\?", word) or bare(line) in map(
        bare, labels(state.current, state.language)
    ):
        return None
    match word.lower(), rest:
        case "/override" | "/checked", "":
            raise Unclear(phrase("need_reason", state.language, word))
        case "/override", _:
            return replace(state, status="overridden", override=rest, current=None)
        case "/checked", _:
            return replace(state, checks=[*state.checks, rest])
        case "/help" | "/?", _:
            raise Unclear(phrase("help", state.language))
        case "/back", _ if state.earlier:
            return replace(state, **asdict(state.earlier[-1]), earlier=state.earlier[:-1])
        case "/back", _:
            raise Unclear(phrase("no_way_back", state.language))
        case "/skip", _:
            return None
    # "/admin is the only page" is an answer, but "/overide no time" is a slip.
    if not rest or get_close_matches(word.lower(), _COMMANDS, cutoff=0.8):
        raise Unclear(phrase("no_such_command", state.language, word))
    return None


def remembering(state: State) -> State:
    """With the present moment saved, for /back."""
    moment = Moment(**{name: deepcopy(getattr(state, name)) for name in Moment.__struct_fields__})
    return replace(state, earlier=[*state.earlier, moment][-_MOST_BACK:])
