"""A turn as sentences of plain words, with fillers and restarts left out. It is worked out once, for all phrases.

A set of positions is an int: bit n stands for the place just before word n.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._model.text import Span
from mom_core._rules.speech import (
    SpeechData,
    Word,
    may_stumble,
    plain_words,
    speech_data,
    without_fillers,
)

QUESTION, REQUEST, STATEMENT = MOODS = "question", "request", "statement"
PLACEHOLDER = re.compile(r"\[[^\[\]]{1,80}\]|\{[^{}]{1,80}\}|<[^<>]{1,80}>")
_TOKEN = re.compile(
    rf"(?P<word>{PLACEHOLDER.pattern}|\d+(?:[.,:]\d+)*|[^\W\d_]\w*(?:'[^\W\d_]+)*|[$£€₹¥%])"
    r"|[,;:()—–…\"]|(?<= )-|-(?= )|\.\."
)
_MOST_TOKENS = 180  # Captions without punctuation have no sentences, so a longer one is cut.


class Sentence:
    """`tokens` are its written words in lower case, with "" for a comma or the like.

    `at` gives the positions of each word, `starts` and `ends` those of its clauses, and `last` the one after it all.
    """

    def __init__(self, text: str, span: Span, tokens: list[str], language: Language) -> None:
        self.span, self._text, self._language = span, text[span[0] : span[1]], language
        speech, self._fillers = speech_data(), list[Span]()
        words, self._tokens, breaks = _spelled_out(tokens, "'" in self._text, speech)
        at = _positions(words)
        if may_stumble(words, at, breaks, speech):
            pairs = enumerate(zip(words, self._tokens, strict=True))
            kept, self._fillers = without_fillers(
                [Word(*pair, bool(breaks >> n & 1)) for n, pair in pairs], speech
            )
            words, self._tokens = [word.text for word in kept], [word.token for word in kept]
            at, breaks = (
                _positions(words),
                sum(word.after_break << index for index, word in enumerate(kept)),
            )
        self.words, self.at, self.word_set = words, at, frozenset(at)
        self.passed_over = sum(map(at.__getitem__, speech.passed_over & self.word_set))
        lead_ins = sum(map(at.__getitem__, speech.lead_ins & self.word_set))
        self.last = 1 << len(words)
        self.everywhere = 2 * self.last - 1
        breaks &= self.last - 1
        self.ends = breaks | self.last
        self.starts = _past(breaks | 1, lead_ins | self.passed_over)
        self.has_question_mark = "?" in self._text[-3:]
        self.tried: dict[object, tuple[int, int]] = {}
        """For each NOT, the positions at which it has been tried, and those at which it passed."""

    def past_adverbs(self, positions: int) -> int:
        return _past(positions, self.passed_over) if positions & self.passed_over else positions

    @cached_property
    def _places(self) -> list[Span]:
        """Of each token, within the sentence. Only a sentence with a match needs them."""
        return [token.span() for token in _TOKEN.finditer(self._text.lower())]

    def _span_of_tokens(self, first: int, last: int) -> Span:
        return self.span[0] + self._places[first][0], self.span[0] + self._places[last][1]

    def span_of(self, first: int, after: int) -> Span:
        """Where a stretch of its words is in the text."""
        return self._span_of_tokens(self._tokens[first], self._tokens[after - 1])

    @property
    def fillers(self) -> list[Span]:
        return [self._span_of_tokens(*each) for each in self._fillers]

    @cached_property
    def names(self) -> int:
        """The positions of the words with a capital, other than "I" and the first."""
        opening = len(self._text) - len(self._text.lstrip("\"'(-[ "))
        return sum(
            1 << index
            for index, (word, token) in enumerate(zip(self.words, self._tokens, strict=True))
            if (start := self._places[token][0]) > opening and self._text[start].isupper()
            if word != "i" and self._text[start : start + 2] != "I'"
        )

    @cached_property
    def mood(self) -> str:
        """Speech is often typed with no question mark, so its words count too."""
        language = self._language
        if self.has_question_mark:
            return QUESTION
        clauses = [
            " ".join(self.words[at : at + 9])
            for at in range(len(self.words))
            if self.starts >> at & 1
        ]
        if any(map(language.request_start.match, [self._text, *clauses])):
            return REQUEST
        return (
            QUESTION
            if language.asks(self._text) or any(map(language.inversion.match, clauses))
            else STATEMENT
        )


def _past(positions: int, words: int) -> int:
    """The positions, and those reached from them over any run of these words."""
    while (further := positions | (positions & words) << 1) != positions:
        positions = further
    return positions


def _spelled_out(
    tokens: list[str], has_apostrophe: bool, speech: SpeechData
) -> tuple[list[str], Sequence[int], int]:
    """The plain words, the token that each came from, and the positions that follow a break."""
    if not has_apostrophe and "" not in tokens and speech.contractions.keys().isdisjoint(tokens):
        return tokens, range(len(tokens)), 0
    words, sources, breaks = list[str](), list[int](), 0
    for index, token in enumerate(tokens):
        if not token:
            breaks |= 1 << len(words)
        elif "'" in token or token in speech.contractions:
            words += (plain := plain_words(token))
            sources += [index] * len(plain)
        else:
            words.append(token)
            sources.append(index)
    return words, sources, breaks


def _positions(words: list[str]) -> dict[str, int]:
    at, bit = dict.fromkeys(words, 0), 1
    for word in words:
        at[word] |= bit
        bit += bit
    return at


def sentences_of(text: str, language: Language) -> list[Sentence]:
    """`text` is normalised, and so keeps its length in lower case."""
    lower, found = text.lower(), []
    for start, end in language.sentences(text):
        if len(tokens := _TOKEN.findall(lower[start:end])) <= _MOST_TOKENS:
            found.append(Sentence(text, (start, end), tokens, language))
            continue
        cuts = [start + token.start() for token in _TOKEN.finditer(lower[start:end])][
            _MOST_TOKENS::_MOST_TOKENS
        ]
        spans = pairwise([start, *cuts, end])
        found += [
            Sentence(text, span, _TOKEN.findall(lower[span[0] : span[1]]), language)
            for span in spans
        ]
    return found
