"""Tells which questions of a guide a turn asks: word for word, or by their rarer words."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import attrs
import snowballstemmer

from mom_core._model.language import english
from mom_core._model.normalise import normalise
from mom_core._rules.sentences import Sentence, sentences_of
from mom_core._rules.speech import common_words
from mom_core._study.verbatim import Quoted, quoted_in, wordings_of

# A wrong "asked" hides a gap in the study, so these lean towards "not found".
_LEAST_SHARE = 0.55
# Two shared words, such as "delivery apps", only name a topic, unless the question has no more.
_FEWEST_OF_A_PART = 3
_FEWEST_OF_THE_WHOLE = 2
# A question of up to this many stems becomes another question if its verb is changed.
_SHORT_QUESTION = 4
# A passage that is more than this many times as long as a question may hold its words by chance.
_MOST_PADDING = 4

_BRACKETED = re.compile(r"\([^()]*\)")


@attrs.frozen
class _Gist:
    """What one or more sentences are about."""

    stems: frozenset[str]
    verb: str | None
    """The stem that follows the first "you", as "use" does in "Do you use an app?"."""
    asks_why: bool


class _Score(NamedTuple):
    """How well a passage covers a question. Between equal shares, the greater weight wins."""

    share: float
    weight: float


_NO_MATCH = _Score(0.0, 0.0)


class GuideMatcher:
    """It knows only the guide, so a call reads the same whatever other calls are beside it."""

    def __init__(self, questions: Sequence[str]) -> None:
        self._stem = cache(snowballstemmer.stemmer("english").stemWord)
        self._wordings = [wordings_of(_ways_to_say(question)) for question in questions]
        self._gists: list[tuple[_Gist, _Gist]] = []
        questions_with_stem = Counter[str]()
        for question in questions:
            sentences = _sentences(question)
            whole = self._gist(sentences)
            # People often leave out all but the first sentence.
            self._gists.append((whole, self._gist(sentences[:1])))
            questions_with_stem.update(whole.stems)
        self._weights = {
            stem: math.log(1 + len(questions) / count)
            for stem, count in questions_with_stem.items()
        }

    def asked_in(self, turn: str) -> set[int]:
        """The indexes of the questions that the turn asks."""
        sentences = _sentences(turn)
        quotations = quoted_in(sentences, self._wordings)
        found = {quotation.question for quotation in quotations}
        for passage in _passages(sentences, quotations):
            closest = self._closest(self._gist(passage))
            if closest is not None:
                found.add(closest)
        return found

    def _closest(self, said: _Gist) -> int | None:
        closest = None
        best = _NO_MATCH
        for index, gists in enumerate(self._gists):
            score = max(self._score(said, written) for written in gists)
            if score > best:
                closest = index
                best = score
        return closest if best.share >= _LEAST_SHARE else None

    def _score(self, said: _Gist, written: _Gist) -> _Score:
        if not _may_be_the_same(said, written):
            return _NO_MATCH
        weight = self._weight(said.stems & written.stems)
        return _Score(weight / self._weight(written.stems), weight)

    def _weight(self, stems: frozenset[str]) -> float:
        return math.fsum(self._weights[stem] for stem in stems)

    def _gist(self, sentences: Sequence[Sentence]) -> _Gist:
        words = [word for sentence in sentences for word in sentence.words]
        after_you = words[words.index("you") + 1 :] if "you" in words else []
        verb = next(self._stems(after_you), None)
        asks_why = bool(english().asks_why.search(" ".join(words)))
        return _Gist(frozenset(self._stems(words)), verb, asks_why)

    def _stems(self, words: Sequence[str]) -> Iterator[str]:
        common = common_words()
        return (self._stem(word) for word in words if word not in common)


def _may_be_the_same(said: _Gist, written: _Gist) -> bool:
    shared = said.stems & written.stems
    fewest = _FEWEST_OF_THE_WHOLE if shared == written.stems else _FEWEST_OF_A_PART
    if len(shared) < fewest:
        return False
    if len(said.stems) > _MOST_PADDING * len(written.stems):
        return False
    if len(written.stems) > _SHORT_QUESTION:
        return True
    if said.asks_why and not written.asks_why:
        return False
    return written.verb is None or written.verb in shared


def _sentences(text: str) -> list[Sentence]:
    return sentences_of(normalise(text), english())


def _ways_to_say(question: str) -> Iterator[list[Sentence]]:
    """All of it, all but its notes in brackets, and only the first sentence that asks."""
    yield _sentences(question)
    aloud = normalise(_BRACKETED.sub("", question))
    sentences = _sentences(aloud)
    yield sentences
    asking = [sentence for sentence in sentences if english().asks(aloud[slice(*sentence.span)])]
    yield asking[:1]


def _passages(sentences: list[Sentence], quotations: list[Quoted]) -> Iterator[list[Sentence]]:
    """Each sentence with the next. What quotes one question is no paraphrase of another."""
    taken = {index for quotation in quotations for index in quotation.sentences}
    free = [sentence for index, sentence in enumerate(sentences) if index not in taken]
    for start in range(len(free)):
        yield free[start : start + 2]
