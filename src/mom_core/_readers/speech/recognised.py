"""Speech-to-text JSON as speech: words become sentences, and channels one conversation."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from mom_core._model.blocks import Address, Block, clock, place_of
from mom_core._model.text import joined, single_spaced
from mom_core._readers.lines import ON_A_LINE
from mom_core._readers.speech.services import Said, said_in

_SENTENCE_END = re.compile(r"[.?!…][\"'”’)]*$")
_PAUSE_SECONDS = 2.0
"""From one word's start to the next. Without punctuation, only a pause shows that a turn ended."""
_BARE_LABEL = re.compile(r"\d+[A-Z]?|[A-Z]")  # "0", "1A" or "B"


def blocks(documents: list[Any]) -> list[Block] | None:
    """The speech in a file's top-level values, or None if the file is not a transcript."""
    conversations = _conversations(documents)
    if not conversations:
        return None
    found: list[Block] = []
    for index, conversation in enumerate(conversations):
        address = (index,) if len(conversations) > 1 else ()
        found.extend(_conversation_blocks(conversation, address))
    return found


def _conversations(documents: list[Any]) -> list[list[Said]]:
    """Either every document is a transcript, or each is a segment and together they make one."""
    results = [said_in(document) for document in documents]
    if None in results and len(documents) > 1:
        results = [said_in(documents)]
    conversations = [result for result in results if result is not None]
    return conversations if len(conversations) == len(results) else []


def _conversation_blocks(conversation: list[Said], address: Address) -> Iterator[Block]:
    sentences = _sentences(conversation)
    speakers = _Speakers(sentences)
    if speakers.has_several_channels:
        sentences.sort(key=lambda sentence: sentence.start or 0)
    for sentence in sentences:
        time = None if sentence.start is None else clock(sentence.start)
        place = place_of(sentence.text, attrs.evolve(ON_A_LINE, time=time))
        yield Block(sentence.text, place, "speech", speakers.name_for(sentence), address=address)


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

    def name_for(self, said: Said) -> str | None:
        name = said.speaker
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
        if not _is_punctuation(word):
            parts.append(" ")
        parts.append(word.text)
    return words[0]._replace(text=single_spaced(joined(parts)))


def _is_punctuation(word: Said) -> bool:
    return not word.text.strip(".,?!;:…")


def _is_same_sentence(previous: Said, word: Said) -> bool:
    if _is_punctuation(word):
        return True
    if word.speaker != previous.speaker or _is_pause_between(previous, word):
        return False
    return not _SENTENCE_END.search(previous.text)


def _is_pause_between(previous: Said, word: Said) -> bool:
    if previous.start is None or word.start is None:
        return False
    return word.start - previous.start > _PAUSE_SECONDS
