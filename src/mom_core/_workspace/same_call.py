"""Finds a call that is saved in several formats, which would count as several people.

A shared name is only a reason to look, as `ana.md` may be notes on the call in `ana.vtt`. The words
decide.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.document import Reading

_WORD = re.compile(r"[^\W\d_]+")
"""Letters only, so that times and the numbers of cues do not count."""
_PHRASE_WORDS = 3
_SAME_SHARE = 0.8
"""A file repeats another if that one has at least this share of its phrases."""


class _Version(NamedTuple):
    """One file that may hold the call."""

    path: str
    phrases: set[tuple[str, ...]]
    has_speakers: bool
    is_timed_speech: bool
    """Whether it is captions or a service's JSON, whose times are exact."""


def repeats_among(paths: Sequence[str], read: Callable[[str], Reading]) -> dict[str, str]:
    """Maps each file that repeats a call to the file that holds that call best."""
    repeats: dict[str, str] = {}
    for namesakes in _namesakes_in_several_formats(paths):
        versions = list(_versions(namesakes, read))
        versions.sort(key=_merit, reverse=True)
        kept: list[_Version] = []
        for version in versions:
            better = next((other for other in kept if _repeats(version, other)), None)
            if better:
                repeats[version.path] = better.path
            else:
                kept.append(version)
    return {path: repeats[path] for path in paths if path in repeats}


def _namesakes_in_several_formats(paths: Sequence[str]) -> list[list[str]]:
    """Tools name the transcript of `ana.wav` as `ana.vtt`, `ana.wav.json` or `ana.en.srt`."""
    by_name: dict[str, list[str]] = {}
    for path in paths:
        name = PurePath(path).name.lower().partition(".")[0]
        by_name.setdefault(name, []).append(path)
    return [group for group in by_name.values() if len(set(map(_suffix, group))) > 1]


def _suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def _versions(paths: Sequence[str], read: Callable[[str], Reading]) -> Iterator[_Version]:
    for path in paths:
        try:
            reading = read(path)
        except MomError:
            continue  # The run reads this file too, and then says what is wrong with it.
        blocks = reading.document.blocks
        transcript = reading.document.script.transcript
        turns = transcript.turns if transcript else ()
        speakers = {turn.speaker for turn in turns if turn.speaker}
        # Turns come without their speakers' labels, which differ from format to format.
        passages = turns or blocks
        yield _Version(
            path,
            phrases=_phrases_in(" ".join(passage.text for passage in passages)),
            has_speakers=reading.layout == "labels" and len(speakers) > 1,
            is_timed_speech=any(block.role == "speech" and block.location.time for block in blocks),
        )


def _phrases_in(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text.casefold())
    starts = range(len(words) - _PHRASE_WORDS + 1)
    return {tuple(words[start : start + _PHRASE_WORDS]) for start in starts}


def _merit(version: _Version) -> tuple[bool, bool, int]:
    return version.has_speakers, version.is_timed_speech, len(version.phrases)


def _repeats(version: _Version, other: _Version) -> bool:
    if not version.phrases or _suffix(version.path) == _suffix(other.path):
        return False
    return len(version.phrases & other.phrases) >= _SAME_SHARE * len(version.phrases)
