"""WebVTT and SRT. Real exports bend both formats, so this relies on nothing but the timing lines."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import attrs

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block, Location, place_of
from mom_core._model.text import MappedText
from mom_core._readers.lines import LINE_END, block_of, mapped_text, without_entities
from mom_core._readers.model import Source

# Times without a fraction and with words after them, as in "9:30 --> 10:15 on Fridays", are speech.
_TIMING = re.compile(
    r"\s*((?:\d+:)?\d+:\d+)(?:[.,]\d+\s*-->\s*[\d:.,]+|\s*-->\s*[\d:.,]++(?=\s*(?:$|\[|\w+:)))(?:.*?\[([^\[\]]{1,60})\])?"
)
_EXACT_TIME = re.compile(r"\d+:\d\d[:.,]\d")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[a-z]|font|lang|ruby|rt|span|em|strong)(?:[\s.][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br\s*/?>|\\N", re.IGNORECASE)
_ASIDE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")


def read(source: Source) -> Iterator[Block]:
    lines = list(mapped_text(source).pieces(LINE_END))
    timings = [_TIMING.match(line) if "-->" in line else None for line in lines]
    if not any(timings) and any(
        line.strip() for line in [lines[0].removeprefix("WEBVTT"), *lines[1:]]
    ):
        raise MomError(
            "this has no timed cues, so it is not WebVTT or SRT; if it is plain text, use --as text"
        )
    cues = (
        [block for _, block in cue]
        for _, cue in groupby(_cue_lines(lines, timings), lambda pair: pair[0])
    )
    last = None
    for block in _without_redrawn(cues):
        # Rolling captions show each line again at the top of the next cue.
        if block.role == "comment" or (block.speaker, block.text) != last:
            yield block
        last = last if block.role == "comment" else (block.speaker, block.text)


def _cue_lines(
    lines: list[MappedText], timings: list[re.Match[str] | None]
) -> Iterator[tuple[int, Block]]:
    """Each block, with the index of the line where its cue or note starts."""
    time, speaker, cue = None, None, None
    for index, line in enumerate(lines):
        above = lines[index - 1].strip() if index else ""
        if timing := timings[index]:
            time, speaker, cue = timing[1], timing[2], index
        elif (
            "-->" in line
            and line[:1].isdigit()
            and (not above or above.isdigit() or _EXACT_TIME.match(line))
        ):
            raise MomError(f"the timing on line {index + 1} is damaged or cut short")
        elif not line.strip() or (
            index + 1 < len(lines) and timings[index + 1] and (not above or line.strip().isdigit())
        ):
            continue  # A gap, or the identifier of the next cue.
        elif cue is None or (not above and _ASIDE.match(line)):
            cue = None
            if line.startswith("NOTE"):
                yield index, block_of(line.slice(4).stripped(), "comment")
        else:
            place = Location(str(index + 1), index + 1, 1, time)
            for voice, piece in zip(
                [None, *_VOICE.findall(line)], line.pieces(_VOICE), strict=True
            ):
                speaker = html.unescape(voice).strip() if voice else speaker
                if text := without_entities(
                    piece.substitute(_TAG, "").substitute(_BREAK, " ")
                ).stripped():
                    yield (
                        cue,
                        Block(
                            text,
                            place_of(text, place),
                            "speech",
                            speaker,
                            follows=not timings[index - 1],
                        ),
                    )


def _without_redrawn(cues: Iterable[list[Block]]) -> Iterator[Block]:
    """Captions that light up or add one word at a time repeat the whole cue for each."""
    held, held_words = list[Block](), list[tuple[str | None, str]]()
    for cue in cues:
        words = [
            (block.speaker, word)
            for block in cue
            if block.role == "speech"
            for word in block.text.split()
        ]
        if not held_words or words[: len(held_words)] != held_words:
            yield from held
            held = cue
        elif len(words) > len(held_words):
            first = attrs.evolve(cue[0].location, time=held[0].location.time)
            is_rolling = len(cue) > len(held) and [each.text for each in held] == [
                each.text for each in cue[: len(held)]
            ]
            held = (
                [*held, *cue[len(held) :]]
                if is_rolling
                else [attrs.evolve(cue[0], location=first), *cue[1:]]
            )
        held_words = words
    yield from held
