"""Runs a phrase over a sentence. Each step moves a whole set of positions at once, so nothing ever backtracks."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from mom_core._rules import phrase
from mom_core._rules.phrase import Part, Row, Step
from mom_core._rules.sentences import Sentence
from mom_core._rules.vocabulary import Vocabulary, words_and_rest


def _step(part: Part, vocabulary: Vocabulary) -> Step:
    match part.kind:
        case phrase.WORD:
            return _word(part.name)
        case phrase.WILD:
            return _wild(part.name)
        case phrase.LIST:
            if part.name not in (owner := vocabulary.owner(part.name)).steps:
                owner.steps[part.name] = _choice(owner.entries(part.name), owner)
            return owner.steps[part.name]
        case phrase.GAP:
            return _gap(*part.size)
        case phrase.PLACE:
            return _PLACES[part.name]
        case phrase.NOT:
            return _not(_row(part.options[0], vocabulary))
    return _choice(part.options, vocabulary)


def _row(row: Row, vocabulary: Vocabulary) -> Step:
    return _one_after_another([_step(each, vocabulary) for each in row])


def _word(word: str) -> Step:
    def step(sentence: Sentence, positions: int) -> int:
        after = (positions & sentence.at.get(word, 0)) << 1
        return sentence.past_adverbs(after) if after & sentence.passed_over else after

    return step


def _choice(options: Sequence[Row], vocabulary: Vocabulary) -> Step:
    """Of the longer alternatives, only those are run of which the sentence has a word."""
    words, longer = words_and_rest(options)
    by_word, always = dict[str, list[Step]](), []
    for row in longer:
        run, needs = _row(row, vocabulary), vocabulary.rarest_needs(row)
        for word in needs or ():
            by_word.setdefault(word, []).append(run)
        always += [] if needs else [run]
    known = words.union(by_word)

    def step(sentence: Sentence, positions: int) -> int:
        present, reached, at = 0, 0, sentence.at
        for word in known & sentence.word_set:
            if word in words:
                present |= at[word]
            for run in by_word.get(word, ()):
                reached |= run(sentence, positions)
        for run in always:
            reached |= run(sentence, positions)
        after = (positions & present) << 1
        return reached | (sentence.past_adverbs(after) if after & sentence.passed_over else after)

    return step


def _wild(form: str) -> Step:
    if form == phrase.NAME:
        return lambda sentence, positions: sentence.past_adverbs((positions & sentence.names) << 1)
    stem = form.strip("*")

    def fits(word: str) -> bool:
        if form == "#":
            return word[0].isdigit()
        # "*ed" is an ending, which "red" and "bed" do not have.
        return (
            word.startswith(stem)
            if form[-1] == "*"
            else word.endswith(stem) and len(word) > len(stem) + 1
        )

    return lambda sentence, positions: sentence.past_adverbs(
        sum(bit for at, bit in _bits(positions & sentence.last - 1) if fits(sentence.words[at]))
        << 1
    )


def _gap(fewest: int, most: int) -> Step:
    # Each shift doubles the lengths that are covered, until the last makes up the rest.
    spread = most - fewest
    shifts = [min(1 << power, spread + 1 - (1 << power)) for power in range(spread.bit_length())]

    def step(sentence: Sentence, positions: int) -> int:
        positions <<= fewest
        for shift in shifts:
            positions |= positions << shift
        return sentence.past_adverbs(positions & sentence.everywhere)

    return step


def _not(refused: Step) -> Step:
    """Each position has to be tried alone, so the sentence remembers the answers."""

    def step(sentence: Sentence, positions: int) -> int:
        tried, passed = sentence.tried.get(refused, (0, 0))
        if new := positions & ~tried:
            passed |= sum(
                [bit for _, bit in _bits(new) if not refused(sentence, sentence.past_adverbs(bit))]
            )
            sentence.tried[refused] = tried | new, passed
        return positions & passed

    return step


def _one_after_another(steps: list[Step]) -> Step:
    def step(sentence: Sentence, positions: int) -> int:
        for each in steps:
            if not (positions := each(sentence, positions)):
                break
        return positions

    return steps[0] if len(steps) == 1 else step


_PLACES: dict[str, Step] = {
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
    """One phrase, with its lists filled in. Its steps are made on first use, because most phrases are never run."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._parts, self._vocabulary = phrase.parse(text), vocabulary
        self.word_sets = vocabulary.word_sets(self._parts)
        self._has_gap = any(
            each.kind == phrase.GAP and each.size[0] != each.size[1] for each in self._parts
        )

    @cached_property
    def _steps(self) -> list[Step]:
        return [_step(each, self._vocabulary) for each in self._parts]

    @cached_property
    def _run(self) -> Step:
        return _one_after_another(self._steps)

    def occurs(self, sentence: Sentence) -> bool:
        return bool(self._run(sentence, sentence.everywhere))

    def stretches(self, sentence: Sentence, *, longest: bool = False) -> Iterator[tuple[int, int]]:
        """The first word of each match, and the one after its last. A gap is as short or as long as it can be."""
        for start in range(self._run(sentence, sentence.everywhere).bit_length() - 1):
            if ends := self._run(sentence, 1 << start) >> (start + 1) << (start + 1):
                ends &= ~(
                    (ends & sentence.passed_over) << 1
                )  # An adverb after the match is no part of it.
                yield (
                    start,
                    (ends & -ends if self._has_gap and not longest else ends).bit_length() - 1,
                )

    def captures(self, sentence: Sentence, start: int) -> dict[str, tuple[int, int]]:
        """The words that each capture took in the match that starts here. Earlier parts take as few as they can."""
        found = {}
        for index, part in enumerate(self._parts):
            rest = _one_after_another(self._steps[index + 1 :])
            end = next(
                at
                for at, bit in _bits(self._steps[index](sentence, 1 << start))
                if rest(sentence, bit)
            )
            if part.kind == phrase.CAPTURE:
                found[part.name] = (start, end)
            start = end
        return found
