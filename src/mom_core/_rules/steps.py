"""Turns the parts of a phrase into steps, which run over a sentence.

Each step moves a whole set of positions at once, so nothing ever backtracks.
"""

from collections.abc import Callable, Sequence

from mom_core._rules.phrase import Part, Row
from mom_core._rules.sentences import Positions, Sentence, numbers_in
from mom_core._rules.vocabulary import Step, Vocabulary, split_options


def step_of(part: Part, vocabulary: Vocabulary) -> Step:
    match part.kind:
        case "word":
            return _word(part.name)
        case "wildcard":
            return _wildcard(part.name)
        case "list":
            return _list(part.name, vocabulary.owner(part.name))
        case "gap":
            return _gap(part.fewest, part.most)
        case "place":
            return _PLACES[part.name]
        case "not":
            return _not(_row(part.options[0], vocabulary))
        case "choice" | "capture":
            return _choice(part.options, vocabulary)


def one_after_another(steps: Sequence[Step]) -> Step:
    if len(steps) == 1:
        return steps[0]

    def run_all(sentence: Sentence, positions: Positions) -> Positions:
        for step in steps:
            positions = step(sentence, positions)
            if not positions:
                break
        return positions

    return run_all


def _row(row: Row, vocabulary: Vocabulary) -> Step:
    return one_after_another([step_of(part, vocabulary) for part in row])


def _word(word: str) -> Step:
    def step(sentence: Sentence, positions: Positions) -> Positions:
        after = (positions & sentence.positions.get(word, 0)) << 1
        return sentence.past_adverbs(after) if after & sentence.passed_over else after

    return step


def _list(name: str, owner: Vocabulary) -> Step:
    if name not in owner.steps:
        owner.steps[name] = _choice(owner.entries(name), owner)
    return owner.steps[name]


def _choice(options: Sequence[Row], vocabulary: Vocabulary) -> Step:
    """A list may have hundreds of entries, so only those are run of which the sentence has a word.

    An entry's own steps are made when it is first run.
    """
    is_optional = () in options
    single_words, longer = split_options([row for row in options if row])
    rows_by_word, rows_without_words = _sorted_by_word(longer, vocabulary)
    known_words = single_words.union(rows_by_word)
    row_steps: dict[int, Step] = {}

    def step(sentence: Sentence, positions: Positions) -> Positions:
        reached = positions if is_optional else 0
        starts = 0
        for word in known_words & sentence.word_set:
            if word in single_words:
                starts |= sentence.positions[word]
            for number in rows_by_word.get(word, ()):
                if number not in row_steps:
                    row_steps[number] = _row(longer[number], vocabulary)
                reached |= row_steps[number](sentence, positions)
        for run in rows_without_words:
            reached |= run(sentence, positions)
        after = (positions & starts) << 1
        if after & sentence.passed_over:
            after = sentence.past_adverbs(after)
        return reached | after

    return step


def _sorted_by_word(
    rows: Sequence[Row], vocabulary: Vocabulary
) -> tuple[dict[str, list[int]], list[Step]]:
    """The numbers of the rows that need each word, and the steps of those that need none."""
    rows_by_word: dict[str, list[int]] = {}
    rows_without_words = []
    for number, row in enumerate(rows):
        needed = vocabulary.rarest_needed(row)
        if not needed:
            rows_without_words.append(_row(row, vocabulary))
            continue
        for word in needed:
            rows_by_word.setdefault(word, []).append(number)
    return rows_by_word, rows_without_words


def _wildcard(form: str) -> Step:
    if form == "NAME":
        return _name
    fits = _test_of_word(form)

    def step(sentence: Sentence, positions: Positions) -> Positions:
        after = 0
        for number in numbers_in(positions & ~sentence.last):
            if fits(sentence.words[number]):
                after |= 1 << (number + 1)
        return sentence.past_adverbs(after)

    return step


def _name(sentence: Sentence, positions: Positions) -> Positions:
    return sentence.past_adverbs((positions & sentence.names()) << 1)


def _test_of_word(form: str) -> Callable[[str], bool]:
    if form == "#":
        return lambda word: word[0].isdigit()
    stem = form.strip("*")
    if form.endswith("*"):
        return lambda word: word.startswith(stem)
    # "*ed" is an ending, which "red" and "bed" do not have.
    return lambda word: word.endswith(stem) and len(word) > len(stem) + 1


def _gap(fewest: int, most: int) -> Step:
    # Each shift doubles the number of lengths that are covered, and the last makes up the rest.
    shifts = []
    covered = 1
    lengths = most - fewest + 1
    while covered < lengths:
        shifts.append(min(covered, lengths - covered))
        covered += shifts[-1]

    def step(sentence: Sentence, positions: Positions) -> Positions:
        positions <<= fewest
        for shift in shifts:
            positions |= positions << shift
        return sentence.past_adverbs(positions & sentence.everywhere)

    return step


def _not(refused: Step) -> Step:
    """Each position has to be tried alone, so the sentence remembers the answers."""

    def step(sentence: Sentence, positions: Positions) -> Positions:
        tried, passed = sentence.tried.get(refused, (0, 0))
        for number in numbers_in(positions & ~tried):
            position = 1 << number
            if not refused(sentence, sentence.past_adverbs(position)):
                passed |= position
        sentence.tried[refused] = (tried | positions, passed)
        return positions & passed

    return step


def _clause_start(sentence: Sentence, positions: Positions) -> Positions:
    return positions & sentence.clause_starts


def _clause_end(sentence: Sentence, positions: Positions) -> Positions:
    return positions & sentence.clause_ends


def _question_mark(sentence: Sentence, positions: Positions) -> Positions:
    return positions & sentence.last if sentence.has_question_mark else 0


_PLACES: dict[str, Step] = {"START": _clause_start, "END": _clause_end, "?": _question_mark}
