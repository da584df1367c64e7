"""Says where the speakers were a guess, once for a whole folder of calls."""

from collections.abc import Sequence
from typing import NamedTuple

from mom_core._model.document import Reading
from mom_core._model.report import Message
from mom_core._script.transcript import guess_notice

_MOST_LISTED = 8
_OF_EACH_SENTENCE = "no speakers are marked, so who says each sentence is a guess"


class Guess(NamedTuple):
    notice: Message
    interviewers: tuple[str, ...] = ()
    """Those who were picked from among the labels. There are none in a call with no labels."""


def guess_in(reading: Reading, wanted: Sequence[str]) -> Guess | None:
    path = reading.document.path
    if any(speech.layout == "guessed" for speech in reading.speech):
        return Guess(Message(path, _OF_EACH_SENTENCE))
    transcript = reading.document.script.transcript
    notice = guess_notice(transcript, wanted) if transcript else None
    return Guess(Message(path, notice), transcript.interviewers) if transcript and notice else None


def notices_of_guesses(guesses: Sequence[Guess]) -> list[Message]:
    labelled = [guess for guess in guesses if guess.interviewers]
    unlabelled = [guess.notice for guess in guesses if not guess.interviewers]
    notices = [guess.notice for guess in labelled]
    if len(labelled) > 1:
        names = dict.fromkeys(name for guess in labelled for name in guess.interviewers)
        text = f"guessed the interviewers of {len(labelled)} calls: {_listed(list(names))}"
        notices = [Message(None, f"{text}; --interviewer NAME corrects it")]
    if len(unlabelled) > 1:
        paths = _listed([notice.path or "" for notice in unlabelled])
        unlabelled = [Message(None, f"{_OF_EACH_SENTENCE}, in {paths}")]
    return notices + unlabelled


def _listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown
