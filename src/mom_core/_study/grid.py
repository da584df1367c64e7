"""Finds the questions of a guide in the calls, by the rarer words that they share."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import attrs
import snowballstemmer

from mom_core._model.document import Document
from mom_core._model.language import english
from mom_core._model.normalise import normalise
from mom_core._model.script import Question
from mom_core._review.model import Exchange, Review
from mom_core._rules.sentences import sentences_of
from mom_core._rules.speech import common_words

# A wrong "asked" hides a gap in the study, so these lean towards "not found".
_LEAST_SHARE, _FEWEST_WORDS = 0.55, 2
_MOST_PADDING = 4  # Any long turn holds the two or three words of a short question by chance.
_Stems = frozenset[str]


@attrs.frozen
class Asked:
    review: Review = attrs.field(repr=False)
    exchange: Exchange


@attrs.frozen
class Study:
    guide: tuple[tuple[Question, tuple[Asked, ...]], ...]
    """Each question of the guide, with the turns in which it was found."""
    improvised: tuple[Asked, ...]
    """The questions in which none of the guide's was found."""

    @classmethod
    def of(cls, guide: Sequence[Question], reviews: Sequence[Review]) -> "Study":
        stem = cache(snowballstemmer.stemmer("english").stemWord)
        written = [_stems(each.text, stem) for each in guide]
        spoken = [
            (Asked(review, each), _stems(each.result.question, stem))
            for review in reviews
            for each in review.exchanges
        ]
        # Rarity is the guide's alone, so that a call reads the same whatever other calls are beside it.
        counts = Counter(word for sentences in written for word in frozenset().union(*sentences))
        weights = {word: math.log(1 + len(guide) / count) for word, count in counts.items()}
        found: list[list[Asked]] = [[] for _ in guide]
        improvised = []
        for asked, sentences in spoken:
            matches = set(_best_matches(sentences, written, weights))
            for index in matches:
                found[index].append(asked)
            if not matches and english().asks(asked.exchange.result.question):
                improvised.append(asked)
        return cls(tuple(zip(guide, map(tuple, found), strict=True)), tuple(improvised))


def under_headings(guide: Document) -> Iterator[Question]:
    """Its questions, each with the heading above it in its location."""
    asked = {each.location.label for each in guide.script.questions}
    above, heading = {}, None
    for block in guide.blocks:
        if block.role == "heading" and block.location.label not in asked:
            heading = str(block.text)
        above[block.location.label] = heading
    for each in guide.script.questions:
        place = each.location
        yield attrs.evolve(
            each, location=attrs.evolve(place, heading=place.heading or above.get(place.label))
        )


def _stems(text: str, stem: Callable[[str], str]) -> list[_Stems]:
    """For each sentence, the stems of the words that carry its subject."""
    common = common_words()
    sentences = sentences_of(normalise(text), english())
    return [
        frozenset(stem(word) for word in each.words if word not in common) for each in sentences
    ]


def _best_matches(
    spoken: list[_Stems], written: list[list[_Stems]], weights: dict[str, float]
) -> Iterator[int]:
    """For each sentence with the one after it, the question of the guide that it covers best."""
    for at in range(len(spoken)):
        said = frozenset().union(*spoken[at : at + 2])
        scores = [
            (_cover(said, sentences, weights), index) for index, sentences in enumerate(written)
        ]
        (share, _), index = max(scores, key=lambda each: each[0], default=((0.0, 0.0), 0))
        if share >= _LEAST_SHARE:
            yield index


def _cover(said: _Stems, sentences: list[_Stems], weights: dict[str, float]) -> tuple[float, float]:
    """The share and the weight of the question that was said. People often leave out all but its first sentence."""
    best = (0.0, 0.0)
    for wanted in (frozenset().union(*sentences), *sentences[:1]):
        if len(shared := wanted & said) >= _FEWEST_WORDS and len(said) <= _MOST_PADDING * len(
            wanted
        ):
            weight = math.fsum(map(weights.__getitem__, shared))
            best = max(best, (weight / math.fsum(map(weights.__getitem__, wanted)), weight))
    return best
