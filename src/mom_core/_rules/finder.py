"""One phrase, ready to be found in sentences."""

from functools import cached_property
from typing import NamedTuple

from mom_core._rules.phrase import parse
from mom_core._rules.sentences import Positions, Sentence, numbers_in
from mom_core._rules.steps import one_after_another, step_of
from mom_core._rules.vocabulary import Step, Vocabulary


class Stretch(NamedTuple):
    """Some words of a sentence, by their numbers."""

    first: int
    after: int


class Finder:
    """Its steps are made on first use, because most phrases are never run."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._parts = parse(text)
        self._vocabulary = vocabulary
        self.ways = vocabulary.ways(self._parts)

    @cached_property
    def _steps(self) -> list[Step]:
        return [step_of(part, self._vocabulary) for part in self._parts]

    @cached_property
    def _run(self) -> Step:
        return one_after_another(self._steps)

    @cached_property
    def _has_loose_gap(self) -> bool:
        return any(part.kind == "gap" and part.fewest != part.most for part in self._parts)

    @cached_property
    def _opening_words(self) -> frozenset[str] | None:
        return self._vocabulary.opening_words(self._parts)

    def occurs(self, sentence: Sentence) -> bool:
        return bool(self._run(sentence, sentence.everywhere))

    def stretches(self, sentence: Sentence, *, longest: bool = False) -> list[Stretch]:
        """The match at each word where one starts. A gap is as short as it can be, or as long."""
        all_ends = self._run(sentence, sentence.everywhere)
        if not all_ends:
            return []
        before_last_end = (1 << (all_ends.bit_length() - 1)) - 1
        stretches = []
        for first in numbers_in(self._possible_starts(sentence) & before_last_end):
            start = 1 << first
            up_to_start = 2 * start - 1
            ends = self._run(sentence, start) & ~up_to_start
            if not ends:
                continue
            # An adverb after the match is no part of it.
            ends &= ~((ends & sentence.passed_over) << 1)
            if self._has_loose_gap and not longest:
                ends &= -ends  # Only the lowest bit stays.
            stretches.append(Stretch(first, ends.bit_length() - 1))
        return stretches

    def _possible_starts(self, sentence: Sentence) -> Positions:
        """Each start has to be tried alone, so it pays to rule out most of them first."""
        if self._opening_words is not None:
            return sentence.positions_of(self._opening_words)
        if self._parts[0].kind == "place":
            return self._steps[0](sentence, sentence.everywhere)
        return sentence.everywhere

    def captures(self, sentence: Sentence, first: int) -> dict[str, Stretch]:
        """What each capture took in the match that starts at this word.

        An earlier part takes as few words as it can.
        """
        captured = {}
        for index, part in enumerate(self._parts):
            rest = one_after_another(self._steps[index + 1 :])
            ends = numbers_in(self._steps[index](sentence, 1 << first))
            after = next(end for end in ends if rest(sentence, 1 << end))
            if part.kind == "capture":
                captured[part.name] = Stretch(first, after)
            first = after
        return captured
