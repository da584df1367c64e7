"""Speech-to-text JSON as speech: words become sentences, and channels one conversation."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from mom_core._model.blocks import Address, Block, clock, place_of
from mom_core._model.text import joined, single_spaced
from mom_core._readers.json_tree import value_at
from mom_core._readers.lines import ON_A_LINE
from mom_core._readers.speech.copies import Said, letters_of
from mom_core._readers.speech.quirks import without_elevenlabs_envelope, without_google_envelope
from mom_core._readers.speech.services import Service, service_of

_SENTENCE_END = re.compile(r"[.?!…][\"'”’)]*$")
_PAUSE_SECONDS = 2.0
"""From one word's start to the next. Without punctuation, only a pause shows that a turn ended."""
_BARE_LABEL = re.compile(r"\d+[A-Z]?|[A-Z]")  # "0", "1A" or "B"
_NUMBERED_LABEL = re.compile(rf"(?i:speaker|spk|guest)?[ _-]?(?:{_BARE_LABEL.pattern})")
_WHOLE_SHARE = 0.9
"""A whole copy may still be a little shorter than another, as "40" is shorter than "forty"."""
_ECHO_SHARE = 0.5
"""A channel with more than this share of its speech on another channel too is an echo of it."""


class _Call(NamedTuple):
    service: Service
    document: Any


def is_speech(documents: list[Any]) -> bool:
    """Whether a file's top-level values are what a speech-to-text service writes."""
    return bool(_calls(documents))


def blocks(documents: list[Any], unread: list[str]) -> list[Block]:
    """The speech in a file's top-level values."""
    calls = _calls(documents)
    found: list[Block] = []
    for index, call in enumerate(calls):
        address = (index,) if len(calls) > 1 else ()
        found.extend(_conversation_blocks(_best_copy(call, unread), address))
    return found


def _calls(documents: list[Any]) -> list[_Call]:
    """Either each document is a segment and together they make one call, or each is a call."""
    service = service_of(documents)
    if service and not value_at(documents[0], "segments"):
        return [_Call(service, documents)]
    calls = []
    for wrapped in documents:
        for document in without_google_envelope(without_elevenlabs_envelope(wrapped)):
            service = service_of(document)
            if service is None:
                return []
            calls.append(_Call(service, document))
    return calls


def _best_copy(call: _Call, unread: list[str]) -> list[Said]:
    """The first copy that tells speakers apart, or failing that the first that is whole."""
    copies = [read(call.document) for read in call.service.copies]
    sizes = [len(letters_of(copy)) for copy in copies]
    least_size = _WHOLE_SHARE * max(sizes)
    whole = [copy for copy, size in zip(copies, sizes, strict=True) if size >= least_size]
    for copy in whole:
        if _count_voices(copy) > 1:
            return copy
    for copy in copies:
        if _count_voices(copy) > 1:
            unread.append("some of the speech has no speaker or time, so it was not read")
            return copy
    return whole[0]


def _count_voices(copy: list[Said]) -> int:
    return len({(said.speaker, said.channel) for said in copy if said.speaker or said.channel})


def _conversation_blocks(conversation: list[Said], address: Address) -> Iterator[Block]:
    sentences = _without_echoes(_sentences(conversation))
    speakers = _Speakers(sentences)
    if speakers.has_several_channels:
        sentences.sort(key=lambda sentence: sentence.start or 0)
    for sentence in sentences:
        time = None if sentence.start is None else clock(sentence.start)
        place = place_of(sentence.text, attrs.evolve(ON_A_LINE, time=time))
        yield Block(sentence.text, place, "speech", speakers.name_for(sentence), address=address)


def _without_echoes(sentences: list[Said]) -> list[Said]:
    """A stereo recording often has the same sound on both channels, and each is transcribed."""
    moments_by_channel: dict[str | None, set[tuple[int, str]]] = {}
    for sentence in sentences:
        moment = (round(sentence.start or 0), sentence.text)
        moments_by_channel.setdefault(sentence.channel, set()).add(moment)
    heard: set[tuple[int, str]] = set()
    echoes = set()
    for channel, moments in moments_by_channel.items():
        if len(moments & heard) > _ECHO_SHARE * len(moments):
            echoes.add(channel)
        heard |= moments
    return [sentence for sentence in sentences if sentence.channel not in echoes]


class _Speakers:
    """Names the speakers of a conversation, by their channel if their labels are not enough."""

    def __init__(self, sentences: list[Said]) -> None:
        self._labels_by_channel: dict[str | None, set[str | None]] = {}
        for sentence in sentences:
            self._labels_by_channel.setdefault(sentence.channel, set()).add(sentence.speaker)
        self.has_several_channels = len(self._labels_by_channel) > 1
        # Each channel may number its speakers from 0 again.
        speaker_count = sum(len(labels) for labels in self._labels_by_channel.values())
        label_count = len({sentence.speaker for sentence in sentences})
        self._are_labels_reused = speaker_count > label_count
        self._is_one_voice = speaker_count == 1

    def name_for(self, said: Said) -> str | None:
        name = said.speaker
        if name and self._is_one_voice and _NUMBERED_LABEL.fullmatch(name):
            # A service that was not asked to tell speakers apart gives them all one number.
            return None
        if name and _BARE_LABEL.fullmatch(name):
            name = f"Speaker {name}"
        if not said.channel or not self.has_several_channels:
            return name
        if name and not self._are_labels_reused:
            return name
        channel = f"Channel {said.channel.removeprefix('ch_')}"
        is_shared_channel = len(self._labels_by_channel[said.channel]) > 1
        return f"{channel} {name}" if name and is_shared_channel else channel


def _sentences(conversation: list[Said]) -> list[Said]:
    """Joins single words into sentences, each channel on its own. An utterance stays as it is."""
    groups: list[list[Said]] = []
    last_group_by_channel: dict[str | None, list[Said]] = {}
    for said in conversation:
        group = last_group_by_channel.get(said.channel)
        if group and said.is_word and _is_same_sentence(group[-1], said):
            group.append(said)
        else:
            group = [said]
            groups.append(group)
            last_group_by_channel[said.channel] = group
    sentences = [_as_one(group) for group in groups]
    return [sentence for sentence in sentences if sentence.text]


def _as_one(words: list[Said]) -> Said:
    parts = []
    for word in words:
        if not word.is_punctuation:
            parts.append(" ")
        parts.append(word.text)
    return words[0]._replace(text=single_spaced(joined(parts)))


def _is_same_sentence(previous: Said, word: Said) -> bool:
    if word.is_punctuation:
        return True
    if word.speaker != previous.speaker or _is_pause_between(previous, word):
        return False
    return not _SENTENCE_END.search(previous.text.rstrip())


def _is_pause_between(previous: Said, word: Said) -> bool:
    if previous.start is None or word.start is None:
        return False
    return word.start - previous.start > _PAUSE_SECONDS
