"""Gives each line of a labelled conversation to whoever has the floor."""

from collections import Counter
from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._script.label_lines import Line
from mom_core._script.labels import Label
from mom_core._script.passages import Passage
from mom_core._script.speakers import UNKNOWN

_MOST_WORDS_IN_TITLE = 3
_MOST_SENTENCES_IN_QUESTION = 2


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


def attributed(lines: list[Line], speakers: set[str], language: Language) -> Iterator[Passage]:
    """The passages without their labels. What is nobody's turn stays as it is."""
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


def _goes_on(above: Line, passage: Passage, floor: _Floor, language: Language) -> bool:
    """Whether a line without a label is more of the turn above it."""
    if passage.skip or not floor.speaker or passage.session != above.passage.session:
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
