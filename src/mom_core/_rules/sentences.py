"""A turn as sentences of plain words, with fillers and restarts left out. It is worked out once, for all phrases.

A set of positions is an int: bit n stands for the place just before word n.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from operator import eq
from typing import NamedTuple

from mom_core._model.language import Language, language_data
from mom_core._model.text import Span

QUESTION, REQUEST, STATEMENT = MOODS = "question", "request", "statement"
PLACEHOLDER = re.compile(r"\[[^\[\]]{1,80}\]|\{[^{}]{1,80}\}|<[^<>]{1,80}>")
_TOKEN = re.compile(
    rf"(?P<word>{PLACEHOLDER.pattern}|\d+(?:[.,:]\d+)*|[^\W\d_]\w*(?:'[^\W\d_]+)*|[$£€₹¥%])"
    r"|[,;:()—–…\"]|(?<= )-|-(?= )|\.\."
)
_MOST_TOKENS = 180  # Captions without punctuation have no sentences, so a longer one is cut.
_LONGEST_RESTART = 4


class _Speech(NamedTuple):
    contractions: dict[str, list[str]]
    endings: dict[str, str]
    noises: frozenset[str]
    asides: frozenset[tuple[str, ...]]
    aside_ends: frozenset[str]
    lead_ins: frozenset[str]
    passed_over: frozenset[str]
    joiners: frozenset[str]
    may_end_a_clause: frozenset[str]
    auxiliaries: frozenset[str]


@cache
def _speech() -> _Speech:
    data = language_data("en")["speech"]
    plain = ("noises", "lead_ins", "passed_over", "joiners", "may_end_a_clause", "auxiliaries")
    sets = {name: frozenset(data[name].split()) for name in plain}
    return _Speech(
        contractions={short: full.split() for short, full in data["contractions"].items()},
        endings=data["endings"],
        asides=frozenset(tuple(each.split()) for each in data["asides"]),
        aside_ends=frozenset(each.split()[-1] for each in data["asides"]),
        **sets,
    )


@cache
def common_words() -> frozenset[str]:
    return frozenset(language_data("en")["speech"]["common"].split())


def plain_words(word: str) -> list[str]:
    """One written word in lower case, as the words that it stands for: "don't" is "do not"."""
    speech = _speech()
    if word in speech.contractions:
        return speech.contractions[word]
    if "'" in word:
        for ending, meaning in speech.endings.items():
            if word.endswith(ending):
                return [*plain_words(word.removesuffix(ending)), meaning] if word != ending else [meaning]
    return [word]


class _Word(NamedTuple):
    text: str
    token: int
    after_break: bool


class Sentence:
    """`tokens` are its written words in lower case, with "" for a comma or the like.

    `at` gives the positions of each word, `starts` and `ends` those of its clauses, and `last` the one after it all.
    """

    def __init__(self, text: str, span: Span, tokens: list[str], language: Language) -> None:
        self.span, self._text, self._language = span, text[span[0] : span[1]], language
        speech, self._fillers = _speech(), list[Span]()
        words, self._tokens, breaks = _spelled_out(tokens, "'" in self._text, speech)
        at = _positions(words)
        if _may_stumble(words, at, breaks, speech):
            pairs = enumerate(zip(words, self._tokens, strict=True))
            kept, self._fillers = _without_fillers([_Word(*pair, bool(breaks >> n & 1)) for n, pair in pairs], speech)
            words, self._tokens = [word.text for word in kept], [word.token for word in kept]
            at, breaks = _positions(words), sum(word.after_break << index for index, word in enumerate(kept))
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
        clauses = [" ".join(self.words[at : at + 9]) for at in range(len(self.words)) if self.starts >> at & 1]
        if any(map(language.request_start.match, [self._text, *clauses])):
            return REQUEST
        return QUESTION if language.asks(self._text) or any(map(language.inversion.match, clauses)) else STATEMENT


def _past(positions: int, words: int) -> int:
    """The positions, and those reached from them over any run of these words."""
    while (further := positions | (positions & words) << 1) != positions:
        positions = further
    return positions


def _spelled_out(tokens: list[str], has_apostrophe: bool, speech: _Speech) -> tuple[list[str], Sequence[int], int]:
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


def _may_stumble(words: list[str], at: dict[str, int], breaks: int, speech: _Speech) -> bool:
    """Most sentences have no filler, and no word or pair of words that comes twice, as in a restart."""
    return (
        not speech.noises.isdisjoint(at)
        or bool(breaks and any(at[each] << 1 & breaks for each in speech.aside_ends.intersection(at)))
        or (len(at) < len(words) and (any(map(eq, words, words[1:])) or len(set(pairwise(words))) < len(words) - 1))
    )


def sentences_of(text: str, language: Language) -> list[Sentence]:
    """`text` is normalised, and so keeps its length in lower case."""
    lower, found = text.lower(), []
    for start, end in language.sentences(text):
        if len(tokens := _TOKEN.findall(lower[start:end])) <= _MOST_TOKENS:
            found.append(Sentence(text, (start, end), tokens, language))
            continue
        cuts = [start + token.start() for token in _TOKEN.finditer(lower[start:end])][_MOST_TOKENS::_MOST_TOKENS]
        spans = pairwise([start, *cuts, end])
        found += [Sentence(text, span, _TOKEN.findall(lower[span[0] : span[1]]), language) for span in spans]
    return found


def _without_fillers(written: list[_Word], speech: _Speech) -> tuple[list[_Word], list[Span]]:
    """The words that carry the sense, and the first and last token of each filler. Its commas go with it."""
    kept, fillers, index = list[_Word](), list[Span](), 0
    while index < len(written):
        word = written[index]
        if length := _filler_length(written, index, speech):
            fillers.append((word.token, written[index + length - 1].token))
            index += length
            if index < len(written) and (word.after_break or written[index].after_break):
                # "Would you, like, use it" runs on, but "It is slow, um, is that so" has two clauses.
                runs_on = not word.after_break or (kept and kept[-1].text in speech.joiners)
                written[index] = written[index]._replace(after_break=not runs_on)
            continue
        kept.append(word)
        index += 1
        for size in range(1, min(_LONGEST_RESTART, len(kept) // 2) + 1):
            if kept[-1 - size].text == word.text and all(
                kept[-n].text == kept[-n - size].text for n in range(2, size + 1)
            ):
                # "Thank you, you must…" is two clauses that happen to meet in one word.
                if size > 1 or not word.after_break or len(kept) < 3 or _may_restart(kept[-2], kept[-3], speech):
                    kept[-size] = kept[-size]._replace(after_break=kept[-2 * size].after_break)
                    del kept[-2 * size : -size]
                break
    return kept, fillers


def _may_restart(word: _Word, before: _Word, speech: _Speech) -> bool:
    """Whether a clause cannot have ended on this word."""
    return word.after_break or word.text not in speech.may_end_a_clause or before.text in speech.auxiliaries


def _filler_length(written: list[_Word], index: int, speech: _Speech) -> int:
    """An aside such as "like" or "you know" is a filler only with a comma after it, and more to come."""
    word = written[index].text
    if word in speech.noises:
        return 1
    for size in (1, 2):
        if index + size < len(written) and (following := written[index + size]).after_break:
            is_aside = tuple(each.text for each in written[index : index + size]) in speech.asides
            if is_aside and (written[index].after_break or not index or following.text not in speech.lead_ins):
                return size
    return 0
