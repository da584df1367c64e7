"""Which of a file's labels are speakers, and which are fields, titles or short lines of text."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from mom_core._model.language import Language
from mom_core._script.labels import has_role, looks_like_name, short_form, without_aside
from mom_core._script.scoring import Cue, score
from mom_core._script.speakers import is_unknown

_MOSTLY_LABELLED = 0.6
"""The share of the lines that have a label, in a file of one turn to a line."""
_MOSTLY_SPEECH = 0.5
_OFTEN = 3
_MOST_SPEAKERS_OF_ONE_TURN = 12
_SAMPLED_USES = 20
_SAMPLED_CHARACTERS = 300


class Use(NamedTuple):
    """One line on which a name stands as a label."""

    name: str
    said: str
    is_plain: bool
    """It has a colon or a time, which prose seldom has after its first words."""
    is_timed: bool
    section: int
    """How many headings are above it."""


@attrs.define
class _Name:
    """The evidence on one name, from all of its uses."""

    is_role: bool
    """It is a role such as "Moderator", or a number such as "Speaker 2"."""
    is_numbered: bool
    """It is a label that only a transcription service gives: "Speaker 2", but not "S02"."""
    is_placeholder: bool
    """It is in capitals, or says that the speaker is unknown."""
    looks_like_name: bool
    is_murmur: bool
    uses: int = 0
    plain_uses: int = 0
    spoken_uses: int = 0
    """How many of the sampled uses sound like speech."""
    last_use: int = 0
    sections: set[int] = attrs.field(factory=set)
    is_timed: bool = False
    takes_turns: bool = False
    """It comes back after one other label, under the same heading."""
    has_two_forms: bool = False
    """It is one of a pair such as "Dana Moss [DM]" and "DM", or "Dana (Coach)" and "Dana"."""
    introduces: bool = False
    """Nothing but the name of a speaker follows it, as in a cover's "Note taker: dana"."""
    is_among_turns: bool = False
    """It comes after the cover block, in a file where most lines have a label."""
    is_outnumbered: bool = False
    """It only has a weak form, and other speakers have more turns in a plain one."""
    is_in_conversation: bool = False
    """Most of the file's labelled lines sound like speech."""
    is_in_form: bool = False
    """The file's labels only list things: nobody takes turns, or puts a question to another."""

    @property
    def sampled_uses(self) -> int:
        return min(self.uses, _SAMPLED_USES)

    @property
    def recurs(self) -> bool:
        return self.uses > 1

    @property
    def is_established(self) -> bool:
        return self.plain_uses > 1 or (self.plain_uses == 1 and self.is_role)

    @property
    def mostly_speaks(self) -> bool:
        return self.spoken_uses >= _MOSTLY_SPEECH * self.sampled_uses


def _recurs_in_weak_form(name: _Name) -> bool:
    if name.is_established:
        return False
    return name.uses >= _OFTEN or (name.recurs and name.is_placeholder)


def _heads_notes(name: _Name) -> bool:
    return name.plain_uses > 0 and not name.is_in_conversation and not name.mostly_speaks


def _recurs_like_a_field(name: _Name) -> bool:
    """Notes on several people give each the same fields, so a field waits for all the others."""
    if name.plain_uses < 2 or name.takes_turns:
        return False
    is_once_in_each_section = len(name.sections) == name.uses
    return not name.is_in_conversation or (is_once_in_each_section and not name.spoken_uses)


_SPEAKER_SCORE = 4
_CUES: tuple[Cue[_Name], ...] = (
    Cue("has a colon or a time", 2, lambda name: name.plain_uses > 0),
    Cue("recurs", 2, lambda name: name.recurs),
    Cue("recurs too often for a short line of text", 2, _recurs_in_weak_form),
    Cue("is a role or a numbered speaker", 2, lambda name: name.is_role),
    Cue("is a numbered speaker's turn", 7, lambda name: name.is_numbered and name.plain_uses > 0),
    Cue("takes turns", 2, lambda name: name.takes_turns and name.plain_uses > 1),
    Cue("is a name among turns", 2, lambda name: name.is_among_turns and name.looks_like_name),
    Cue("has a full and a short form", 4, lambda name: name.has_two_forms),
    Cue("is a name with a time", 9, lambda name: name.is_timed and name.looks_like_name),
    Cue("heads notes, and not speech", -4, _heads_notes),
    Cue("recurs as a field does", -3, _recurs_like_a_field),
    Cue("is a field of a form", -3, lambda name: name.is_in_form and not name.is_role),
    Cue("only introduces a speaker", -9, lambda name: name.introduces and not name.recurs),
    Cue("lacks the form that the speakers have", -9, lambda name: name.is_outnumbered),
    Cue("is a murmur on its own line", -9, lambda name: name.is_murmur and not name.plain_uses),
)


def speakers_among(uses: Sequence[Use], line_count: int, language: Language) -> set[str]:
    names = _gather(uses, language)
    _compare(names, uses, line_count)
    if not any(name.takes_turns for name in names.values()) and not _has_asker(uses, language):
        for name in names.values():
            name.is_in_form = True
    return {text for text, name in names.items() if score(name, _CUES) >= _SPEAKER_SCORE}


def _gather(uses: Sequence[Use], language: Language) -> dict[str, _Name]:
    """What the uses of each name show."""
    names: dict[str, _Name] = {}
    for index, use in enumerate(uses):
        if use.name not in names:
            names[use.name] = _by_spelling(use.name, language)
        name = names[use.name]
        name.uses += 1
        name.plain_uses += use.is_plain
        name.is_timed |= use.is_timed
        name.last_use = index
        name.sections.add(use.section)
        if index >= 2:
            earlier = uses[index - 2]
            name.takes_turns |= earlier.name == use.name and earlier.section == use.section
        if name.uses <= _SAMPLED_USES:
            is_reply = index > 0 and uses[index - 1].said.endswith("?")
            name.spoken_uses += is_reply or _sounds_spoken(use.said, language)
    return names


def _by_spelling(text: str, language: Language) -> _Name:
    has_number = bool(language.numbered_speaker.fullmatch(text))
    return _Name(
        is_role=has_number or has_role(text, language),
        is_numbered=has_number and not language.speaker_code.fullmatch(text),
        is_placeholder=text.isupper() or is_unknown(text, language),
        looks_like_name=looks_like_name(text, language),
        is_murmur=bool(language.murmur.fullmatch(text)),
    )


def _sounds_spoken(said: str, language: Language) -> bool:
    start = said[:_SAMPLED_CHARACTERS]
    return "?" in said or bool(language.in_person.search(start)) or language.opens_question(start)


def _has_asker(uses: Sequence[Use], language: Language) -> bool:
    """Whether the speech opens with a question, or soon has one to "you"."""
    spoken = [use.said for use in uses[:_SAMPLED_USES] if _sounds_spoken(use.said, language)]
    if spoken and language.asks(spoken[0]):
        return True
    return any(language.asks(said) and language.says_you.search(said) for said in spoken)


def _compare(names: dict[str, _Name], uses: Sequence[Use], line_count: int) -> None:
    """Adds what the rest of the file says about each name."""
    plain = [name for name in names.values() if name.plain_uses]
    established = [name for name in plain if name.is_established]
    established_uses = sum(name.plain_uses for name in established)
    is_mostly_labelled = sum(name.plain_uses for name in plain) >= _MOSTLY_LABELLED * line_count
    spoken_uses = sum(name.spoken_uses for name in plain)
    is_conversation = spoken_uses >= _MOSTLY_SPEECH * sum(name.sampled_uses for name in plain)
    is_small_cast = bool(established) or len(plain) <= _MOST_SPEAKERS_OF_ONE_TURN
    first_turn = _first_turn(names, uses)
    for use in uses[:_SAMPLED_USES]:
        introduced = names.get(use.said.strip("@`"))
        names[use.name].introduces = introduced is not None and introduced.is_established

    for text, name in names.items():
        name.is_in_conversation = is_conversation
        if not name.plain_uses:
            name.is_outnumbered = len(established) > 1 and established_uses >= name.uses
            continue
        name.is_among_turns = is_mostly_labelled and is_small_cast and name.last_use >= first_turn
        for short_text in (short_form(text), without_aside(text)):
            short = names.get(short_text or "")
            if short and short is not name and short.plain_uses and is_conversation:
                name.has_two_forms = True
                short.has_two_forms = True


def _first_turn(names: dict[str, _Name], uses: Sequence[Use]) -> int:
    """Where the cover block ends. One label alone is no cover, but the turn that opens the call."""
    for index, use in enumerate(uses):
        if names[use.name].is_established:
            return index if index > 1 else 0
    return 0
