"""What a speaker label or a timestamp looks like when it is typed as text. dialogue.py decides which are real."""

import re
from functools import cache
from typing import NamedTuple

from mom_core._model.blocks import clock
from mom_core._model.language import Language

LONGEST_NAME = 65
_CLOCK = r"(?:\d{1,2}:\d\d?:\d\d?|\d{1,3}:\d\d|\d+(?=\.\d+s))"
_FRACTION = r"(?:[.,:]\d+s?)?"
_TIME = (
    rf"[\[(]?(?:[\d/.-]{{6,10}}(?:,? |T))?(?P<time>{_CLOCK}){_FRACTION}(?: ?[AP]M\b|Z)?+"
    rf"(?:(?: ?(?:--?>|[-–—]) ?|: | to ){_CLOCK}{_FRACTION})?[\])]?"
)
_NAME = rf"(?P<name>@?[^\W\d_][^:?!…\t\[\]\"“]{{0,{LONGEST_NAME - 1}}}?)"
_BRACKETED_NAME = rf"(?P<open>\[)?{_NAME}(?(open)\])"
_FORMS = (
    rf"{_TIME}\s*[-–|]?\s*\[?{_NAME}\]?(?:\s*:(?:\s+|$)|$)",  # [00:19] Ana: …
    rf"\[?{_NAME}\]?\s*(?:[-–|]|:(?=\s))?\s*(?<![\d:]){_TIME}(?:\s*:(?:\s+|$)|$|\s{{2,}}|(?<=[\])])\s)",  # Ana  0:19
    rf"{_BRACKETED_NAME}\s*:(?:\s+|$|(?=[A-Z\u200b]))",  # Interviewer: …
    rf"{_TIME}(?:\s+[-–—]\s+|\s+|$)",  # 0:19
    rf"(?P<weak>)\[?{_NAME}(?:\]\s*|\s+[-–—]\s+|\.?\t\s*|$)",  # I – …, or a name alone on its line
)
_HINT = re.compile(r"[:\t\[–—-]")
_LONGEST_LABEL, _LONGEST_BARE_NAME, _MOST_WORDS = 130, 45, 10


class Label(NamedTuple):
    """`weak` is a form that plain prose often has too."""

    name: str | None
    time: str | None
    end: int
    weak: bool


@cache
def _forms() -> list[re.Pattern[str]]:
    # Text copied from a terminal may open with a colour code.
    return [re.compile(rf"(?:\x1b\[[\d;]*m)?{form}") for form in _FORMS]


def label_of(text: str, words: Language) -> Label | None:
    if (len(text) > _LONGEST_BARE_NAME or text[-1] in ".?!,") and not _HINT.search(text, 0, 70):
        return None
    for form in _forms():
        if found := form.match(text[:_LONGEST_LABEL] + "." * (len(text) > _LONGEST_LABEL)):
            parts = found.groupdict()
            name = parts["name"].strip(" *_") if "name" in parts else None
            if name is None or _could_be_speaker(name, words):
                return Label(name, _as_clock(parts.get("time")), found.end(), "weak" in parts)
    return None


def _as_clock(time: str | None) -> str | None:
    """Some tools count in seconds, or leave out the leading zeros."""
    if time and time.isdigit():
        return clock(int(time))
    return time and re.sub(r":(?=\d\b)", ":0", time)


def has_role(name: str, words: Language) -> bool:
    return bool(words.interviewer_label.fullmatch(name) or words.participant_label.fullmatch(name))


def _could_be_speaker(name: str, words: Language) -> bool:
    """People go by whatever they typed, so this rules out only sentences and the labels that guides use."""
    if (
        not name
        or name.count(" ") >= _MOST_WORDS
        or re.search(r"\d, 20\d\d|[a-z]{4}\.(?: |$)", name)
    ):
        return False
    if name.count(" ") > 2 and words.opens_question(name):
        return False
    of_guides = (words.note_label, words.bad_label, words.good_label, words.section_name)
    return has_role(name, words) or not (
        words.not_a_speaker.fullmatch(name) or any(form.match(name + ": ") for form in of_guides)
    )


def looks_like_name(name: str, words: Language) -> bool:
    """All that there is to go by, for a label that occurs once."""
    parts = re.sub(r"\([^()]*\)", "", name).split()
    return 0 < len(parts) <= 4 and all(
        not part[0].islower() or words.name_particle.fullmatch(part) for part in parts
    )
