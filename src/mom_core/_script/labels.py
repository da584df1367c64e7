"""Finds speaker labels that were typed as text, and turns the lines under them into speech."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import attrs

from mom_core._matching.memo import compiled
from mom_core._readers.model import Block
from mom_core._script.speakers import UNKNOWN, is_interviewer_label, is_participant_label, questions_in
from mom_core._script.wording import BAD_LABEL, GOOD_LABEL, NOTE_LABEL, SECTION, Phrase, asks

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?"
_TIME = (
    rf"[\[(]?(?:[\d/.-]{{6,10}},? )?(?P<time>{_CLOCK})(?:[.,]\d+)?(?: ?[AP]M)?"
    rf"(?: ?(?:-->|[-–]) ?{_CLOCK}(?:[.,]\d+)?)?[\])]?"
)
_NAME = r"(?P<name>[^\W\d_][^:?!\t\[\]\"“]{0,44}?)"
_FORMS = (
    rf"{_TIME}\s*[-–|]?\s*\[?{_NAME}\]?(?:\s*:(?:\s+|$)|$)",  # [00:19] Ana: …
    rf"\[?{_NAME}\]?\s*[-–|]?\s*(?<![\d:]){_TIME}(?:\s*:(?:\s+|$)|$|\s{{2,}}|(?<=[\])])\s)",  # Speaker 1  0:19
    rf"\[?{_NAME}\]?\s*:(?:\s+|$|(?=[A-Z]))",  # Interviewer: …
    rf"{_TIME}(?:\s+|$)",  # 0:19
    rf"(?P<weak>)\[?{_NAME}(?:\]\s*|\s+[-–—]\s+|\.?\t\s*|$)",  # I – …, or a name alone on its line
)
_PARTICLES = {"de", "del", "da", "di", "van", "von", "der", "bin", "al", "la", "le"}
_ROLE = compiled(r"(?:Me|Them|Interviewer|Interviewee|Participant|Speaker \w+): ")
_COVER = compiled(
    r"(?:Interviewer|Interviewee|Moderator|Researcher|Participant)s?: +(?:_+|[A-Z][\w'’-]+(?:,? [A-Z][\w'’-]+){0,3})"
)
_HINT = compiled(r"[:\t\[–—-]")
_NOT_A_SPEAKER = Phrase(
    r"(?:probes?|prompts?|follow[- ]?ups?|ask|say|script|examples?|options?|topic|title|subject|location|attendees"
    r"|participants"
    r"|speakers|summary|keywords|action items?|context|background|task|scenario|if .*|https?|e\.g|key .*|intro\w*"
    r"|agenda)(?: \d+)?"
)


@attrs.frozen
class _Label:
    name: str | None
    time: str | None
    end: int
    weak: bool


@cache
def _forms() -> list[re.Pattern[str]]:
    return [compiled(form) for form in _FORMS]


def resolve(blocks: list[Block]) -> Iterator[Block]:
    blocks = list(_one_speaker_each(blocks))
    labels = {
        index: label
        for index, block in enumerate(blocks)
        if not (block.speaker or block.address or block.skip) and (label := _label(block))
    }
    names = _speakers(labels, blocks) if labels else set()
    if not names:
        yield from blocks
        return
    speaker, time, after_label = None, None, False
    for index, block in enumerate(blocks):
        label, text, place = labels.get(index), block.text, block.location
        if label and (label.name is None or label.name in names):
            speaker = label.name or (UNKNOWN if UNKNOWN in names else speaker)
            time, text = label.time or (time if after_label else None), text[label.end :]
            place = attrs.evolve(place, column=place.column and place.column + label.end)
        elif _ends_dialogue(block):
            speaker = None
        if text and speaker:
            place = attrs.evolve(place, time=place.time or time)
            follows = block.follows and not (label or after_label)
            yield attrs.evolve(block, text=text, role="speech", speaker=speaker, location=place, follows=follows)
        elif text:
            yield block
        after_label = not text


def _one_speaker_each(blocks: list[Block]) -> Iterator[Block]:
    """Some note-takers put a whole exchange on one line: "Me: … Them: … Me: …". A cover line is no turn at all."""
    begun = False
    for block in blocks:
        begun = begun or asks(block.text.partition(": ")[2] or block.text)
        if not begun and not block.speaker and _COVER.fullmatch(block.text):
            yield attrs.evolve(block, skip="a cover line")
        elif ": " in block.text and _ROLE.match(block.text):
            yield from (
                attrs.evolve(block, text=part.strip()) for part in re.split(f" (?={_ROLE.pattern})", block.text)
            )
        else:
            yield block


def _ends_dialogue(block: Block) -> bool:
    """A guide can hold a sample dialogue, and go on after it."""
    return bool(
        block.role == "heading" or block.speaker or block.address or (block.role == "item" and asks(block.text))
    )


def _label(block: Block) -> _Label | None:
    text = block.text
    if (len(text) > 30 or text[-1] in ".?!,") and not _HINT.search(text, 0, 60):
        return None
    for form in _forms():
        if found := form.match(text[:120] + "." * (len(text) > 120)):
            parts = found.groupdict()
            name = re.sub(r"^([QA])\d+$", r"\1", parts["name"].strip(" *_")) if "name" in parts else None
            if name is None or _could_be_name(name, loosely=block.role == "speech" and "weak" not in parts):
                return _Label(name, parts.get("time"), found.end(), "weak" in parts)
    return None


def _could_be_name(name: str, *, loosely: bool) -> bool:
    """`loosely` is for captions, where people go by whatever their device is called."""
    words = re.sub(r"\([^()]*\)", "", name).split()
    if (
        not 0 < len(words) <= 5
        or re.search(r"\d, 20\d\d", name)
        or (len(words) > 1 and name.endswith(".") and len(words[-1]) > 3)
    ):
        return False
    if is_interviewer_label(name) or is_participant_label(name):
        return True
    if _NOT_A_SPEAKER.re.fullmatch(name) or SECTION.re.match(name):
        return False
    if any(label.re.match(name + ": ") for label in (NOTE_LABEL, BAD_LABEL, GOOD_LABEL)):
        return False
    capitalised = all(not word[0].islower() or word in _PARTICLES for word in words) and not words[-1][0].islower()
    return loosely or len(words) == 1 or capitalised


def _speakers(labels: dict[int, _Label], blocks: list[Block]) -> set[str]:
    """The labels that are speakers, or none if this is no transcript: guides have labels too ("Pricing: …")."""
    said: dict[str, list[str]] = defaultdict(list)
    timed, strong = 0, set()
    for index, label in labels.items():
        if label.name:
            below = blocks[index + 1].text if index + 1 < len(blocks) else ""
            said[label.name].append(blocks[index].text[label.end :] or below)
        if label.name and not label.weak:
            strong.add(label.name)
            timed += bool(label.time or blocks[index].role == "speech")
    roles = {name for name in said if is_interviewer_label(name) or is_participant_label(name)}
    recurring = {name for name in said if len(said[name]) >= (2 if name in strong or name.isupper() else 3)}
    names = roles | recurring | {name for name in strong if name[0].isupper()}
    mostly_labelled = sum(len(said[name]) for name in names) >= 0.6 * len(blocks)
    if timed >= len(blocks) // 20 + 1 and (mostly_labelled or (timed > 1 and roles | recurring)):
        return names
    if sum(label.name is None for label in labels.values()) >= len(blocks) // 10 + 2 and not recurring:
        return {UNKNOWN}
    shares = {
        name: sum(bool(questions_in(text)) for text in said[name]) / len(said[name])
        for name in (names if mostly_labelled else roles | recurring)
    }
    asking = {name for name, share in shares.items() if share >= 0.2 or is_interviewer_label(name)}
    answering = {name for name, share in shares.items() if share <= 0.7 or is_participant_label(name)}
    answering -= {name for name in shares if is_interviewer_label(name)}
    return names if asking and answering and len(asking | answering) > 1 else set()
