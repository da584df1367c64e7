"""Joins speech into turns, and keeps what the interviewer said."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._keeps.model import Keep
from mom_core._readers.model import Block
from mom_core._script.model import Question, Skipped, Transcript, Turn
from mom_core._script.passages import merged, offsets
from mom_core._script.speakers import answers_to, cast, is_unknown, questions_in
from mom_core._script.wording import is_finished, opens_question, sentences

# Captions without punctuation or speakers would otherwise be one endless turn.
_LONG_RUN = 12


def _by_turn(blocks: list[Block]) -> list[list[Block]]:
    turns: list[list[Block]] = []
    for block in blocks:
        if turns and _same_turn(turns[-1], block):
            turns[-1].append(block)
        else:
            turns.append([block])
    return turns


def _same_turn(lines: list[Block], block: Block) -> bool:
    if block.speaker != lines[0].speaker or block.address[:1] != lines[0].address[:1]:
        return False
    if not is_unknown(block.speaker):
        return True
    if block.text.startswith((">>", "- ")) or (len(lines) >= _LONG_RUN and opens_question(block.text)):
        return False
    return not is_finished(lines[-1].text) and len(lines) < 20 * _LONG_RUN


def read(blocks: list[Block], wanted: Sequence[str]) -> tuple[Transcript, list[Question | Skipped]]:
    """The turns, and what is linted and skipped of them."""
    turns, keeps = [], []
    for lines in _by_turn(blocks):
        whole, places = merged(lines), zip(offsets(lines), (line.location for line in lines), strict=True)
        turns.append(Turn(whole.text, whole.location, whole.speaker, "interviewee", tuple(places)))
        keeps.append(whole._keeps)
    casting = cast(turns, wanted)
    for index, turn in enumerate(turns):
        if turn.speaker in casting.interviewers:
            turns[index] = attrs.evolve(turn, role="interviewer")
        elif is_unknown(turn.speaker) or turn.speaker in casting.doubtful:
            turns[index] = attrs.evolve(turn, role="unknown")
    parts = [part for index, turn in enumerate(turns) for part in _spoken(turn, keeps[index], index)]
    return Transcript(tuple(turns), casting.interviewers, casting.why), parts


def _spoken(turn: Turn, keeps: tuple[Keep, ...], index: int) -> Iterator[Question | Skipped]:
    """What is linted of a turn: all of the interviewer's, and only the questions of a doubtful one."""
    if turn.role == "interviewer":
        yield Question(turn.text, turn.location, turn.speaker, keeps, index)
    elif turn.role == "interviewee":
        yield Skipped(turn.text, turn.location, f"said by {turn.speaker}, not the interviewer")
    else:
        text = turn.text.removeprefix(">> ").removeprefix("- ")
        questions = dict.fromkeys(questions_in(text))
        if questions:
            yield Question(" ".join(questions), turn.location, turn.speaker, keeps, index)
        if rest := [text[start:end] for start, end in sentences(text) if text[start:end] not in questions]:
            yield Skipped(" ".join(rest), turn.location, "no question, in a turn whose speaker is in doubt")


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
