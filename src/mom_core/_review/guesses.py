"""Says where the speakers were a guess, once for a whole folder of calls."""

from collections.abc import Sequence

from mom_core._model.document import Reading
from mom_core._model.report import Message
from mom_core._script.transcript import guess_notice

_MOST_LISTED = 8


def notices_of_guesses(readings: Sequence[Reading], wanted: Sequence[str]) -> list[Message]:
    return [*_of_interviewers(readings, wanted), *_of_sentences(readings)]


def _of_interviewers(readings: Sequence[Reading], wanted: Sequence[str]) -> list[Message]:
    notices = []
    names: list[str] = []
    for reading in readings:
        transcript = reading.document.script.transcript
        notice = guess_notice(transcript, wanted) if transcript else None
        if transcript and notice:
            notices.append(Message(reading.document.path, notice))
            names += transcript.interviewers
    if len(notices) <= 1:
        return notices
    who = _listed(list(dict.fromkeys(names)))
    text = f"guessed the interviewers of {len(notices)} calls: {who}"
    return [Message(None, f"{text}; --interviewer NAME corrects it")]


def _of_sentences(readings: Sequence[Reading]) -> list[Message]:
    paths = [reading.document.path for reading in readings if reading.layout == "guessed"]
    text = "no speakers are marked, so who says each sentence is a guess"
    if len(paths) > 1:
        return [Message(None, f"{text}, in {_listed(paths)}")]
    return [Message(path, text) for path in paths]


def _listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown
