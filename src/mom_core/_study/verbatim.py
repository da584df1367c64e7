"""Finds questions that were asked word for word. Case, punctuation and fillers do not matter."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from mom_core._model.language import english
from mom_core._rules.sentences import Sentence

Wording = tuple[str, ...]

# A shorter question, such as "Why not?", counts only as a clause of its own.
_FEWEST_INSIDE_A_CLAUSE = 4
# This reaches the "how" of "how many times do you cook".
_WORDS_LOOKED_BACK = 3


@attrs.frozen
class Quoted:
    """A place where a turn says a question."""

    question: int
    """Its index in the guide."""
    words: range
    sentences: range


@attrs.frozen
class _Word:
    text: str
    sentence: int
    starts_clause: bool
    ends_clause: bool


def wordings_of(ways_to_say: Iterable[Sequence[Sentence]]) -> set[Wording]:
    wordings = {tuple(word.text for word in _words(sentences)) for sentences in ways_to_say}
    return wordings - {()}


def quoted_in(sentences: Sequence[Sentence], questions: Sequence[set[Wording]]) -> list[Quoted]:
    """Where the sentences say a question, other than as a part of a longer one."""
    words = list(_words(sentences))
    texts = tuple(word.text for word in words)
    places: dict[str, list[int]] = {}
    for place, text in enumerate(texts):
        places.setdefault(text, []).append(place)

    found = []
    for question, wordings in enumerate(questions):
        for wording in wordings:
            for start in places.get(wording[0], ()):
                end = start + len(wording)
                if texts[start:end] == wording and _keeps_its_meaning(words, start, end):
                    spanned = range(words[start].sentence, words[end - 1].sentence + 1)
                    found.append(Quoted(question, range(start, end), spanned))
    return list(_outermost(found))


def _words(sentences: Sequence[Sentence]) -> Iterator[_Word]:
    for index, sentence in enumerate(sentences):
        for place, text in enumerate(sentence.words):
            # Each of these numbers has one bit for each position in the sentence.
            is_filler = sentence.passed_over >> place & 1
            starts_clause = sentence.clause_starts >> place & 1
            ends_clause = sentence.clause_ends >> (place + 1) & 1
            # A filler that ends a clause is kept, because it may be all of it: "Really?".
            if ends_clause or not is_filler:
                yield _Word(text, index, bool(starts_clause), bool(ends_clause))


def _keeps_its_meaning(words: Sequence[_Word], start: int, end: int) -> bool:
    """Whether the words around it leave it the same question."""
    if end - start < _FEWEST_INSIDE_A_CLAUSE:
        return words[start].starts_clause and words[end - 1].ends_clause
    question_word = english().question_word
    if words[start].starts_clause or question_word.fullmatch(words[start].text):
        return True
    # "How often do you cook?" holds "Do you cook?", and does not ask it.
    before = words[max(0, start - _WORDS_LOOKED_BACK) : start]
    return not any(question_word.fullmatch(word.text) for word in before)


def _outermost(quotations: list[Quoted]) -> Iterator[Quoted]:
    reach = range(0)
    by_place = sorted(quotations, key=lambda quoted: (quoted.words.start, -len(quoted.words)))
    for quotation in by_place:
        # The same words count twice if the guide has the question twice.
        if quotation.words.stop > reach.stop or quotation.words == reach:
            reach = quotation.words
            yield quotation
