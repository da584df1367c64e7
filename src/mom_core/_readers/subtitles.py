"""WebVTT and SRT. Real exports bend both formats, so this relies on nothing but the timing lines."""

import html
import re
from collections.abc import Iterator

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block, Location, place_of
from mom_core._readers.lines import LINE_END, block_of, mapped_text, without_entities
from mom_core._readers.model import Source

_TIMING = re.compile(r"\s*((?:\d+:)?\d+:\d+)(?:[.,]\d+)? *--> *[\d:.,]+(?:.*?\[([^\[\]]{1,60})\])?")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>")
_TAG = re.compile(r"</?(?:[a-zA-Z]|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}")
_ASIDE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")


def read(source: Source) -> Iterator[Block]:
    lines = list(mapped_text(source).pieces(LINE_END))
    timings = [_TIMING.match(line) if "-->" in line else None for line in lines]
    if not any(timings) and any(line.strip() for line in [lines[0].removeprefix("WEBVTT"), *lines[1:]]):
        raise MomError("this has no timed cues, so it is not WebVTT or SRT; if it is plain text, use --as text")
    time, speaker, last, in_cue = None, None, "", False
    for index, line in enumerate(lines):
        after_gap = index == 0 or not lines[index - 1].strip()
        if timing := timings[index]:
            time, speaker, in_cue = timing[1], timing[2], True
        elif "-->" in line and line[:1].isdigit():
            raise MomError(f"the timing on line {index + 1} is damaged or cut short")
        elif not line.strip() or (
            index + 1 < len(lines) and timings[index + 1] and (after_gap or line.strip().isdigit())
        ):
            continue  # A gap, or the identifier of the next cue.
        elif not in_cue or (after_gap and _ASIDE.match(line)):
            in_cue = False
            if line.startswith("NOTE"):
                yield block_of(line.slice(4).stripped(), "comment")
        else:
            place = Location(str(index + 1), index + 1, 1, time)
            voices = [None, *_VOICE.findall(line)]
            for voice, piece in zip(voices, line.pieces(_VOICE), strict=True):
                speaker = html.unescape(voice).strip() if voice else speaker
                if text := without_entities(piece.substitute(_TAG, "")).stripped():
                    # Rolling captions show each line again at the top of the next cue.
                    if f"{speaker}{text}" != last:
                        yield Block(text, place_of(text, place), "speech", speaker, follows=not timings[index - 1])
                    last = f"{speaker}{text}"
