"""Reads a conversation by its typed labels: finds them, and gives each line to its speaker."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from mom_core._model.language import Language
from mom_core._model.text import MappedText
from mom_core._script.cast import Use, speakers_among
from mom_core._script.labels import Label, has_role, label_of
from mom_core._script.passages import Passage, is_blank
from mom_core._script.speakers import UNKNOWN

_LINKED_TIME = r"\[(?P<time>\d[\d:]+)\]\(https?://[^()\s]{1,500}\)"
_F4_TIME = r" ?#\d\d:\d\d:\d\d-\d#"
_TIME_MARKUP = re.compile(f"{_LINKED_TIME}|{_F4_TIME}")
# noScribe puts what somebody says over another's turn inside that turn: "//S00: Really?//".
_OVERLAP = re.compile(r"(?<![:/\w])//(?P<turn>[A-Z][\w ]{0,30}: .*?)(?:(?<!:)//|$)")
_COUNTED_LABEL = re.compile(r"[QA] ?\d+")
_MOST_USES_OF_COUNTED_LABEL = 2

_TIMED_NAMES = 0.05
"""No guide has a name and a time on this share of its lines."""
_BARE_TIMES = 0.1
"""The same for times alone, which a guide may well have a few of."""
_TIMES_IN_A_GUIDE = 2
_FEWEST_PARTS_OF_TIMETABLE = 4
_MOST_LINES_PER_TURN = 40
_MOST_WORDS_IN_TITLE = 3
_MOST_SENTENCES_IN_QUESTION = 2


class Labelled(NamedTuple):
    passages: list[Passage]
    """With their speakers. Empty if there are no speakers."""
    is_timed: bool = False
    """Times put it beyond doubt that this is a conversation, though they may name nobody."""
    is_certain: bool = False
    """The labels are beyond doubt: timed names, or numbered speakers or roles that recur."""


@attrs.define
class _Line:
    passage: Passage
    label: Label | None
    is_overlap: bool = False
    """It is said over somebody else's turn, which goes on after it."""
    is_timed: bool = False
    """Its label has a name, and there is a time on this line or beside it."""

    @property
    def name(self) -> str | None:
        return self.label.name if self.label else None

    @property
    def said(self) -> str:
        return self.passage.text[self.label.end :] if self.label else self.passage.text

    @property
    def is_only_a_time(self) -> bool:
        return self.label is not None and not self.label.name and not self.said


def by_labels(passages: list[Passage], language: Language) -> Labelled:
    lines = list(_lines(passages, language))
    labelled = {index: line for index, line in enumerate(lines) if line.label}
    has_captions = any(passage.role == "speech" for passage in passages)
    if not labelled or not (has_captions or _has_enough_labels(labelled, len(lines), language)):
        return Labelled([])

    _drop_counters(labelled)
    _mark_timed(labelled)
    _drop_timetable(labelled, language)
    text_line_count = len(lines) - sum(line.is_only_a_time for line in labelled.values())
    speakers = speakers_among(_uses(lines), text_line_count, language)
    turns = {index: line for index, line in labelled.items() if line.name in speakers}

    # One name among many times is a stray line, and does not make all that follows its own.
    if len(turns) <= 1 and _has_many_bare_times(labelled, len(lines)):
        attributed = _attributed(lines, {*speakers, UNKNOWN}, language)
        return Labelled(list(attributed), is_timed=True)
    if not turns or not (has_captions or _has_enough_labels(turns, len(lines), language)):
        return Labelled([])

    timed_turns = sum(line.is_timed for line in turns.values())
    is_timed = timed_turns > _TIMED_NAMES * len(lines) and (timed_turns > 1 or len(lines) <= 2)
    spoken = list(_attributed(lines, speakers, language))
    # A guide may have "A:" under each question, with nothing after it.
    heard = {passage.speaker for passage in spoken if not is_blank(passage.text)}
    turns = {index: line for index, line in turns.items() if line.name in heard}
    is_certain = is_timed or _has_recurring_roles(turns, len(lines), language)
    return Labelled(spoken, is_timed, is_certain)


# Finding the labels


def _lines(passages: list[Passage], language: Language) -> Iterator[_Line]:
    """The passages with their labels, cut so that each has one speaker."""
    has_begun = False
    for passage in passages:
        text = passage.text
        if ":" not in text:
            has_begun = has_begun or language.asks(text)
            yield _line(passage, language)
            continue
        name, colon, said = text.partition(": ")
        has_begun = has_begun or language.asks(said or name)
        if colon and has_role(name, language) and _is_no_speech(said, has_begun, language):
            yield _Line(passage._replace(skip="a cover line or a blank"), None)
        else:
            yield from _one_speaker_each(passage, language)


def _line(passage: Passage, language: Language, *, is_overlap: bool = False) -> _Line:
    if passage.speaker or passage.address or passage.skip:
        return _Line(passage, None)
    return _Line(passage, label_of(passage.text, language), is_overlap)


def _is_no_speech(said: str, has_begun: bool, language: Language) -> bool:
    """Whether a role's line is a blank to fill in, or a cover's "Interviewer: Dana Moss"."""
    if is_blank(said):
        return not language.asks(said[1:-1])
    if has_begun or language.murmur.fullmatch(said):
        return False
    return bool(language.cover_entry.fullmatch(said))


def _one_speaker_each(passage: Passage, language: Language) -> Iterator[_Line]:
    """A line may hold a whole exchange, as in "Me: … Them: … Me: …", or an overlap."""
    text = passage.text.substitute(_TIME_MARKUP, lambda match: match["time"] or "")
    done = 0
    if "//" in text and not passage.speaker:
        for overlap in _OVERLAP.finditer(text):
            yield from _turns_in(passage, text.slice(done, overlap.start()), language)
            said_over = text.slice(*overlap.span("turn")).stripped()
            yield _line(passage.saying(said_over), language, is_overlap=True)
            done = overlap.end()
    yield from _turns_in(passage, text.slice(done), language)


def _turns_in(passage: Passage, text: MappedText, language: Language) -> Iterator[_Line]:
    parts = [text]
    if language.inline_label.match(text):
        parts = list(text.pieces(language.before_inline_label))
    for part in parts:
        if part.strip():
            yield _line(passage.saying(part.stripped()), language)


def _drop_counters(labelled: dict[int, _Line]) -> None:
    """A1, A2 and A3 are one speaker if they count up, and several if they recur."""
    counted = [line for line in labelled.values() if _COUNTED_LABEL.fullmatch(line.name or "")]
    uses = Counter(line.name for line in counted)
    if any(count > _MOST_USES_OF_COUNTED_LABEL for count in uses.values()):
        return
    for line in counted:
        if line.label and line.name:
            line.label = line.label._replace(name=line.name[0])


def _mark_timed(labelled: dict[int, _Line]) -> None:
    times = {index for index, line in labelled.items() if line.is_only_a_time}
    for index, line in labelled.items():
        line.is_timed = _is_timed(line, under_time=index - 1 in times, over_time=index + 1 in times)


def _is_timed(line: _Line, *, under_time: bool, over_time: bool) -> bool:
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


def _drop_timetable(labelled: dict[int, _Line], language: Language) -> None:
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


def _uses(lines: list[_Line]) -> list[Use]:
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


def _has_enough_labels(labelled: dict[int, _Line], line_count: int, language: Language) -> bool:
    """A few colons in a long guide are no conversation, unless two roles make a sample dialogue."""
    if _are_frequent(len(labelled), line_count):
        return True
    names = {line.name for line in labelled.values() if line.name}
    return len(names) > 1 and any(has_role(name, language) for name in names)


def _are_frequent(turn_count: int, line_count: int) -> bool:
    return turn_count * _MOST_LINES_PER_TURN >= line_count


def _has_many_bare_times(labelled: dict[int, _Line], line_count: int) -> bool:
    bare_times = sum(line.label is not None and not line.name for line in labelled.values())
    return bare_times >= _BARE_TIMES * line_count + _TIMES_IN_A_GUIDE


def _has_recurring_roles(turns: dict[int, _Line], line_count: int, language: Language) -> bool:
    """Whether two speakers recur, and one of them has a role or a number for a name."""
    # Notes have a heading such as "User 1" over each person, so a role needs its colon.
    uses: Counter[str] = Counter()
    for line in turns.values():
        if not line.label or not line.name:
            continue
        if not line.label.is_weak or language.numbered_speaker.fullmatch(line.name):
            uses[line.name] += 1
    recurring = [name for name, count in uses.items() if count > 1]
    if len(recurring) < 2 or not _are_frequent(uses.total(), line_count):
        return False
    return any(
        has_role(name, language) or language.numbered_speaker.fullmatch(name) for name in recurring
    )


# Giving each line to a speaker


@attrs.define
class _Floor:
    """Who is speaking, as the lines go by."""

    speaker: str | None = None
    time: str | None = None
    awaits_words: bool = False
    """The line above was only a label or a time."""
    asking: Counter[str] = attrs.field(factory=Counter)
    """For each speaker, the turns that asked something less those that did not."""

    def take(self, label: Label, speakers: set[str]) -> None:
        if label.name:
            self.speaker = label.name
        elif UNKNOWN in speakers:
            self.speaker = UNKNOWN
        if label.time or not self.awaits_words:
            self.time = label.time

    @property
    def is_held_by_asker(self) -> bool:
        return self.speaker is not None and self.asking[self.speaker] > 0


def _attributed(lines: list[_Line], speakers: set[str], language: Language) -> Iterator[Passage]:
    floor = _Floor()
    above = lines[0]
    for line in lines:
        passage = line.passage
        label = line.label if line.name is None or line.name in speakers else None
        if label and line.is_overlap:
            if line.said:
                yield passage.rest(label.end).spoken_by(label.name, label.time)
        elif label:
            floor.take(label, speakers)
            yield from _said(passage.rest(label.end), floor, language, opens_turn=True)
        else:
            if not _goes_on(above, passage, floor, language):
                floor.speaker = None
            yield from _said(passage, floor, language, opens_turn=floor.awaits_words)
        above = line


def _said(
    passage: Passage, floor: _Floor, language: Language, *, opens_turn: bool
) -> Iterator[Passage]:
    """The passage as said by whoever has the floor, unless nothing is left of it."""
    floor.awaits_words = not passage.text
    if not passage.text:
        return
    if not floor.speaker:
        yield passage
        return
    if opens_turn:
        floor.asking[floor.speaker] += 1 if language.asks(passage.text) else -1
        passage = passage._replace(follows=False)
    yield passage.spoken_by(floor.speaker, floor.time)


def _goes_on(above: _Line, passage: Passage, floor: _Floor, language: Language) -> bool:
    """Whether a line without a label is more of the turn above it."""
    if passage.skip or not floor.speaker:
        return False
    if floor.awaits_words or above.is_overlap:
        return True
    if passage.role == "heading" or passage.speaker or passage.address:
        return False
    if passage.role == "item" and language.asks(passage.text):
        return False
    if floor.is_held_by_asker:
        return True
    # Only a transcription service numbers its speakers, and it writes nothing but turns.
    if passage.follows and language.numbered_speaker.fullmatch(floor.speaker):
        return True
    # A guide can hold a sample dialogue and go on after it, so such a question is not an answer's.
    return not _is_question_on_its_own(above.passage, passage, language)


def _is_question_on_its_own(above: Passage, passage: Passage, language: Language) -> bool:
    is_under_title = above.text.count(" ") < _MOST_WORDS_IN_TITLE
    if passage.follows and not is_under_title and not language.is_finished(above.text):
        return False
    if not language.asks_you(passage.text) and not language.spoken_label.match(passage.text):
        return False
    return len(language.sentences(passage.text)) <= _MOST_SENTENCES_IN_QUESTION
