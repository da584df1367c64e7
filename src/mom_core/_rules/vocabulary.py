"""One pack's lists, and which words a phrase cannot match without. The index is made of those."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from mom_core._base.errors import MomError, located
from mom_core._rules.index import Way
from mom_core._rules.phrase import Part, Row, parse
from mom_core._rules.sentences import Positions, Sentence
from mom_core._rules.speech import common_words

Step = Callable[[Sentence, Positions], Positions]
"""A part of a phrase at work: from the positions where it may start to those where it then ends."""

OneOf = frozenset[str] | None
"""Every match holds one of these words. None if no word is sure to be in it."""

_MOST_WAYS = 200


class Vocabulary:
    """`elsewhere` finds the vocabulary of another pack that has a list."""

    def __init__(
        self, lists: Mapping[str, Sequence[str]], elsewhere: Callable[[str], "Vocabulary"]
    ) -> None:
        self._lists = lists
        self._elsewhere = elsewhere
        self._needed_by_list: dict[str, OneOf] = {}
        self._ways_of_list: dict[str, list[Way]] = {}
        self._opening_words_of_list: dict[str, OneOf] = {}
        self._uses_in_list: dict[str, int] = {}
        self._lists_being_read: set[str] = set()
        self.steps: dict[str, Step] = {}
        """The step of each list that has been run, which all phrases that name it share."""

    def owner(self, name: str) -> "Vocabulary":
        """The vocabulary that holds a list. The list's entries are read in that one."""
        return self if name in self._lists else self._elsewhere(name)

    def entries(self, name: str) -> list[Row]:
        return [parse(entry) for entry in self._lists[name]]

    def uses_of_lists(self, row: Row) -> int:
        """How many lists running the phrase may run."""
        uses = 0
        for part in row:
            if part.kind == "list":
                uses += 1 + self.owner(part.name).uses_in_list(part.name)
            uses += sum(map(self.uses_of_lists, part.options))
        return uses

    def uses_in_list(self, name: str) -> int:
        if name not in self._uses_in_list:
            self._uses_in_list[name] = sum(map(self.uses_of_lists, self.entries(name)))
        return self._uses_in_list[name]

    def ways(self, row: Row) -> list[Way]:
        """The ways in which a phrase can match, each with its rarest words first.

        It raises for a list that is unknown or faulty, wherever in the phrase that is named.
        """
        part_that_needs = {}
        for part in row:
            if needed := self._needed_by_part(part):
                part_that_needs[needed] = part
        whole = [tuple(sorted(part_that_needs, key=commonness))]
        if len(part_that_needs) != 1:
            return whole
        # The phrase is little more than one choice or list. Each alternative alone needs more words
        # than they all have in common, so a way for each lets fewer sentences through.
        [part] = part_that_needs.values()
        if part.kind == "word":
            return whole
        if part.kind == "list":
            ways = self.owner(part.name).ways_of_list(part.name)
        else:
            ways = self._ways_of_any(part.options)
        return ways if len(ways) <= _MOST_WAYS else whole

    def ways_of_list(self, name: str) -> list[Way]:
        if name not in self._ways_of_list:
            self._ways_of_list[name] = self._ways_of_any(self.entries(name))
        return self._ways_of_list[name]

    def _ways_of_any(self, options: Sequence[Row]) -> list[Way]:
        single_words, longer = split_options(options)
        ways: list[Way] = [(single_words,)] if single_words else []
        for option in longer:
            ways += self.ways(option)
        return ways

    def rarest_needed(self, row: Row) -> OneOf:
        needed = filter(None, map(self._needed_by_part, row))
        return min(needed, key=commonness, default=None)

    def opening_words(self, row: Row) -> OneOf:
        """The words with which a match can start, or None if it could be any."""
        if not row:
            return None
        part = row[0]
        if part.kind == "word":
            return frozenset([part.name])
        if part.kind == "list":
            return self.owner(part.name).opening_words_of_list(part.name)
        if part.kind in ("choice", "capture"):
            return _union([self.opening_words(option) for option in part.options])
        return None

    def opening_words_of_list(self, name: str) -> OneOf:
        if name not in self._opening_words_of_list:
            openings = [self.opening_words(entry) for entry in self.entries(name)]
            self._opening_words_of_list[name] = _union(openings)
        return self._opening_words_of_list[name]

    def needed_by_list(self, name: str) -> OneOf:
        if name in self._needed_by_list:
            return self._needed_by_list[name]
        if name in self._lists_being_read:
            raise MomError("it holds itself")
        self._lists_being_read.add(name)
        try:
            with located(f"the list '{name}'"):
                needed = self._needed_by_any(self.entries(name))
        finally:
            self._lists_being_read.discard(name)
        self._needed_by_list[name] = needed
        return needed

    def _needed_by_part(self, part: Part) -> OneOf:
        if part.kind == "word":
            return frozenset([part.name])
        if part.kind == "list":
            return self.owner(part.name).needed_by_list(part.name)
        if not part.options:
            return None
        # The inside of a NOT is read too, so that a faulty list in it is reported.
        needed = self._needed_by_any(part.options)
        return None if part.kind == "not" else needed

    def _needed_by_any(self, options: Sequence[Row]) -> OneOf:
        single_words, longer = split_options(options)
        return _union([single_words, *map(self.rarest_needed, longer)])


def _union(alternatives: list[OneOf]) -> OneOf:
    """If one alternative is sure of no word, so is the choice between them."""
    if None in alternatives:
        return None
    return frozenset().union(*filter(None, alternatives))


def split_options(options: Sequence[Row]) -> tuple[frozenset[str], list[Row]]:
    """The alternatives that are one plain word, and the others."""
    single_words = []
    longer = []
    for row in options:
        if len(row) == 1 and row[0].kind == "word":
            single_words.append(row[0].name)
        else:
            longer.append(row)
    return frozenset(single_words), longer


@lru_cache(maxsize=4096)
def commonness(words: frozenset[str]) -> float:
    """A rough measure of how often a sentence has one of these words.

    A word of grammar counts as 1. Any other counts for little, and for less the longer it is.
    """
    return len(words & common_words()) + sum([len(word) ** -3 for word in words])
