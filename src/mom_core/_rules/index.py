"""Tells from a text's words which patterns could match it, so that the others are never run or even compiled.

Each way in which a pattern can match gets one bit, in each of a few lanes. A lane holds one of the sets of words that
the way needs, and a word switches on the bit of every set that it is in. A way is open if its bit is on in all lanes.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_, xor

from mom_core._rules.patterns import Pattern
from mom_core._rules.required_words import MARKS

_LANES = 4
_WORDS_ONLY = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_NOT_MARKS = bytes(set(range(256)) - {mark.encode()[-1] for mark in MARKS})


def _key(word: str) -> bytes | int:
    """A mark goes by its last byte, which is quick to pick out of a text."""
    return word.encode()[-1] if word in MARKS else word.encode()


class Index:
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        ways = [(pattern, way) for pattern in dict.fromkeys(patterns) for way in pattern.ways]
        self._width = len(ways)
        # For each bit, its pattern and the bits of all the patterns before that one.
        self._owners: list[tuple[Pattern, int]] = []
        self._bits = defaultdict[Pattern, int](int)
        by_set = defaultdict[frozenset[str], int](int)
        for position, (pattern, way) in enumerate(ways):
            self._owners.append(self._owners[-1] if pattern in self._bits else (pattern, (1 << position) - 1))
            self._bits[pattern] |= 1 << position
            for lane, words in enumerate(way[:_LANES]):
                by_set[words] |= 1 << (lane * self._width + position)
        self._unneeded = reduce(xor, by_set.values(), (1 << _LANES * self._width) - 1)
        by_word = defaultdict[str, int](int)
        for words, bits in by_set.items():
            for word in words:
                by_word[word] |= bits
        self._by_word = {_key(word): bits for word, bits in by_word.items()}

    def group(self, patterns: Iterable[Pattern]) -> int:
        """The bits that stand for these patterns."""
        return reduce(or_, (self._bits[pattern] for pattern in patterns), 0)

    def open_ways(self, text: str) -> int:
        data = text.encode(errors="replace")
        words = [*data.translate(_WORDS_ONLY).split(), *data.translate(None, _NOT_MARKS)]
        bits = reduce(or_, filter(None, map(self._by_word.get, words)), self._unneeded)
        bits &= bits >> 2 * self._width
        return bits & bits >> self._width

    def patterns(self, bits: int) -> list[Pattern]:
        found = []
        while bits:
            pattern, before = self._owners[bits.bit_length() - 1]
            found.append(pattern)
            bits &= before
        return found
