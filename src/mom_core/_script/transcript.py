"""Joins speech into turns, and keeps what the interviewer said."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import attrs

from mom_core._model.blocks import Location
from mom_core._model.document import Speech
from mom_core._model.language import Language
from mom_core._model.script import Transcript, Turn
from mom_core._model.text import joined
from mom_core._script.passages import Passage, gap_after, merged
from mom_core._script.speakers import answers_to, cast, is_unknown, questions_in

# Captions without punctuation or speakers would otherwise be one endless turn.
_LONG_RUN = 12


def _by_turn(blocks: list[Passage], words: Language) -> list[list[Passage]]:
    turns: list[list[Passage]] = []
    for block in blocks:
        if turns and _same_turn(turns[-1], block, words):
            turns[-1].append(block)
        else:
            turns.append([block])
    return turns


def _same_turn(lines: list[Passage], block: Passage, words: Language) -> bool:
    if block.speaker != lines[0].speaker or block.address[:1] != lines[0].address[:1]:
        return False
    if not is_unknown(block.speaker, words):
        return True
    if block.text.startswith((">>", "- ")) or (len(lines) >= _LONG_RUN and words.opens_question(block.text)):
        return False
    return not words.is_finished(lines[-1].text) and len(lines) < 20 * _LONG_RUN


def read(
    blocks: list[Passage], wanted: Sequence[str], words: Language
) -> tuple[Transcript, list[Speech], list[Passage]]:
    """The turns, their speech, and what is linted and skipped of them. The address of each of those is its turn."""
    grouped = _by_turn(blocks, words)
    wholes = [merged(lines, address=(index,)) for index, lines in enumerate(grouped)]
    turns = [Turn(str(whole.text), whole.location, whole.speaker, "interviewee") for whole in wholes]
    casting = cast(turns, wanted, words)
    for index, turn in enumerate(turns):
        if turn.speaker in casting.interviewers:
            turns[index] = attrs.evolve(turn, role="interviewer")
        elif is_unknown(turn.speaker, words) or turn.speaker in casting.doubtful:
            turns[index] = attrs.evolve(turn, role="unknown")
    speech = [Speech(whole.text, _starts(lines), None) for whole, lines in zip(wholes, grouped, strict=True)]
    parts = [part for whole, turn in zip(wholes, turns, strict=True) for part in _spoken(whole, turn.role, words)]
    return Transcript(tuple(turns), casting.interviewers, casting.why), speech, parts


def _starts(lines: list[Passage]) -> tuple[tuple[int, Location], ...]:
    offsets = accumulate((len(line.text) + len(gap_after(line.text)) for line in lines), initial=0)
    return tuple(zip(offsets, (line.location for line in lines), strict=False))


def _spoken(turn: Passage, role: str, words: Language) -> Iterator[Passage]:
    """What is linted of a turn: all of the interviewer's, and only the questions of a doubtful one."""
    if role == "interviewer":
        yield turn
    elif role == "interviewee":
        yield turn._replace(skip=f"said by {turn.speaker}, not the interviewer")
    else:
        text = turn.text.slice(len(turn.text) - len(turn.text.removeprefix(">> ").removeprefix("- ")))
        every, asking = [text.slice(*span) for span in words.sentences(text)], set(questions_in(text, words))
        if questions := [each for each in every if each in asking]:
            yield turn._replace(text=joined(questions, " "))
        if rest := [each for each in every if each not in asking]:
            yield turn._replace(text=joined(rest, " "), skip="no question, in a turn whose speaker is in doubt")


def notices(transcript: Transcript, wanted: Sequence[str]) -> Iterator[str]:
    speakers = dict.fromkeys(turn.speaker for turn in transcript.turns if turn.speaker)
    if wanted and not any(answers_to(speaker, name) for speaker in speakers for name in wanted):
        yield f"nobody here is called {' or '.join(wanted)}; the speakers are {', '.join(speakers) or 'not named'}"
    hint = "" if wanted or not speakers else "; --interviewer NAME corrects it"
    if transcript.interviewers:
        yield f"took {' and '.join(transcript.interviewers)} as the interviewer ({transcript.why}){hint}"
    if doubtful := sum(turn.role == "unknown" for turn in transcript.turns):
        yield (
            f"could not tell whether the interviewer speaks in {doubtful} of {len(transcript.turns)} turns, "
            f"so the questions in them are linted{'' if transcript.interviewers else hint}"
        )
