"""One pack's lists, and the words that a phrase cannot match without, which feed the index."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from mom_core._base.errors import MomError, located
from mom_core._rules import phrase
from mom_core._rules.phrase import Part, Row
from mom_core._rules.required_words import WordSets
from mom_core._rules.speech import common_words

Needs = frozenset[str] | None
"""Any match holds one of these words. None if no word is sure to be in it."""


class Vocabulary:
    """`elsewhere` finds the vocabulary of another pack that has a list."""

    def __init__(
        self, lists: Mapping[str, Sequence[str]], elsewhere: Callable[[str], "Vocabulary"]
    ) -> None:
        self._lists, self._elsewhere = lists, elsewhere
        self._needs: dict[str, Needs] = {}
        self._being_read: set[str] = set()
        self.steps: dict[str, phrase.Step] = {}
        """For each list that has been run."""

    def owner(self, name: str) -> "Vocabulary":
        return self if name in self._lists else self._elsewhere(name)

    def entries(self, name: str) -> list[Row]:
        return [phrase.parse(entry) for entry in self._lists[name]]

    def needs(self, part: Part) -> Needs:
        """It raises for a list that is unknown or faulty, wherever in the part that is named."""
        if part.kind == phrase.WORD:
            return frozenset([part.name])
        if part.kind == phrase.LIST:
            return self.owner(part.name).needs_of_list(part.name)
        needed = self._needs_of_any(part.options) if part.options else None
        return None if part.kind == phrase.NOT else needed

    def word_sets(self, row: Row) -> list[WordSets]:
        """A phrase that is little more than one choice is indexed by each alternative, which needs more words."""
        needy = {needs: part for part in row if (needs := self.needs(part))}
        if len(needy) == 1 and (choice := next(iter(needy.values()))).options:
            words, longer = words_and_rest(choice.options)
            return [
                *[(words,)] * bool(words),
                *(way for option in longer for way in self.word_sets(option)),
            ]
        return [tuple(sorted(needy, key=commonness))]

    def rarest_needs(self, row: Row) -> Needs:
        return min(filter(None, map(self.needs, row)), key=commonness, default=None)

    def needs_of_list(self, name: str) -> Needs:
        if name not in self._needs:
            if name in self._being_read:
                raise MomError("it holds itself")
            self._being_read.add(name)
            try:
                with located(f"the list '{name}'"):
                    self._needs[name] = self._needs_of_any(self.entries(name))
            finally:
                self._being_read.discard(name)
        return self._needs[name]

    def _needs_of_any(self, options: Sequence[Row]) -> Needs:
        words, longer = words_and_rest(options)
        needed = [self.rarest_needs(row) for row in longer]
        return words.union(*filter(None, needed)) if all(needed) else None


def words_and_rest(options: Sequence[Row]) -> tuple[frozenset[str], list[Row]]:
    """The alternatives that are one word, and the others."""
    words, longer = [], []
    for row in options:
        if len(row) == 1 and row[0].kind == phrase.WORD:
            words.append(row[0].name)
        else:
            longer.append(row)
    return frozenset(words), longer


@lru_cache(maxsize=4096)
def commonness(words: frozenset[str]) -> float:
    """After the words of grammar, short words are the common ones."""
    return len(words & common_words()) + sum([len(word) ** -3 for word in words])
