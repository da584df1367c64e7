"""Speech-to-text JSON as speech: words become sentences, and channels one conversation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import attrs

from mom_core._model.blocks import Block, clock, place_of
from mom_core._model.text import joined, single_spaced
from mom_core._readers.lines import ON_A_LINE
from mom_core._readers.speech.services import Said, said_in

_SENTENCE_END = re.compile(r"[.?!…][\"'”’)]*$")
_PAUSE = 2.0  # Seconds from one word's start to the next. Without punctuation, only this shows that a turn ended.
_BARE_LABEL = re.compile(r"\d+[A-Z]?|[A-Z]")


def blocks(documents: list[Any]) -> list[Block] | None:
    """None unless each of the file's documents is a transcript, or the file is one segment a line."""
    found = [said_in(each) for each in documents]
    if len(documents) > 1 and None in found:
        found = [said_in(documents)]
    if not found or None in found:
        return None
    several = len(found) > 1
    return [
        block
        for index, said in enumerate(found)
        for block in _conversation(said or [], (index,) * several)
    ]


def _conversation(said: list[Said], address: tuple[int, ...]) -> Iterator[Block]:
    said = [each for each in _sentences(said) if each.text]
    speakers = defaultdict[str | None, set[str | None]](set)
    for each in said:
        speakers[each.channel].add(each.speaker)
    if len(speakers) > 1:
        said.sort(key=lambda each: each.start or 0)
    # Each channel may number its speakers from 0 again.
    is_shared = sum(map(len, speakers.values())) > len({each.speaker for each in said})
    for each in said:
        name = each.speaker and (
            f"Speaker {each.speaker}" if _BARE_LABEL.fullmatch(each.speaker) else each.speaker
        )
        if each.channel and len(speakers) > 1 and (is_shared or not name):
            channel = f"Channel {each.channel.removeprefix('ch_')}"
            name = f"{channel} {name}" if name and len(speakers[each.channel]) > 1 else channel
        time = None if each.start is None else clock(each.start)
        place = place_of(each.text, attrs.evolve(ON_A_LINE, time=time))
        yield Block(each.text, place, "speech", name, address=address)


def _sentences(said: list[Said]) -> Iterator[Said]:
    groups, last_of_channel = list[list[Said]](), dict[str | None, list[Said]]()
    for each in said:
        group = last_of_channel.get(each.channel)
        if group and each.is_word and _goes_on(group[-1], each):
            group.append(each)
        else:
            groups.append([each])
            last_of_channel[each.channel] = groups[-1]
    for group in groups:
        parts = [part for each in group for part in ("" if _is_mark(each) else " ", each.text)]
        yield group[0]._replace(text=single_spaced(joined(parts)))


def _is_mark(word: Said) -> bool:
    return not word.text.strip(".,?!;:…")


def _goes_on(last: Said, word: Said) -> bool:
    is_pause = (
        last.start is not None and word.start is not None and word.start - last.start > _PAUSE
    )
    return _is_mark(word) or (
        word.speaker == last.speaker and not is_pause and not _SENTENCE_END.search(last.text)
    )
