"""Reads a conversation by its typed labels: finds them, and says how much they show."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.cast import Use, speakers_among
from mom_core._script.floor import attributed
from mom_core._script.label_lines import Line, lines_of
from mom_core._script.labels import Label, has_role, may_have_label
from mom_core._script.passages import Passage, is_blank
from mom_core._script.speakers import UNKNOWN

_COUNTED_LABEL = re.compile(r"[QA] ?\d+")
_MOST_USES_OF_COUNTED_LABEL = 2

_UNLABELLED_ASKER = "Interviewer"
_FEWEST_LABELLED_ANSWERS = 2

_TIMED_NAMES = 0.05
"""No guide has a name and a time on this share of its lines."""
_BARE_TIMES = 0.1
"""The same for times alone, which a guide may well have a few of."""
_TIMES_IN_A_GUIDE = 2
_NAMES_BY_CHANCE = 0.03
"""This share of the captions may look like a name that recurs."""
_FEWEST_PARTS_OF_TIMETABLE = 4
_MOST_LINES_PER_TURN = 40


class Labelled(NamedTuple):
    passages: list[Passage]
    """With their speakers. Empty if there are no speakers."""
    is_timed: bool = False
    """Times put it beyond doubt that this is a conversation, though they may name nobody."""
    is_certain: bool = False
    """The labels are beyond doubt: timed names, numbered speakers, or roles that recur."""


def by_labels(passages: list[Passage], language: Language) -> Labelled:
    has_captions = any(passage.role == "speech" for passage in passages)
    if not has_captions and _is_plainly_unlabelled(passages, language):
        return Labelled([])
    lines = list(lines_of(passages, language))
    labelled = _with_labels(lines)
    if not labelled or not (has_captions or _has_enough_labels(labelled, len(lines), language)):
        return Labelled([])

    _drop_counters(labelled)
    _mark_timed(labelled)
    _drop_timetable(labelled, language)
    text_line_count = len(lines) - sum(line.is_only_a_time for line in labelled.values())
    speakers = speakers_among(_uses(lines), text_line_count, language)
    for question in _questions_without_labels(lines, speakers, language):
        question.label = Label(_UNLABELLED_ASKER, time=None, end=0, is_weak=False)
        speakers.add(_UNLABELLED_ASKER)
    turns = {index: line for index, line in enumerate(lines) if line.name in speakers}

    if _has_many_bare_times(labelled, len(lines)):
        if _are_short_captions(turns, labelled):
            return Labelled(list(attributed(lines, {UNKNOWN}, language)), is_timed=True)
        # One name among many times is a stray line, and does not make all that follows its own.
        if len(turns) <= 1:
            return Labelled(list(attributed(lines, {*speakers, UNKNOWN}, language)), is_timed=True)
    if not turns or not (has_captions or _has_enough_labels(turns, len(lines), language)):
        return Labelled([])

    timed_turns = sum(line.is_timed for line in turns.values())
    is_timed = timed_turns > _TIMED_NAMES * len(lines) and (timed_turns > 1 or len(lines) <= 2)
    spoken = list(attributed(lines, speakers, language))
    # A guide may have "A:" under each question, with nothing after it.
    heard = {passage.speaker for passage in spoken if not is_blank(passage.text)}
    turns = {index: line for index, line in turns.items() if line.name in heard}
    is_numbered = _has_numbered_speakers(turns, len(lines), language)
    is_certain = is_timed or is_numbered or _has_recurring_roles(turns, len(lines), language)
    return Labelled(spoken, is_timed, is_certain)


# Finding the labels


def _is_plainly_unlabelled(passages: list[Passage], language: Language) -> bool:
    """Spares a long guide all other work, by reading only the few lines that may have a label."""
    suspects = [passage for passage in passages if may_have_label(passage.text)]
    if _are_frequent(len(suspects), len(passages)):
        return False
    labelled = _with_labels(lines_of(suspects, language))
    return not _has_enough_labels(labelled, len(passages), language)


def _with_labels(lines: Iterable[Line]) -> dict[int, Line]:
    return {index: line for index, line in enumerate(lines) if line.label}


def _drop_counters(labelled: dict[int, Line]) -> None:
    """A1, A2 and A3 are one speaker if they count up, and several if they recur."""
    counted = [line for line in labelled.values() if _COUNTED_LABEL.fullmatch(line.name or "")]
    uses = Counter(line.name for line in counted)
    if any(count > _MOST_USES_OF_COUNTED_LABEL for count in uses.values()):
        return
    for line in counted:
        if line.label and line.name:
            line.label = line.label._replace(name=line.name[0])


def _mark_timed(labelled: dict[int, Line]) -> None:
    times = {index for index, line in labelled.items() if line.is_only_a_time}
    for index, line in labelled.items():
        line.is_timed = _is_timed(line, under_time=index - 1 in times, over_time=index + 1 in times)


def _is_timed(line: Line, *, under_time: bool, over_time: bool) -> bool:
    """A time on the line beside a name is as good as one on its own line."""
    label = line.label
    if not label or not label.name:
        return False
    if label.time:
        return True
    if not label.is_weak:
        return under_time or over_time or line.passage.role == "speech"
    if line.said:
        # This is a title with a dash in it.
        return False
    if over_time:
        # A short line between two times is a caption.
        return not under_time
    # One word under a time may be a caption too.
    return under_time and " " in label.name


def _drop_timetable(labelled: dict[int, Line], language: Language) -> None:
    """Timed names that never recur, ask or speak of themselves are the parts of an agenda."""
    timed = [line for line in labelled.values() if line.is_timed]
    names = {line.name for line in timed}
    if len(names) < max(len(timed), _FEWEST_PARTS_OF_TIMETABLE):
        return
    if any(language.asks(line.said) or language.own_voice.search(line.said) for line in timed):
        return
    for line in timed:
        line.label = None
        line.is_timed = False


def _questions_without_labels(
    lines: list[Line], speakers: set[str], language: Language
) -> list[Line]:
    """The question over each answer, in a file where only a "Participant:" has a label."""
    if len(speakers) != 1 or not language.participant_role.fullmatch(min(speakers)):
        return []
    questions = []
    personal_answers = 0
    for above, line in pairwise(lines):
        if line.name not in speakers or above.name in speakers or above.passage.skip:
            continue
        if line.said and language.asks(above.passage.text):
            questions.append(above)
            personal_answers += bool(language.own_voice.search(line.said))
    return questions if personal_answers >= _FEWEST_LABELLED_ANSWERS else []


def _uses(lines: list[Line]) -> list[Use]:
    uses = []
    section = 0
    for index, line in enumerate(lines):
        label = line.label
        is_plain = label is not None and (line.is_timed or not label.is_weak)
        if line.passage.role == "heading" and not is_plain:
            section += 1
        if not label or not label.name:
            continue
        said = line.said
        if not said and index + 1 < len(lines):
            said = lines[index + 1].said
        uses.append(Use(label.name, said, is_plain, line.is_timed, section))
    return uses


# How much the labels show


def _has_enough_labels(labelled: dict[int, Line], line_count: int, language: Language) -> bool:
    """A few colons in a long guide are no conversation, unless two roles make a sample dialogue."""
    if _are_frequent(len(labelled), line_count):
        return True
    names = {line.name for line in labelled.values() if line.name}
    return len(names) > 1 and any(has_role(name, language) for name in names)


def _are_frequent(turn_count: int, line_count: int) -> bool:
    return turn_count * _MOST_LINES_PER_TURN >= line_count


def _has_many_bare_times(labelled: dict[int, Line], line_count: int) -> bool:
    return _bare_time_count(labelled) >= _BARE_TIMES * line_count + _TIMES_IN_A_GUIDE


def _bare_time_count(labelled: dict[int, Line]) -> int:
    return sum(line.label is not None and not line.name for line in labelled.values())


def _are_short_captions(turns: dict[int, Line], labelled: dict[int, Line]) -> bool:
    """Among hundreds of captions, a few short ones recur, and look like a name on its own line."""
    has_plain_label = any(line.label and not line.label.is_weak for line in turns.values())
    return not has_plain_label and len(turns) < _NAMES_BY_CHANCE * _bare_time_count(labelled)


def _has_numbered_speakers(turns: dict[int, Line], line_count: int, language: Language) -> bool:
    """Whether more than a stray line has a label that a transcription service gives."""
    uses = Counter(line.name for line in turns.values())
    turn_count = 0
    for line in turns.values():
        if not line.label or not line.name or not language.numbered_speaker.fullmatch(line.name):
            continue
        # A panel's guide has a heading for each speaker, and a screener has questions S01 and S02.
        may_be_of_guide = line.label.is_weak or language.speaker_code.fullmatch(line.name)
        turn_count += uses[line.name] > 1 or not may_be_of_guide
    return turn_count > 1 and _are_frequent(turn_count, line_count)


def _has_recurring_roles(turns: dict[int, Line], line_count: int, language: Language) -> bool:
    """Whether two speakers recur, and one of them has a role for a name."""
    # Notes have a heading such as "User 1" over each person, so a role needs its colon.
    uses = Counter(line.name for line in turns.values() if line.label and not line.label.is_weak)
    recurring = [name for name, count in uses.items() if name and count > 1]
    if len(recurring) < 2 or not _are_frequent(uses.total(), line_count):
        return False
    return any(has_role(name, language) for name in recurring)
