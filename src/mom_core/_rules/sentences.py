"""A turn as sentences of plain words, without fillers or restarts. All phrases share this work.

A set of positions in a sentence is an int, in which bit n stands for the place just before word n.
So `a & b` is the positions that are in both sets, and `a << 1` moves each one past a word.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import eq
from typing import Literal, NamedTuple, get_args

from mom_core._model.language import Language
from mom_core._model.text import Span
from mom_core._rules.speech import (
    Filler,
    SpeechData,
    SpokenWord,
    plain_words,
    speech_data,
    without_fillers,
)

Positions = int
Mood = Literal["question", "request", "statement"]
MOODS: tuple[Mood, ...] = get_args(Mood)

PLACEHOLDER = re.compile(r"\[[^\[\]]{1,80}\]|\{[^{}]{1,80}\}|<[^<>]{1,80}>")
_TOKEN = re.compile(
    rf"""
      (?P<word>
          [^\W\d_] \w*+ (?: ' [^\W\d_]+ )*+
        | \d+ (?: [.,:] \d+ )*
        | {PLACEHOLDER.pattern}
        | [$£€₹¥%]
      )
    # Each of the rest is a break between clauses, for which `findall` gives "".
    | [,;:()—–…"] | (?<=[ ])- | -(?=[ ]) | \.\.
    """,
    re.VERBOSE,
)
# Captions without punctuation have no sentences, so a longer one is cut.
_MOST_TOKENS = 180
# A clause's mood shows in this many of its first words.
_WORDS_OF_AN_OPENING = 9


class _Wording(NamedTuple):
    words: list[str]
    tokens: Sequence[int]
    """For each word, the number of the written word that it came from."""
    breaks: Positions
    """The positions that follow a comma or the like."""


class Sentence:
    """`tokens` are its written words in lower case, with "" for a comma or the like."""

    __slots__ = (
        "_fillers",
        "_language",
        "_mood",
        "_text",
        "_token_of_word",
        "_token_spans",
        "clause_ends",
        "clause_starts",
        "everywhere",
        "last",
        "passed_over",
        "positions",
        "span",
        "stumbles",
        "tried",
        "word_set",
        "words",
    )

    def __init__(self, text: str, span: Span, tokens: list[str], language: Language) -> None:
        self.span = span
        self._text = text[span[0] : span[1]]
        self._language = language
        speech = speech_data()
        wording = _spelled_out(tokens, self._text, speech)
        positions = _positions_of_words(wording.words)
        self._fillers: Sequence[Filler] = ()
        self.stumbles = False
        """Whether it has a filler or a restart."""
        if _may_stumble(wording, positions, speech):
            words_spoken = len(wording.words)
            wording, self._fillers = _fluent(wording, speech)
            self.stumbles = len(wording.words) < words_spoken
            positions = _positions_of_words(wording.words)

        self.words, self._token_of_word, breaks = wording
        self.positions = positions
        """Where each word starts."""
        self.word_set = frozenset(positions)
        self.last: Positions = 1 << len(self.words)
        """The one position after the last word."""
        self.everywhere: Positions = 2 * self.last - 1
        self.passed_over = self.positions_of(speech.passed_over)
        """Where a word such as "really" starts, which a phrase may step over."""
        breaks &= self.last - 1
        self.clause_ends = breaks | self.last
        lead_ins = self.positions_of(speech.lead_ins)
        self.clause_starts = _past_runs(breaks | 1, lead_ins | self.passed_over)
        self.tried: dict[object, tuple[Positions, Positions]] = {}
        """For each NOT, the positions at which it has been tried, and those at which it passed."""
        self._token_spans: list[Span] | None = None
        self._mood: Mood | None = None

    def positions_of(self, words: frozenset[str]) -> Positions:
        found = 0
        for word in words & self.word_set:
            found |= self.positions[word]
        return found

    def past_adverbs(self, positions: Positions) -> Positions:
        """The positions, and those reached from them over words such as "really"."""
        if positions & self.passed_over:
            return _past_runs(positions, self.passed_over)
        return positions

    @property
    def has_question_mark(self) -> bool:
        # A quotation mark or a bracket may follow it.
        return "?" in self._text[-3:]

    def _spans_of_tokens(self) -> list[Span]:
        """Counted from the start of the sentence. Only a sentence with a match needs them."""
        if self._token_spans is None:
            self._token_spans = [token.span() for token in _TOKEN.finditer(self._text.lower())]
        return self._token_spans

    def _span_from_tokens(self, first: int, last: int) -> Span:
        spans = self._spans_of_tokens()
        offset = self.span[0]
        return offset + spans[first][0], offset + spans[last][1]

    def span_of(self, first: int, after: int) -> Span:
        """Where in the text its words are, from number `first` up to number `after`."""
        return self._span_from_tokens(self._token_of_word[first], self._token_of_word[after - 1])

    def filler_spans(self) -> list[Span]:
        return [self._span_from_tokens(*filler) for filler in self._fillers]

    def names(self) -> Positions:
        """Where the words with a capital start, other than "I" and the first."""
        text = self._text
        first_letter = len(text) - len(text.lstrip("\"'(-[ "))
        spans = self._spans_of_tokens()
        found = 0
        for number, token in enumerate(self._token_of_word):
            start = spans[token][0]
            is_pronoun = self.words[number] == "i" or text.startswith("I'", start)
            if start > first_letter and text[start].isupper() and not is_pronoun:
                found |= 1 << number
        return found

    @property
    def mood(self) -> Mood:
        if self._mood is None:
            self._mood = "question" if self.has_question_mark else self._mood_by_words()
        return self._mood

    def _mood_by_words(self) -> Mood:
        """Speech is often typed with no question mark."""
        language = self._language
        openings = [
            " ".join(self.words[start : start + _WORDS_OF_AN_OPENING])
            for start in numbers_in(self.clause_starts & ~self.last)
        ]
        if any(map(language.request_start.match, [self._text, *openings])):
            return "request"
        if language.asks(self._text) or any(map(language.inversion.match, openings)):
            return "question"
        return "statement"


def numbers_in(positions: Positions) -> Iterable[int]:
    """The number of each position in a set, from the first."""
    numbers = []
    while positions:
        lowest = positions & -positions
        numbers.append(lowest.bit_length() - 1)
        positions ^= lowest
    return numbers


def _past_runs(positions: Positions, words: Positions) -> Positions:
    """The positions, and those reached from them over any run of these words."""
    while True:
        further = positions | (positions & words) << 1
        if further == positions:
            return positions
        positions = further


def _spelled_out(tokens: list[str], text: str, speech: SpeechData) -> _Wording:
    if "'" not in text and "" not in tokens and speech.contractions.keys().isdisjoint(tokens):
        return _Wording(tokens, range(len(tokens)), 0)
    words: list[str] = []
    sources: list[int] = []
    breaks = 0
    for number, token in enumerate(tokens):
        if not token:
            breaks |= 1 << len(words)
        elif "'" in token or token in speech.contractions:
            for word in plain_words(token):
                words.append(word)
                sources.append(number)
        else:
            words.append(token)
            sources.append(number)
    return _Wording(words, sources, breaks)


def _positions_of_words(words: list[str]) -> dict[str, Positions]:
    positions = dict.fromkeys(words, 0)
    position = 1
    for word in words:
        positions[word] |= position
        position += position
    return positions


def _may_stumble(wording: _Wording, positions: dict[str, Positions], speech: SpeechData) -> bool:
    """A quick test that spares most sentences the search for fillers and restarts."""
    words = wording.words
    if not speech.noises.isdisjoint(words):
        return True
    if wording.breaks:
        for word in speech.last_words_of_asides.intersection(words):
            if positions[word] << 1 & wording.breaks:
                return True
    if len(positions) == len(words):
        return False
    doubles_a_word = any(map(eq, words, words[1:]))
    return doubles_a_word or len(set(pairwise(words))) < len(words) - 1


def _fluent(wording: _Wording, speech: SpeechData) -> tuple[_Wording, list[Filler]]:
    spoken = [
        SpokenWord(word, wording.tokens[number], bool(wording.breaks >> number & 1))
        for number, word in enumerate(wording.words)
    ]
    kept, fillers = without_fillers(spoken, speech)
    breaks = sum(1 << number for number, word in enumerate(kept) if word.after_break)
    return _Wording([word.text for word in kept], [word.token for word in kept], breaks), fillers


def sentences_of(text: str, language: Language) -> list[Sentence]:
    """`text` is normalised, and so keeps its length in lower case."""
    lower = text.lower()
    sentences = []
    for span in language.sentences(text):
        tokens = _TOKEN.findall(lower[span[0] : span[1]])
        if len(tokens) <= _MOST_TOKENS:
            sentences.append(Sentence(text, span, tokens, language))
            continue
        for start, end in _cut_up(lower, span):
            tokens = _TOKEN.findall(lower[start:end])
            sentences.append(Sentence(text, (start, end), tokens, language))
    return sentences


def _cut_up(text: str, span: Span) -> Iterable[Span]:
    start, end = span
    token_starts = [start + token.start() for token in _TOKEN.finditer(text[start:end])]
    return pairwise([start, *token_starts[_MOST_TOKENS::_MOST_TOKENS], end])
