"""What a speaker's label or a timestamp looks like when it is typed as text.

This module sees one line at a time. `cast.py` decides which of the labels are really speakers.
"""

import re
from functools import cache
from typing import NamedTuple

from mom_core._model.blocks import clock
from mom_core._model.language import Language

LONGEST_NAME = 65
_LONGEST_LABEL = 130
_LONGEST_BARE_NAME = 45
_MOST_WORDS_IN_LABEL = 10
_MOST_WORDS_IN_NAME = 4
_FEWEST_WORDS_IN_QUESTION = 4

# The parts of a time, such as "[2031-02-11 00:19.250 --> 00:21.000]".
_DATE = r"(?:[\d/.-]{6,10}(?:,? |T))?"
_CLOCK = r"(?:\d{1,2}:\d\d?:\d\d?|\d{1,3}:\d\d|\d+(?=\.\d+s))"
_FRACTION = r"(?:[.,:]\d+s?)?"
_HALF_OF_DAY = r"(?: ?[AP]M\b|Z)?+"
_UNTIL = rf"(?:(?: ?(?:--?>|[-–—]) ?|: | to ){_CLOCK}{_FRACTION})?"
_TIME = rf"[\[(]?{_DATE}(?P<time>{_CLOCK}){_FRACTION}{_HALF_OF_DAY}{_UNTIL}[\])]?"

# A name starts with a letter, and has none of the punctuation of a sentence.
_NAME_TEXT = rf"@?[^\W\d_][^:?!…\t\[\]\"“]{{0,{LONGEST_NAME - 1}}}?"
_INITIALS = r"[^\W\d_][\w.]{0,3}"
_SPEAKER_AND_NUMBER = r"(?:Speaker |SPEAKER[ _])\d+"
_NAME = rf"(?P<name>{_NAME_TEXT}(?: \[{_INITIALS}\])?)"
# These are the hyphens and dashes of Unicode, the minus sign, and a bar.
_DASH = r"(?:--|[-\u2010-\u2015\u2212|])"
_COLON = r"\s*:(?:\s+|$)"
_COLON_EVEN_UNSPACED = r"\s*:(?:\s+|$|(?=[A-Z\u200b]))"
_AFTER_TIME = rf"(?:{_COLON}|$|\s{{2,}}|(?<=[\])])\s)"

# Text from a terminal may open with a colour code, and captions mark a new speaker with ">>".
_BEFORE_LABEL = r"(?:\x1b\[[\d;]*m)?(?:>> ?)?"

_FORMS = (
    # "(speaker 0) …" or "[00:19] (speaker 0) …"
    rf"(?:{_TIME}\s*)?\((?P<name>[Ss]peaker (?:\d+|\?))\):?\s*",
    # "[00:19] Ana: …"
    rf"{_TIME}\s*{_DASH}?\s*\[?{_NAME}\]?(?:{_COLON}|$)",
    # "Ana  0:19"
    rf"\[?{_NAME}\]?\s*(?:{_DASH}|:(?=\s))?\s*(?<![\d:]){_TIME}{_AFTER_TIME}",
    # "Ana: …" or "[Ana]: …"
    rf"(?P<open>\[)?{_NAME}(?(open)\]){_COLON_EVEN_UNSPACED}",
    # "(K): …"
    rf"\((?P<name>{_INITIALS})\){_COLON}",
    # "Speaker 2 We left."
    rf"(?:{_TIME}\s*)?(?P<name>{_SPEAKER_AND_NUMBER}) +(?=[A-Z])",
    # "0:19"
    rf"{_TIME}(?:\s+{_DASH}\s+|\s+|$)",
)
# "I – …", "[Ana] …", or a name that is alone on its line.
_WEAK_FORM = rf"\[?(?P<name>{_NAME_TEXT})(?:\]\s*|\s+[-–—]\s+|\.?\t\s*|$)"

# A hyphen between two letters is part of a word.
_LABEL_PUNCTUATION = re.compile(r"[:\t\[–—-](?<![a-z]{2}-)")
_ROOM_FOR_PUNCTUATION = 70
_DATE_OR_FULL_STOP = re.compile(r"\d, 20\d\d|[a-z]{4}\.(?: |$)")
_BEFORE_LONE_DIGIT = re.compile(r":(?=\d\b)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LAST_ASIDE = re.compile(r" [(\[]([^()\[\]]+)[)\]]$")


class Label(NamedTuple):
    """The start of a line that may say who speaks, or when, or both."""

    name: str | None
    time: str | None
    end: int
    """Where the words after the label start."""
    is_weak: bool
    """Plain prose often has this form too: a dash after a word, or a short line."""


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    is_weak: bool


@cache
def _forms() -> list[_Form]:
    forms = [_Form(re.compile(_BEFORE_LABEL + form), is_weak=False) for form in _FORMS]
    return [*forms, _Form(re.compile(_BEFORE_LABEL + _WEAK_FORM), is_weak=True)]


def label_of(text: str, language: Language) -> Label | None:
    if not may_have_label(text):
        return None
    if len(text) > _LONGEST_LABEL:
        # The full stop keeps the cut from looking like the end of the line.
        text = text[:_LONGEST_LABEL] + "."
    for form in _forms():
        match = form.pattern.match(text)
        if not match:
            continue
        parts = match.groupdict()
        name = parts["name"].strip(" *_") if "name" in parts else None
        if name is None or _could_be_speaker(name, language):
            return Label(name, _as_clock(parts.get("time")), match.end(), form.is_weak)
    return None


def may_have_label(text: str) -> bool:
    """A quick test, which spares most lines of a guide all of the patterns."""
    may_be_bare_name = len(text) <= _LONGEST_BARE_NAME and text[-1] not in ".?!,"
    if may_be_bare_name or text.startswith(("(", "Speaker", "SPEAKER")):
        return True
    return bool(_LABEL_PUNCTUATION.search(text, 0, _ROOM_FOR_PUNCTUATION))


def _as_clock(time: str | None) -> str | None:
    """Some tools count in seconds, or leave out the leading zeros."""
    if time is None:
        return None
    if time.isdigit():
        return clock(int(time))
    return _BEFORE_LONE_DIGIT.sub(":0", time)


def _could_be_speaker(name: str, language: Language) -> bool:
    """People go by whatever they typed, so this rules out only sentences and a guide's labels."""
    word_count = name.count(" ") + 1
    if not name or word_count > _MOST_WORDS_IN_LABEL or _DATE_OR_FULL_STOP.search(name):
        return False
    # In "Then (inaudible 12:30) we left", the time is inside an aside.
    if name.count("(") > name.count(")") and not has_role(name, language):
        return False
    if word_count >= _FEWEST_WORDS_IN_QUESTION and language.opens_question(name):
        return False
    if has_role(name, language):
        return True
    if language.not_a_speaker.fullmatch(name):
        return False
    of_guides = (
        language.note_label,
        language.bad_label,
        language.good_label,
        language.section_name,
    )
    return not any(pattern.match(name + ": ") for pattern in of_guides)


def has_role(name: str, language: Language) -> bool:
    """Whether a label suggests a side, as "Moderator", "Q" and "P3" do."""
    if language.interviewer_label.fullmatch(name):
        return True
    return bool(language.participant_label.fullmatch(name))


def looks_like_name(name: str, language: Language) -> bool:
    """Whether it is a few words with capitals. A label that occurs once has no more to show."""
    parts = _ASIDE.sub("", name).split()
    if not parts or len(parts) > _MOST_WORDS_IN_NAME:
        return False
    return all(language.name_particle.fullmatch(part) for part in parts if part[0].islower())


def without_aside(name: str) -> str:
    """The "Dana Moss" of "Dana Moss [DM]" or "Dana Moss (Coach)"."""
    return name.partition(" (")[0].partition(" [")[0]


def short_form(name: str) -> str | None:
    """What a full name offers in brackets to go by from then on: the "DM" of "Dana Moss [DM]"."""
    aside = _LAST_ASIDE.search(name)
    return aside[1] if aside else None
