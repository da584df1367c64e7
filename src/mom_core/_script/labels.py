"""What a speaker label or a timestamp looks like when it is typed as text."""

import re
from functools import cache

import attrs

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.speakers import is_interviewer_label, is_participant_label

_CLOCK = r"(?:\d{1,2}:\d\d?:\d\d?|\d{1,2}:\d\d|\d+(?=\.\d+s))"
_FRACTION = r"(?:[.,:]\d+s?)?"
_TIME = (
    rf"[\[(]?(?:[\d/.-]{{6,10}},? )?(?P<time>{_CLOCK}){_FRACTION}(?: ?[AP]M)?"
    rf"(?: ?(?:--?>|[-–]) ?{_CLOCK}{_FRACTION})?[\])]?"
)
_NAME = r"(?P<name>[^\W\d_][^:?!\t\[\]\"“]{0,44}?)"
_BRACKETED_NAME = rf"(?P<open>\[)?{_NAME}(?(open)\])"
_FORMS = (
    rf"{_TIME}\s*[-–|]?\s*\[?{_NAME}\]?(?:\s*:(?:\s+|$)|$)",  # [00:19] Ana: …
    rf"\[?{_NAME}\]?\s*[-–|]?\s*(?<![\d:]){_TIME}(?:\s*:(?:\s+|$)|$|\s{{2,}}|(?<=[\])])\s)",  # Speaker 1  0:19
    rf"{_BRACKETED_NAME}\s*:(?:\s+|$|(?=[A-Z]))",  # Interviewer: …
    rf"{_TIME}(?:\s+|$)",  # 0:19
    rf"(?P<weak>)\[?{_NAME}(?:\]\s*|\s+[-–—]\s+|\.?\t\s*|$)",  # I – …, or a name alone on its line
)
_HINT = re.compile(r"[:\t\[–—-]")


@attrs.frozen
class Label:
    """`weak` is a form that plain prose often has too, so it counts only if it recurs."""

    name: str | None
    time: str | None
    end: int
    weak: bool


@cache
def _forms() -> list[re.Pattern[str]]:
    # Text copied from a terminal may open with a colour code.
    return [re.compile(rf"(?:\x1b\[[\d;]*m)?{form}") for form in _FORMS]


def label_of(block: Passage, words: Language) -> Label | None:
    text = block.text
    if (len(text) > 30 or text[-1] in ".?!,") and not _HINT.search(text, 0, 60):
        return None
    for form in _forms():
        if found := form.match(text[:120] + "." * (len(text) > 120)):
            parts = found.groupdict()
            name = re.sub(r"^([QA])\d+$", r"\1", parts["name"].strip(" *_")) if "name" in parts else None
            if name is None or _could_be_name(name, words, loosely=block.role == "speech" and "weak" not in parts):
                return Label(name, _as_clock(parts.get("time")), found.end(), "weak" in parts)
    return None


def _as_clock(time: str | None) -> str | None:
    """Some tools count in seconds, or leave out the leading zeros."""
    if time and time.isdigit():
        return "{}:{:02}".format(*divmod(int(time), 60))
    return time and re.sub(r":(?=\d\b)", ":0", time)


def _could_be_name(name: str, words: Language, *, loosely: bool) -> bool:
    """`loosely` is for captions, where people go by whatever they typed."""
    parts = re.sub(r"\([^()]*\)", "", name).split()
    if (
        not 0 < len(parts) <= 5
        or re.search(r"\d, 20\d\d", name)
        or (len(parts) > 1 and name.endswith(".") and len(parts[-1]) > 3)
    ):
        return False
    if is_interviewer_label(name, words) or is_participant_label(name, words):
        return True
    if words.not_a_speaker.fullmatch(name) or words.section_name.match(name):
        return False
    if any(label.match(name + ": ") for label in (words.note_label, words.bad_label, words.good_label)):
        return False
    capitalised = (
        all(not word[0].islower() or words.name_particle.fullmatch(word) for word in parts)
        and not parts[-1][0].islower()
    )
    return loosely or len(parts) == 1 or capitalised or (len(parts) < 4 and bool(words.device.fullmatch(name)))
