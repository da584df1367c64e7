"""A text as words, of which fillers and stutters may be left out."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from mom_core._model.text import Span
from mom_core._rules.speech import speech_data
from mom_core._study.search import UNSPACED, folded

WORD = re.compile(
    rf"""
      [$£€₹¥%{UNSPACED}]
    | \d++ (?: [.,]\d++ )*+
    | (?: [^\W\d_{UNSPACED}] [\u0300-\u036f]*+ (?: ['’‘ʼ´`] (?=[^\W\d_]) )? )++
    """,
    re.VERBOSE,
)
BRACKETS = re.compile(r"\[[^\[\]]*+\]|\((?:laugh|pause|sigh|inaudible|crosstalk)\w*\)")
_PUNCTUATION = re.compile(r"[,;:.?!()—–…]|\s-|-\s")
NEGATION = re.compile(
    r"""not | no | never | none | nothing | nobody | nowhere | neither | nor | hardly | barely
    | rarely | without | cannot
    | (?: do|does|did|is|are|was|were|has|have|had|would|could|should|must|need|ca|wo|ai ) nt""",
    re.VERBOSE,
)
_EMPTY_ASIDES = (("like",), ("you", "know"), ("i", "mean"))
"""Speech is often typed without the commas that show these to be fillers."""
_LONGEST_STUTTER = 4


def key_of(written: str) -> str:
    """What is compared of a word."""
    return folded(written).replace("'", "").replace(",", "")


class Speech:
    """A text as words. A place is the index of a word, and a span is a run of places."""

    def __init__(self, text: str, *, is_transcript: bool) -> None:
        self.text = text
        self._is_transcript = is_transcript
        written = list(WORD.finditer(text))
        self.words = [key_of(word[0]) for word in written]
        self.offsets = [word.span() for word in written]

    def before(self, place: int) -> str:
        """The spaces and the punctuation in front of a word."""
        if not 0 < place < len(self.words):
            return "."
        return self.text[self.offsets[place - 1][1] : self.offsets[place][0]]

    def has_pause(self, place: int) -> bool:
        return bool(_PUNCTUATION.search(self.before(place)))

    @cached_property
    def skips(self) -> dict[int, list[int]]:
        """For each place where something that may be left out starts, the places after it."""
        fillers = list(self._fillers())
        skips = defaultdict(list)
        for start, end in [*fillers, *self._stutters(self._outside(fillers))]:
            skips[start].append(end)
        return dict(skips)

    @cached_property
    def fluent(self) -> list[int]:
        """The places of the words that may not be left out."""
        return self._outside([(start, max(ends)) for start, ends in self.skips.items()])

    def _outside(self, spans: list[Span]) -> list[int]:
        inside = {place for span in spans for place in range(*span)}
        return [place for place in range(len(self.words)) if place not in inside]

    def _fillers(self) -> Iterator[Span]:
        speech = speech_data()
        for place, word in enumerate(self.words):
            if word in speech.noises or self._is_broken_off(place):
                yield place, place + 1
            if word not in speech.last_words_of_asides:
                continue
            for start in range(max(0, place - 1), place + 1):
                aside = tuple(self.words[start : place + 1])
                is_set_off = self.has_pause(start) and self.has_pause(place + 1)
                is_empty = self._is_transcript and aside in _EMPTY_ASIDES
                if aside in speech.asides and (is_set_off or is_empty):
                    yield start, place + 1
        for brackets in BRACKETS.finditer(self.text):
            start, end = self.place_at(brackets.start()), self.place_at(brackets.end())
            if start < end:
                yield start, end

    def place_at(self, offset: int) -> int:
        """The place of the first word that starts at this offset of the text, or later."""
        return bisect_right(self.offsets, (offset, 0))

    def _is_broken_off(self, place: int) -> bool:
        """Whether it is the first half of "w-we" or "sp- spent"."""
        gap = self.before(place + 1)
        word = self.words[place]
        is_cut = gap in ("- ", "-- ", "— ") or (gap == "-" and len(word) == 1)
        return is_cut and word.isalpha() and self.words[place + 1].startswith(word)

    def _stutters(self, places: list[int]) -> Iterator[Span]:
        words = [self.words[place] for place in places]
        for start, word in enumerate(words):
            for again in range(start + 1, min(start + _LONGEST_STUTTER + 1, len(words))):
                if words[again] == word and words[start:again] == words[again : 2 * again - start]:
                    yield places[start], places[again]
