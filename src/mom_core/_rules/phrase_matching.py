"""Runs a phrase over a sentence. Each step moves a whole set of positions at once, so nothing ever backtracks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from mom_core._base.errors import MomError, located
from mom_core._rules import phrase
from mom_core._rules.phrase import Part, Row
from mom_core._rules.required_words import Way
from mom_core._rules.sentences import Sentence, common_words

_Step = Callable[[Sentence, int], int]
"""From the positions at which something may start to those at which it then ends."""
Lists = Mapping[str, Sequence[str]]


class _Built(NamedTuple):
    step: _Step
    needs: frozenset[str] | None
    """Any match holds one of these words."""


class Vocabulary:
    """One pack's lists. `elsewhere` finds the vocabulary of another pack that has a list."""

    def __init__(self, lists: Lists, elsewhere: Callable[[str], "Vocabulary"]) -> None:
        self._lists, self._elsewhere = lists, elsewhere
        self._built: dict[str, _Built | None] = {}

    def named(self, name: str) -> _Built:
        if name not in self._lists:
            return self._elsewhere(name).named(name)
        if name not in self._built:
            self._built[name] = None
            try:
                with located(f"the list '{name}'"):
                    self._built[name] = self._choice([phrase.parse(entry) for entry in self._lists[name]])
            except MomError:
                del self._built[name]
                raise
        if not (built := self._built[name]):
            raise MomError("it holds itself")
        return built

    def part(self, part: Part) -> _Built:
        match part.kind:
            case phrase.WORD:
                return _Built(_words(frozenset([part.name])), frozenset([part.name]))
            case phrase.WILD:
                return _Built(_wild(part.name), None)
            case phrase.LIST:
                return self.named(part.name)
            case phrase.GAP:
                return _Built(_gap(*part.size), None)
            case phrase.PLACE:
                return _Built(_PLACES[part.name], None)
            case phrase.NOT:
                return _Built(_not(self._row(part.options[0]).step), None)
        return self._choice(part.options)

    def _row(self, row: Row) -> _Built:
        built = [self.part(each) for each in row]
        needs = [each.needs for each in built if each.needs]
        return _Built(_one_after_another([each.step for each in built]), min(needs, key=_commonness, default=None))

    def _choice(self, options: Sequence[Row]) -> _Built:
        single = frozenset(row[0].name for row in options if len(row) == 1 and row[0].kind == phrase.WORD)
        longer = [self._row(row) for row in options if not (len(row) == 1 and row[0].kind == phrase.WORD)]
        first = _words(single)
        if not longer:
            return _Built(first, single)

        def step(sentence: Sentence, positions: int) -> int:
            reached, present = first(sentence, positions), sentence.at
            for other, needs in longer:
                if needs is None or not needs.isdisjoint(present):
                    reached |= other(sentence, positions)
            return reached

        needed = [each.needs for each in longer if each.needs]
        return _Built(step, single.union(*needed) if len(needed) == len(longer) else None)


def _commonness(words: frozenset[str]) -> float:
    """After the words of grammar, short words are the common ones."""
    return len(words & common_words()) + sum(len(word) ** -3 for word in words)


def _words(words: frozenset[str]) -> _Step:
    is_long = len(words) > 4

    def step(sentence: Sentence, positions: int) -> int:
        present, at = 0, sentence.at
        for word in words.intersection(at) if is_long else words:
            present |= at.get(word, 0)
        after = (positions & present) << 1
        return sentence.past_adverbs(after) if after & sentence.passed_over else after

    return step


def _wild(form: str) -> _Step:
    if form == phrase.NAME:
        return lambda sentence, positions: sentence.past_adverbs((positions & sentence.names) << 1)
    stem = form.strip("*")

    def fits(word: str) -> bool:
        if form == "#":
            return word[0].isdigit()
        # "*ed" is an ending, which "red" and "bed" do not have.
        return word.startswith(stem) if form[-1] == "*" else word.endswith(stem) and len(word) > len(stem) + 1

    return lambda sentence, positions: sentence.past_adverbs(
        sum(bit for at, bit in _bits(positions & sentence.last - 1) if fits(sentence.words[at])) << 1
    )


def _gap(fewest: int, most: int) -> _Step:
    def step(sentence: Sentence, positions: int) -> int:
        reached = positions = positions << fewest
        for _ in range(most - fewest):
            reached |= (positions := positions << 1)
        return sentence.past_adverbs(reached & sentence.everywhere)

    return step


def _not(refused: _Step) -> _Step:
    return lambda sentence, positions: sum(
        bit for _, bit in _bits(positions) if not refused(sentence, sentence.past_adverbs(bit))
    )


def _one_after_another(steps: list[_Step]) -> _Step:
    def step(sentence: Sentence, positions: int) -> int:
        for each in steps:
            if not (positions := each(sentence, positions)):
                break
        return positions

    return steps[0] if len(steps) == 1 else step


_PLACES: dict[str, _Step] = {
    "START": lambda sentence, positions: positions & sentence.starts,
    "END": lambda sentence, positions: positions & sentence.ends,
    "?": lambda sentence, positions: positions & sentence.last * sentence.has_question_mark,
}


def _bits(positions: int) -> Iterator[tuple[int, int]]:
    while positions:
        bit = positions & -positions
        yield bit.bit_length() - 1, bit
        positions ^= bit


class Finder:
    """One phrase, with its lists filled in."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._parts = phrase.parse(text)
        self._built = [vocabulary.part(each) for each in self._parts]
        self._run = _one_after_another([each.step for each in self._built])
        self._has_gap = any(each.kind == phrase.GAP and each.size[0] != each.size[1] for each in self._parts)

    @cached_property
    def ways(self) -> list[Way]:
        return [tuple(sorted({each.needs for each in self._built if each.needs}, key=_commonness))]

    def occurs(self, sentence: Sentence) -> bool:
        return bool(self._run(sentence, sentence.everywhere))

    def stretches(self, sentence: Sentence, *, longest: bool = False) -> Iterator[tuple[int, int]]:
        """The first word of each match, and the one after its last. A gap is as short or as long as it can be."""
        if not self.occurs(sentence):
            return
        for start in range(len(sentence.words)):
            if ends := self._run(sentence, 1 << start) >> (start + 1) << (start + 1):
                ends &= ~((ends & sentence.passed_over) << 1)  # An adverb after the match is no part of it.
                yield start, (ends & -ends if self._has_gap and not longest else ends).bit_length() - 1

    def captures(self, sentence: Sentence, start: int) -> dict[str, tuple[int, int]]:
        """The words that each capture took in the match that starts here. Earlier parts take as few as they can."""
        found = {}
        for index, part in enumerate(self._parts):
            rest = _one_after_another([each.step for each in self._built[index + 1 :]])
            end = next(at for at, bit in _bits(self._built[index].step(sentence, 1 << start)) if rest(sentence, bit))
            if part.kind == phrase.CAPTURE:
                found[part.name] = (start, end)
            start = end
        return found
