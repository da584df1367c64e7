"""WebVTT and SRT. Real exports bend both formats, so this relies only on the timing lines."""

import html
import re
from collections.abc import Iterable, Iterator

import attrs

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block, Location, place_of
from mom_core._model.text import MappedText
from mom_core._readers.lines import LINE_END, block_of, mapped_text, without_entities
from mom_core._readers.model import Source

_TIMING = re.compile(
    r"""
    \s* (?P<time> (?:\d+:)? \d+:\d+ )
    (?: [.,]\d+ \s* --> \s* [\d:.,]+
        # Without a fraction, only a speaker or a setting may follow the times, because
        # "9:30 --> 10:15 on Fridays" is speech.
      | \s* --> \s* [\d:.,]++ (?= \s* (?: $ | \[ | \w+: ) )
    )
    (?: .*? \[ (?P<speaker> [^\[\]]{1,60} ) \] )?
    """,
    re.VERBOSE,
)
_EXACT_TIME = re.compile(r"\d+:\d\d[:.,]\d")
_VOICE_TAG = re.compile(r"<v(?:\.[\w.-]+)?\s+(?P<name>[^<>]+)>", re.IGNORECASE)
_UNKNOWN_VOICE = "Speaker?"
"""What whisper.cpp writes when it cannot tell who speaks."""
_FORMATTING = re.compile(
    r"""
      </? (?: [a-z] | font | lang | ruby | rt | span | em | strong ) (?: [\s.] [^<>]* )? >
    | < [\d:.]+ >           # the time of one word
    | \{ \\ [^{}]* \}       # a code from SubStation Alpha, such as {\an8}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LINE_BREAK = re.compile(r"<br\s*/?>|\\N", re.IGNORECASE)
_OTHER_SECTION = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")


@attrs.define
class _Cue:
    """One caption. A note is held as a cue too, with no time."""

    time: str | None = None
    speaker: str | None = None
    """Who is speaking now. A voice tag changes this for the rest of the cue."""
    blocks: list[Block] = attrs.field(factory=list)

    def add_line(self, line: MappedText, number: int, *, follows: bool) -> None:
        place = Location(str(number), number, 1, self.time)
        # The piece before the first voice tag has no name.
        names = ["", *_VOICE_TAG.findall(line)]
        for name, piece in zip(names, line.pieces(_VOICE_TAG), strict=True):
            if name == _UNKNOWN_VOICE:
                self.speaker = None
            elif name:
                self.speaker = html.unescape(name).strip()
            text = _without_markup(piece)
            if text:
                block = Block(text, place_of(text, place), "speech", self.speaker, follows=follows)
                self.blocks.append(block)


def read(source: Source) -> Iterator[Block]:
    text = mapped_text(source)
    lines = list(text.pieces(LINE_END))
    timings = [_TIMING.match(line) if "-->" in line else None for line in lines]
    if not any(timings) and text.removeprefix("WEBVTT").strip():
        raise MomError(
            "this has no timed cues, so it is not WebVTT or SRT; if it is plain text, use --as text"
        )
    cues = [cue.blocks for cue in _cues(lines, timings) if cue.blocks]
    return _without_repeated_lines(_without_redrawn_cues(cues))


def _cues(lines: list[MappedText], timings: list[re.Match[str] | None]) -> list[_Cue]:
    cues: list[_Cue] = []
    open_cue: _Cue | None = None
    for index, line in enumerate(lines):
        if timing := timings[index]:
            open_cue = _Cue(timing["time"], timing["speaker"])
            cues.append(open_cue)
            continue
        if not line.strip():
            continue
        above = lines[index - 1].strip() if index else ""
        if _is_damaged_timing(line, above):
            raise MomError(f"the timing on line {index + 1} is damaged or cut short")
        is_before_timing = index + 1 < len(lines) and timings[index + 1] is not None
        if is_before_timing and (not above or line.strip().isdigit()):
            continue  # This is the number or the name of the next cue.
        if not above and _OTHER_SECTION.match(line):
            open_cue = None
        if open_cue:
            open_cue.add_line(line, index + 1, follows=timings[index - 1] is None)
        elif line.startswith("NOTE"):
            note = line.slice(len("NOTE")).stripped()
            cues.append(_Cue(blocks=[block_of(note, "comment")]))
    return cues


def _is_damaged_timing(line: str, above: str) -> bool:
    """Whether a line that is no valid timing was meant as one, by its place or by its look."""
    if "-->" not in line or not line[0].isdigit():
        return False
    return not above or above.isdigit() or _EXACT_TIME.match(line) is not None


def _without_markup(text: MappedText) -> MappedText:
    text = text.substitute(_FORMATTING, "")
    text = text.substitute(_LINE_BREAK, " ")
    return without_entities(text).stripped()


def _without_redrawn_cues(cues: Iterable[list[Block]]) -> Iterator[Block]:
    """Captions that light up or add one word at a time repeat the whole cue for each word.

    So a cue is held back until one comes that does not begin with the same words.
    """
    held: list[Block] = []
    held_words: list[tuple[str | None, str]] = []
    for cue in cues:
        words = _words_with_speakers(cue)
        is_redrawn = bool(held_words) and words[: len(held_words)] == held_words
        if not is_redrawn:
            yield from held
            held = cue
        elif len(words) > len(held_words):
            held = _grown(held, cue)
        held_words = words
    yield from held


def _words_with_speakers(cue: list[Block]) -> list[tuple[str | None, str]]:
    words: list[tuple[str | None, str]] = []
    for block in cue:
        if block.role == "speech":
            words += [(block.speaker, word) for word in block.text.split()]
    return words


def _grown(held: list[Block], longer: list[Block]) -> list[Block]:
    """The text of the longer cue, with the time at which it was first shown."""
    old_lines = longer[: len(held)]
    new_lines = longer[len(held) :]
    if new_lines and [block.text for block in old_lines] == [block.text for block in held]:
        return held + new_lines
    first, *rest = longer
    place = attrs.evolve(first.location, time=held[0].location.time)
    return [attrs.evolve(first, location=place), *rest]


def _without_repeated_lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """Rolling captions show each line again at the top of the next cue."""
    last_said = None
    for block in blocks:
        if block.role == "comment":
            yield block
            continue
        said = (block.speaker, block.text)
        if said != last_said:
            yield block
        last_said = said
