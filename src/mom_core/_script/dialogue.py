"""Reads a conversation by its typed labels. Which labels are speakers follows from the pattern of the whole file."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.labels import Label, has_role, label_of, looks_like_name
from mom_core._script.passages import Passage, is_blank
from mom_core._script.speakers import UNKNOWN, is_unknown

# A time that is a link to the recording, and the marks that f4 puts after each turn.
_LINKED_TIME = re.compile(r"\[(\d[\d:]+)\]\(https?://[^()\s]{1,500}\)| ?#\d\d:\d\d:\d\d-\d#")
_MOSTLY = 0.6  # Where this share of the lines have labels, one that occurs once is a speaker too.
_AGENDA = 4  # So many names with times, of which none comes twice, are the parts of a timetable.
_TIMED = 0.05  # The share of lines with a name and a time that no guide has. Twice that, for times alone.


class Labelled(NamedTuple):
    passages: list[Passage]
    """With their speakers. Empty if there are no speakers."""
    is_timed: bool = False
    """Times put it beyond doubt that this is a conversation."""


def by_labels(passages: list[Passage], words: Language) -> Labelled:
    lines = list(_one_speaker_each(passages, words))
    labels = [
        None if each.speaker or each.address or each.skip else label_of(each.text, words)
        for each in lines
    ]
    if not any(labels):
        return Labelled([])
    labels = _unnumbered(labels)
    times = {
        at
        for at, each in enumerate(labels)
        if each and not each.name and each.end == len(lines[at].text)
    }
    if _is_a_timetable(dated := _dated(lines, labels, times), lines, words):
        labels, dated = [None if at in dated else each for at, each in enumerate(labels)], {}
    named = [(each, at in dated) for at, each in enumerate(labels) if each and each.name]
    names = _speakers(named, len(lines) - len(times), words)
    timed_turns = sum(each.name in names for each in dated.values())
    is_timed = timed_turns > _TIMED * len(lines) and (timed_turns > 1 or len(lines) <= 2)
    if (
        not names
        and sum(bool(each and not each.name) for each in labels) >= 2 * _TIMED * len(lines) + 2
    ):
        names, is_timed = {UNKNOWN}, True
    return Labelled(list(_attributed(lines, labels, names, words)) if names else [], is_timed)


def _dated(lines: list[Passage], labels: list[Label | None], times: set[int]) -> dict[int, Label]:
    """The names that have a time, by line. One on the line beside it is as sure as one on its own line."""
    return {
        at: label
        for at, (line, label) in enumerate(zip(lines, labels, strict=True))
        if label and label.name
        if label.time
        or _beside_a_time(at, label, line, times)
        or (not label.weak and (line.role == "speech" or at - 1 in times))
    }


def _is_a_timetable(dated: dict[int, Label], lines: list[Passage], words: Language) -> bool:
    said = (lines[at].text[label.end :] for at, label in dated.items())
    each_once = len({label.name for label in dated.values()}) == len(dated) >= _AGENDA
    return each_once and not any(words.asks(text) or words.own_voice.search(text) for text in said)


def _one_speaker_each(passages: list[Passage], words: Language) -> Iterator[Passage]:
    """Some note-takers put a whole exchange on one line: "Me: … Them: … Me: …". A cover line is no turn at all."""
    begun = False
    for each in passages:
        name, colon, said = each.text.partition(": ")
        begun = begun or words.asks(said or name)
        if colon and has_role(name, words) and _is_no_speech(said, words, has_begun=begun):
            yield each._replace(skip="a cover line or a blank")
        elif ":" in each.text:
            text = each.text.substitute(_LINKED_TIME, lambda found: found[1] or "")
            parts = (
                text.pieces(words.before_inline_label) if words.inline_label.match(text) else [text]
            )
            yield from (each.saying(part.stripped()) for part in parts if part.strip())
        else:
            yield each


def _is_no_speech(said: str, words: Language, *, has_begun: bool) -> bool:
    if is_blank(said):
        return not words.asks(said[1:-1])
    return (
        not has_begun
        and bool(words.cover_entry.fullmatch(said))
        and not words.murmur.fullmatch(said)
    )


def _beside_a_time(at: int, label: Label, line: Passage, times: set[int]) -> bool:
    """Between two times, it is a caption. Under one, a single word may be a caption too. A title has a dash."""
    if label.weak and label.end < len(line.text):
        return False
    return at - 1 not in times if at + 1 in times else at - 1 in times and " " in (label.name or "")


def _unnumbered(labels: list[Label | None]) -> list[Label | None]:
    """A1, A2, A3 are one speaker if they count up, and several if they recur."""
    counts = Counter(
        each.name for each in labels if each and re.fullmatch(r"[QA] ?\d+", each.name or "")
    )
    counting = counts and max(counts.values()) <= 2
    return [
        e._replace(name=e.name[0]) if counting and e and e.name and e.name in counts else e
        for e in labels
    ]


def _speakers(found: list[tuple[Label, bool]], lines: int, words: Language) -> set[str]:
    """Speakers recur, and share a form of label: beside two in a sure form, a weak one is only a short line."""
    sure = Counter(label.name or "" for label, dated in found if dated or not label.weak)
    weak = Counter(
        label.name or "" for label, _ in found if not words.murmur.fullmatch(label.name or "")
    )
    names = {name for name, count in sure.items() if count > 1 or has_role(name, words)}
    if len(names) < 2:
        known = {
            name
            for name in weak
            if has_role(name, words) or is_unknown(name, words) or name.isupper()
        }
        names |= {name for name, count in weak.items() if count >= (2 if name in known else 3)}
    if sum(sure.values()) >= _MOSTLY * lines:
        # What comes before the first speaker who recurs is a cover block, but for the turn that opens the call.
        first = next((at for at, (label, _) in enumerate(found) if label.name in names), 0)
        late = {label.name for label, _ in found[first if first > 1 else 0 :]}
        names |= {name for name in sure if name in late and looks_like_name(name, words)}
    return names | {
        label.name or ""
        for label, dated in found
        if dated and looks_like_name(label.name or "", words)
    }


def _attributed(
    lines: list[Passage], labels: list[Label | None], names: set[str], words: Language
) -> Iterator[Passage]:
    speaker, time, after_label, asked = None, None, False, Counter[str | None]()
    for before, line, label in zip([lines[0], *lines], lines, labels, strict=False):
        starts = bool(label and (label.name is None or label.name in names))
        if label and starts:
            speaker = label.name or (UNKNOWN if UNKNOWN in names else speaker)
            time, line = label.time or (time if after_label else None), line.rest(label.end)
        elif line.skip or not (
            after_label or _goes_on(before, line, words, of_asker=asked[speaker] > 0)
        ):
            speaker = None
        if line.text and speaker:
            # Whoever has asked in more of their turns than not is an asker.
            asked[speaker] += (1 if words.asks(line.text) else -1) * bool(starts or after_label)
            follows = line.follows and not (starts or after_label)
            yield line.spoken_by(speaker, time)._replace(follows=follows)
        elif line.text:
            yield line
        after_label = not line.text


def _goes_on(before: Passage, line: Passage, words: Language, *, of_asker: bool) -> bool:
    """A guide can hold a sample dialogue and go on after it, so a question on its own is never part of an answer."""
    if (
        line.role == "heading"
        or line.speaker
        or line.address
        or (line.role == "item" and words.asks(line.text))
    ):
        return False
    afresh = not line.follows or words.is_finished(before.text) or before.text.count(" ") < 3
    alone = afresh and (words.asks_you(line.text) or words.spoken_label.match(line.text))
    return of_asker or not (alone and len(words.sentences(line.text)) < 3)
