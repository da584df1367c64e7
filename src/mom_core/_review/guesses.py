"""Says where the speakers were a guess, once for a whole folder of calls."""

from collections.abc import Sequence
from typing import NamedTuple

from mom_core._base.errors import first_few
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
        listed = first_few(list(names), _MOST_LISTED)
        text = f"guessed the interviewers of {len(labelled)} calls: {listed}"
        notices = [Message(None, f"{text}; --interviewer NAME corrects it")]
    if len(unlabelled) > 1:
        paths = first_few([notice.path or "" for notice in unlabelled], _MOST_LISTED)
        unlabelled = [Message(None, f"{_OF_EACH_SENTENCE}, in {paths}")]
    return notices + unlabelled
