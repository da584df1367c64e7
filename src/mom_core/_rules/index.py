"""Tells from a text's words which patterns or phrases could match it, so that the others are never run.

Each way in which a pattern can match gets one bit, in each of a few lanes. A lane holds one of the sets of words that
the way needs, and a word switches on the bit of every set that it is in. A way is open if its bit is on in all lanes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_, xor
from typing import Generic, Protocol, TypeVar

from mom_core._rules.required_words import MARKS, WordSets

_LANES = 4
_WORD_OR_MARK = re.compile(f"[a-z0-9]+|[{MARKS}]")


def words_in(text: str) -> list[str]:
    """The words as `required_words` sees them."""
    return _WORD_OR_MARK.findall(text.lower())


class _Indexed(Protocol):
    @property
    def word_sets(self) -> list[WordSets]: ...


_T = TypeVar("_T", bound=_Indexed)


class Index(Generic[_T]):
    def __init__(self, patterns: Iterable[_T]) -> None:
        ways = [(pattern, way) for pattern in dict.fromkeys(patterns) for way in pattern.word_sets]
        self._width = len(ways)
        # For each bit, its pattern and the bits of all the patterns before that one.
        self._owners: list[tuple[_T, int]] = []
        self.bits = defaultdict[_T, int](int)
        by_set = defaultdict[frozenset[str], int](int)
        for position, (pattern, way) in enumerate(ways):
            self._owners.append(
                self._owners[-1] if pattern in self.bits else (pattern, (1 << position) - 1)
            )
            self.bits[pattern] |= 1 << position
            for lane, words in enumerate(way[:_LANES]):
                by_set[words] |= 1 << (lane * self._width + position)
        self._unneeded = reduce(xor, by_set.values(), (1 << _LANES * self._width) - 1)
        by_word = defaultdict[str, int](int)
        for words, bits in by_set.items():
            for word in words:
                by_word[word] |= bits
        self._by_word = dict(by_word)

    def __bool__(self) -> bool:
        return bool(self._width)

    def group(self, patterns: Iterable[_T]) -> int:
        """The bits that stand for these patterns."""
        return reduce(or_, (self.bits[pattern] for pattern in patterns), 0)

    def allowed_by(self, words: Iterable[str]) -> int:
        bits = reduce(or_, filter(None, map(self._by_word.get, words)), self._unneeded)
        bits &= bits >> 2 * self._width
        return bits & bits >> self._width

    def members(self, bits: int) -> list[_T]:
        found = []
        while bits:
            pattern, before = self._owners[bits.bit_length() - 1]
            found.append(pattern)
            bits &= before
        return found
