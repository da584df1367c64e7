"""Ranks texts by the stems and the character n-grams that they share with a query."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import snowballstemmer

from mom_core._model.normalise import normalise
from mom_core._rules.speech import common_words, plain_words, speech_words

UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese have no spaces, so each of their characters is taken for a word."""

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:'[a-z]+)*")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_STROKED_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})

_GRAM_LENGTH = 3
_LEAST_SHARED_GRAMS = 0.5
_SHORTEST_TYPO = 4
_TYPO_LIKENESS = 0.8
_COMMON_WORD_WEIGHT = 0.2
_LENGTH_PENALTY = 0.15
"""A long text holds more of any query by chance. At 1, a score is divided by the length."""


def folded(text: str) -> str:
    """The text in lower case, with straight apostrophes and no accents."""
    lower = normalise(text).casefold()
    if lower.isascii():
        return lower
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", lower))
    return unicodedata.normalize("NFC", bare).translate(_STROKED_LETTERS)


class SearchIndex:
    """Both searches give the indexes of the texts that fit, best first, and earliest in a tie."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._stem = cache(snowballstemmer.stemmer("english").stemWord)
        self._wordings: list[str] = []
        self._lengths: list[int] = []
        self._texts_with: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            words = _words(text)
            self._wordings.append(_wording(words))
            self._lengths.append(len(words))
            for word in dict.fromkeys(words):
                self._texts_with[word].append(index)
        self._words_with: dict[str, list[str]] = defaultdict(list)
        for word in self._texts_with:
            for gram in _grams(word):
                self._words_with[gram].append(word)

    def find(self, words: str) -> list[int]:
        """A text that holds the query word for word comes before all that do not."""
        query = _words(words)
        ranked = self._ranked(dict.fromkeys(query, 1.0))
        wording = _wording(query)
        return sorted(ranked, key=lambda index: wording not in self._wordings[index])

    def like(self, examples: Sequence[str]) -> list[int]:
        """A word counts once for each example that has it. The examples themselves fit too."""
        weights: Counter[str] = Counter()
        for example in examples:
            weights.update(set(_words(example)))
        return self._ranked(weights)

    def _ranked(self, weights: Mapping[str, float]) -> list[int]:
        # Common words alone make a text fit only if the query has no other words.
        telling = {word for word in weights if not _is_common(word)} or set(weights)
        scores: dict[int, float] = defaultdict(float)
        fitting: set[int] = set()
        for word in sorted(weights):
            likenesses = self._likeness_of_texts(word)
            rarity = math.log(1 + len(self._lengths) / (1 + sum(likenesses.values())))
            weight = weights[word] * rarity
            if word in telling:
                fitting.update(likenesses)
            else:
                weight *= _COMMON_WORD_WEIGHT
            for index, likeness in likenesses.items():
                scores[index] += weight * likeness
        for index in fitting:
            scores[index] /= self._lengths[index] ** _LENGTH_PENALTY
        return sorted(fitting, key=lambda index: (-scores[index], index))

    def _likeness_of_texts(self, word: str) -> dict[int, float]:
        """For each text with a word like this one, how like it the nearest is, up to 1."""
        relatives = self._relatives(word)
        likenesses: dict[int, float] = {}
        for relative in sorted(relatives, key=relatives.__getitem__):
            likenesses.update(dict.fromkeys(self._texts_with[relative], relatives[relative]))
        return likenesses

    def _relatives(self, word: str) -> dict[str, float]:
        """The words of the texts that are like this one, and how like it each is."""
        if _is_common(word) or word.isdigit():
            return {word: 1.0} if word in self._texts_with else {}
        grams = _grams(word)
        shared = Counter(other for gram in grams for other in self._words_with.get(gram, ()))
        relatives: dict[str, float] = {}
        for other, count in shared.items():
            share = 2 * count / (len(grams) + len(_grams(other)))
            # Stemming is slow, and words with one stem start alike.
            if other[:2] == word[:2] and self._stem(other) == self._stem(word):
                relatives[other] = 1.0
            elif share >= _LEAST_SHARED_GRAMS and not _is_common(other):
                relatives[other] = share
        is_known = 1.0 in relatives.values()
        if not is_known and len(word) >= _SHORTEST_TYPO:
            relatives.update(dict.fromkeys(self._one_slip_from(word), _TYPO_LIKENESS))
        return relatives

    def _one_slip_from(self, word: str) -> list[str]:
        """One wrong letter spoils most of a short word's n-grams, so they do not find it."""
        shortened = _less_one_letter(word)
        return [
            other
            for other in self._texts_with
            if other[0] == word[0]
            and abs(len(other) - len(word)) <= 1
            and not shortened.isdisjoint(_less_one_letter(other))
        ]


def _words(text: str) -> list[str]:
    return [word for written in _WORD.findall(folded(text)) for word in plain_words(written)]


def _wording(words: list[str]) -> str:
    """The spaces at both ends keep a query from matching part of a word."""
    return f" {' '.join(words)} "


def _is_common(word: str) -> bool:
    return word in common_words() or word in speech_words("noises")


def _grams(word: str) -> set[str]:
    padded = f" {word} "
    return {padded[start : start + _GRAM_LENGTH] for start in range(len(word))}


def _less_one_letter(word: str) -> set[str]:
    """The word itself, and the word without each of its letters in turn."""
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
