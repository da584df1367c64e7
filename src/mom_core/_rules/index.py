"""Tells from a text's words which patterns or phrases could match it, so the others are never run.

A pattern or a phrase can match in one or more ways, and each way needs a word from each of a few
sets. "[would, will] you buy" has one way, with the sets {would, will}, {you} and {buy}.

Each way gets one bit in each of four lanes, which lie side by side in one large int. Its first set
belongs to the first lane, its second to the second, and so on. A word switches on the bit of every
set that it is in, and a way is open if its bit is on in all four lanes.
"""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

Way = tuple[frozenset[str], ...]
"""One way to match: the text then has a word from each of these sets."""

Group = int
"""Some of an index's entries, as the bits of their ways. `a & b` is those that are in both."""

_LANES = 4


class _Entry(Protocol):
    @property
    def ways(self) -> Sequence[Way]: ...


_T = TypeVar("_T", bound=_Entry)


class _Table(NamedTuple):
    bits_of_word: dict[str, int]
    always_on: int
    """The bits of the lanes for which a way has no set."""
    width: int


class Index(Generic[_T]):
    def __init__(self) -> None:
        self._ways: list[Way] = []
        self._groups: dict[_T, Group] = {}
        self._entry_of_way: list[tuple[_T, Group]] = []
        """For each way, its entry and the group of all entries that were added before that."""
        self._table: _Table | None = None

    def __bool__(self) -> bool:
        return bool(self._ways)

    def add(self, entries: Iterable[_T]) -> Group:
        """Index these entries, if they are new, and give the group that stands for them."""
        group = 0
        for entry in entries:
            if entry not in self._groups:
                self._add_new(entry)
            group |= self._groups[entry]
        return group

    def _add_new(self, entry: _T) -> None:
        earlier = (1 << len(self._ways)) - 1
        for way in entry.ways:
            self._ways.append(way)
            self._entry_of_way.append((entry, earlier))
        so_far = (1 << len(self._ways)) - 1
        self._groups[entry] = so_far ^ earlier
        self._table = None

    def allowed_by(self, words: Iterable[str]) -> Group:
        """The entries that could match a text with these words."""
        if self._table is None:
            self._table = _table_of(self._ways)
        bits_of_word, bits, width = self._table
        for word in words:
            if word in bits_of_word:
                bits |= bits_of_word[word]
        # This folds the four lanes in half, and then in half again.
        bits &= bits >> (2 * width)
        return bits & (bits >> width)

    def members(self, group: Group) -> list[_T]:
        """The entries of a group, in the order in which they were added."""
        entries = []
        while group:
            entry, earlier = self._entry_of_way[group.bit_length() - 1]
            entries.append(entry)
            group &= earlier
        entries.reverse()
        return entries


def _table_of(ways: Sequence[Way]) -> _Table:
    width = len(ways)
    always_on = (1 << (_LANES * width)) - 1
    # Many ways share a set, such as the words of one list, so each set is gone through only once.
    bits_of_set: dict[frozenset[str], int] = {}
    for number, way in enumerate(ways):
        for lane, words in enumerate(way[:_LANES]):
            bit = 1 << (lane * width + number)
            bits_of_set[words] = bits_of_set.get(words, 0) | bit
            always_on ^= bit
    bits_of_word: dict[str, int] = {}
    for words, bits in bits_of_set.items():
        for word in words:
            bits_of_word[word] = bits_of_word.get(word, 0) | bits
    return _Table(bits_of_word, always_on, width)
