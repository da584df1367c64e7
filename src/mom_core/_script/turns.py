"""Gathers lines of speech into turns, with one name for each speaker."""

import re
from collections import Counter
from itertools import groupby

from mom_core._base.limits import QUESTION_CHARACTERS
from mom_core._model.language import Language
from mom_core._script.labels import has_role, short_form, without_aside
from mom_core._script.passages import Passage
from mom_core._script.speakers import is_unknown

Lines = list[Passage]
"""The lines or cues of one turn."""

# Captions without punctuation or speakers would be one endless turn, but for these two.
_LINES_BEFORE_NEW_QUESTION = 12
_MOST_LINES = 240

_NEW_SPEAKER_MARKS = (">>", "- ")
_MOST_USES_OF_FULL_NAME = 2
# A typist notes how something was said: "Dana (laughing):".
_STAGE_DIRECTION = re.compile(r" \([a-z][a-z ,'’]+\)$")
_LONGEST_MURMUR = 40
_BREAK_MARKS = ("-", "–", "—", "…", "...")
_BREAK_CHARACTERS = "-–—…. "
_TIME_IN_TEXT = re.compile(r" ?\[\d\d:\d\d:\d\d\]")


def without_marks(speech: list[Passage]) -> list[Passage]:
    """Takes out what noScribe writes among the words: times, and the speaker's label again."""
    cleaned = []
    for line in speech:
        text = line.text
        if "[" in text:
            text = text.substitute(_TIME_IN_TEXT, "").stripped()
        if text.startswith("//") or text.endswith("//"):
            text = text.stripped("/ ")
        label = f"{line.speaker}:"
        if line.speaker and text.startswith(label):
            text = text.slice(len(label)).stripped()
        if text:
            cleaned.append(line if text is line.text else line.saying(text))
    return cleaned


def under_one_name(speech: list[Passage], language: Language) -> list[Passage]:
    """One person may be "Dana Moss [DM]" the first time, and then "Dana", "dana" or "DM"."""
    runs = groupby(line.speaker for line in speech)
    uses = Counter(speaker for speaker, _ in runs if speaker)
    renamed: dict[str | None, str] = {}
    by_spelling: dict[str, str] = {}
    for name, count in uses.items():
        undirected = _STAGE_DIRECTION.sub("", name)
        if count <= _MOST_USES_OF_FULL_NAME and _spelling(undirected) in by_spelling:
            renamed[name] = by_spelling[_spelling(undirected)]
            continue
        renamed[name] = by_spelling.setdefault(_spelling(name), name)
        if count <= _MOST_USES_OF_FULL_NAME:
            for short_name in _short_names(name, language):
                by_spelling.setdefault(_spelling(short_name), renamed[name])
    if all(name == full_name for name, full_name in renamed.items()):
        return speech
    return [line._replace(speaker=renamed.get(line.speaker)) for line in speech]


def _spelling(name: str) -> str:
    return name.casefold().replace(" ", "")


def _short_names(name: str, language: Language) -> list[str]:
    """What a full name may be shortened to later."""
    if " " not in name or name[-1].isdigit():
        return []
    parts = without_aside(name).split()
    guesses = [*parts, without_aside(name)]
    if len(parts) > 1:
        guesses.append("".join(part[0] for part in parts))
    # A later "Interviewer" or "A" is somebody else, unless the brackets said that it is not.
    short_names = [guess for guess in guesses if not has_role(guess, language)]
    if offered := short_form(name):
        short_names.append(offered)
    return short_names


def by_speaker(speech: list[Passage], language: Language) -> list[Lines]:
    turns: list[Lines] = []
    for line in speech:
        if turns and _is_same_turn(turns[-1], line, language):
            turns[-1].append(line)
        else:
            turns.append([line])
    return turns


def _is_same_turn(turn: Lines, line: Passage, language: Language) -> bool:
    if line.speaker != turn[0].speaker or line.address[:1] != turn[0].address[:1]:
        return False
    if not is_unknown(line.speaker, language):
        return True
    if line.text.startswith(_NEW_SPEAKER_MARKS) or len(turn) >= _MOST_LINES:
        return False
    if len(turn) >= _LINES_BEFORE_NEW_QUESTION and language.opens_question(line.text):
        return False
    return not language.is_finished(turn[-1].text)


def across_murmurs(turns: list[Lines], language: Language) -> list[Lines]:
    """Joins a sentence that "Mm-hmm" cut in two. The murmur becomes the turn after it."""
    joined: list[Lines] = []
    index = 0
    while index < len(turns):
        turn = turns[index]
        murmurs: list[Passage] = []
        index += 1
        while index + 1 < len(turns) and _resumes(turn, turns[index], turns[index + 1], language):
            murmurs += turns[index]
            turn = _mended(turn, turns[index + 1])
            index += 2
        joined.append(turn)
        joined += by_speaker(murmurs, language)
    return joined


def _resumes(first_half: Lines, between: Lines, second_half: Lines, language: Language) -> bool:
    before = first_half[-1]
    after = second_half[0]
    if before.speaker != after.speaker or before.speaker == between[0].speaker:
        return False
    if not all(_is_murmur(line.text, language) for line in between):
        return False
    length = sum(len(line.text) + 1 for line in (*first_half, *second_half))
    return length <= QUESTION_CHARACTERS and _is_one_sentence(before.text, after.text, language)


def _is_murmur(text: str, language: Language) -> bool:
    return len(text) <= _LONGEST_MURMUR and bool(language.listening.fullmatch(text))


def _is_one_sentence(before: str, after: str, language: Language) -> bool:
    if not before.strip(_BREAK_CHARACTERS) or not after.strip(_BREAK_CHARACTERS):
        return False
    is_broken_off = before.endswith((*_BREAK_MARKS, ","))
    if not is_broken_off and language.is_finished(before):
        return False
    if after.startswith(_BREAK_MARKS):
        return True
    if language.dangling.fullmatch(before.rstrip(_BREAK_CHARACTERS).split()[-1]):
        return True
    goes_on = after[0].islower() or after.startswith(("I ", "I'", "I’"))
    if is_broken_off:
        return goes_on
    # Where nothing is punctuated, "yeah" between two questions is the answer to the first.
    return after[0].islower() and not language.asks(before) and not language.opens_question(after)


def _mended(first_half: Lines, second_half: Lines) -> Lines:
    """The lines of both halves, without the dashes or dots that marked the break."""
    before = first_half[-1]
    after = second_half[0]
    end = len(before.text.rstrip(_BREAK_CHARACTERS))
    start = len(after.text) - len(after.text.lstrip(_BREAK_CHARACTERS))
    before = before.saying(before.text.slice(0, end))
    return [*first_half[:-1], before, after.rest(start), *second_half[1:]]
