"""How to read one copy of a call out of speech-to-text JSON.

A service gives the call several times over: as utterances, as words and as one text.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from mom_core._model.text import MappedText
from mom_core._readers.json_tree import Record, records, text_at, value_at

# The services' names for these do not clash, so one list serves them all. A name beats a number.
SPEAKER_KEYS = (
    *("speaker_info", "speaker_name", "speaker"),
    *("speaker_label", "speakerLabel", "speaker_tag", "speakerTag"),
    *("speaker_id", "speakerId", "SpeakerId"),
)
_CHANNEL_KEYS = (
    *("channel", "Channel", "channel_label"),
    *("channel_index", "channelIndex", "channel_tag", "channelTag"),
)
_NAME_KEYS = ("display_name", "name", "id")
"""For a speaker that is given as an object."""
_NO_LABEL = ("", "?", "Unknown")
"""whisper.cpp writes "?" and Azure "Unknown" when they cannot tell who speaks."""
_RANKED_LISTS = ("alternatives", "nBest", "NBest")
"""These hold rival guesses at the same sound, with the likeliest first."""

_NUMBER = re.compile(r"(?P<number> \d{1,15} (?:\.\d+)? (?:e-\d+)? ) s?", re.VERBOSE)
_CLOCK = re.compile(
    r"(?: (?P<hours>\d{1,3}) : )? (?P<minutes>\d{1,3}) : (?P<seconds>\d\d) (?:[.,]\d+)?", re.VERBOSE
)


class Said(NamedTuple):
    """An utterance, or one word or punctuation mark."""

    text: MappedText = MappedText()
    start: float | None = None
    speaker: str | None = None
    channel: str | None = None
    is_word: bool = False

    @property
    def is_punctuation(self) -> bool:
        return not self.text.strip(".,?!;:… ")


class Clock(NamedTuple):
    """Where a record keeps the time at which it starts, and in what unit."""

    keys: Sequence[str]
    per_second: int = 1

    def start_of(self, record: Record) -> float | None:
        for key in self.keys:
            if key in record:
                return self._seconds(record[key])
        return None

    def _seconds(self, time: Any) -> float | None:
        """A time may be 1.5, "1.5s", "00:00:01,500", {"from": 1500} or {"seconds": 1}."""
        if isinstance(time, dict):
            time = time.get("from", time.get("seconds", 0))
        if match := _NUMBER.fullmatch(str(time)):
            return float(match["number"]) / self.per_second
        if match := _CLOCK.fullmatch(str(time)):
            minutes = int(match["hours"] or 0) * 60 + int(match["minutes"])
            return minutes * 60 + int(match["seconds"])
        return None


SECONDS = Clock(("start", "start_time", "startTime", "startOffset", "start_offset", "ts"))


@attrs.frozen
class Copy:
    """Where a service keeps one copy of the call."""

    path: str
    """The keys that lead to its records, with dots between. Lists on the way are gone through."""
    text_keys: Sequence[str] = ("text",)
    clock: Clock = SECONDS
    is_words: bool = False

    def __call__(self, document: Any) -> list[Said]:
        found: list[Said] = []
        for said in self._said_under(document, _keys_of(self.path), Said()):
            if not said.text:
                continue
            if found and said.is_word and said.is_punctuation:
                # A mark often has no time or speaker of its own, and belongs to the word before.
                said = found[-1]._replace(text=said.text)
            found.append(said)
        return found

    def _said_under(self, value: Any, keys: Sequence[str], outer: Said) -> Iterator[Said]:
        for record in _as_records(value):
            said = self.said_by(record, outer)
            if keys:
                yield from self._said_in_children(record, keys, said)
            elif record.get("type") != "audio_event":  # Such an event is a laugh or a door.
                yield said

    def _said_in_children(self, record: Record, keys: Sequence[str], outer: Said) -> Iterator[Said]:
        key, *deeper_keys = keys
        for index, child in enumerate(_children(record, key)):
            if key == "channels":
                # A channel with no label of its own is known by its place in the list.
                outer = outer._replace(channel=str(index))
            yield from self._said_under(child, deeper_keys, outer)

    def said_by(self, record: Record, outer: Said) -> Said:
        """The time, the speaker or the channel that a record leaves out is that of `outer`."""
        start = self.clock.start_of(record)
        return Said(
            text=text_at(record, *self.text_keys),
            start=outer.start if start is None else start,
            speaker=_label_at(record, SPEAKER_KEYS) or outer.speaker,
            channel=_label_at(record, _CHANNEL_KEYS) or outer.channel,
            is_word=self.is_words,
        )


def records_at(document: Any, path: str) -> Iterator[Record]:
    """The records at a path, which is written as for a `Copy`."""
    yield from _records_under(document, _keys_of(path))


def _records_under(value: Any, keys: Sequence[str]) -> Iterator[Record]:
    for record in _as_records(value):
        if not keys:
            yield record
            continue
        for child in _children(record, keys[0]):
            yield from _records_under(child, keys[1:])


def _keys_of(path: str) -> list[str]:
    return path.split(".") if path else []


def _as_records(value: Any) -> list[Record]:
    return [value] if isinstance(value, dict) else records(value)


def _children(record: Record, key: str) -> list[Record]:
    children = _as_records(value_at(record, key))
    return children[:1] if key in _RANKED_LISTS else children


def _label_at(record: Record, keys: Sequence[str]) -> str | None:
    for key in keys:
        if key not in record:
            continue
        label = _label(record[key])
        if label:
            return label
    return None


def _label(value: Any) -> str | None:
    if isinstance(value, dict):
        return _label_at(value, _NAME_KEYS)
    if isinstance(value, float):
        return f"{value:g}"
    if not isinstance(value, str):
        return None
    label = " ".join(value.split())
    return None if label in _NO_LABEL else label


def letters_of(copy: Sequence[Said]) -> str:
    """Only the letters and digits, because copies differ in their spaces, capitals and marks."""
    text = "".join(said.text for said in copy)
    return "".join(filter(str.isalnum, text.casefold()))
