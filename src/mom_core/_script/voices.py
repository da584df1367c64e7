"""Guesses who says each sentence of a call that has no labels.

Each sentence has cues for being the interviewer's, and each gap between two sentences has cues for
a change of speaker. The guess is the run of speakers that scores best over the whole call.
benchmarks/speakers.py fits the weights, on real calls with their labels taken off.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from mom_core._model.language import Language

Gap = Literal["unknown", "new turn", "same turn"]
"""What the layout says of the gap before a sentence. It is unknown unless lines are turns."""

_SHORT = 3
_LONG = 20
_MOST_COUNTED = 2
"""A word counts only so often in a sentence, or a long sentence would outweigh all around it."""

OF_THE_INTERVIEWER: dict[str, float] = {
    "asks 'you' something": 1.84,
    "says 'we'": 1.59,
    "opens the call": 1.44,
    "runs the call": 1.13,
    "opens by acknowledging": 0.88,
    "speaks of the session": 0.78,
    "says 'you'": 0.42,
    "is only a murmur": 0.26,
    "asks": 0.11,
    "opens as a question": 0.08,
    "is short": 0.01,
    "opens by going on": -0.01,
    "opens as a reply": -0.22,
    "any sentence": -0.22,
    "has a question mark": -0.36,
    "is long": -0.41,
    "ends on a tag": -0.56,
    "hedges": -0.66,
    "says 'I'": -0.73,
}
"""How far each cue of a sentence speaks for the interviewer. Below zero, it speaks against."""

OF_A_CHANGE: dict[str, tuple[float, float]] = {
    "a line ends, and lines are turns": (1.91, 1.71),
    "a line goes on, and lines are turns": (-2.08, -2.40),
    "after a murmur": (-0.41, -0.16),
    "after a question mark": (-1.00, -0.01),
    "after a short sentence": (-0.10, 0.25),
    "after asking": (2.24, 0.95),
    "any gap": (0.90, -2.27),
    "before a question": (0.05, 0.16),
    "before a reply": (0.89, 1.15),
    "before an acknowledgement": (1.03, 1.10),
    "before going on": (-1.07, -1.24),
}
"""How far each cue of a gap speaks for a change: to the interviewee, and to the interviewer."""

Cues = dict[str, float]
"""The cues that hold, by name, each with its strength."""


class Evidence(NamedTuple):
    of_sentences: list[Cues]
    of_gaps: list[Cues]
    """There is one fewer of these. The first lies between the first two sentences."""


class Scores(NamedTuple):
    """In each pair, the interviewee comes first. Going on speaking scores nothing."""

    speaking: list[tuple[float, float]]
    taking_over: list[tuple[float, float]]


def chances(sentences: Sequence[str], gaps: Sequence[Gap], language: Language) -> list[float]:
    """For each sentence, the chance that the interviewer says it."""
    evidence = evidence_in(sentences, gaps, language)
    scores = scores_of(evidence, OF_THE_INTERVIEWER, OF_A_CHANGE)
    pairs = zip(forward(scores), backward(scores), strict=True)
    return [as_shares(before[0] * after[0], before[1] * after[1])[1] for before, after in pairs]


def evidence_in(sentences: Sequence[str], gaps: Sequence[Gap], language: Language) -> Evidence:
    of_sentences = [_cues_of_sentence(sentence, language) for sentence in sentences]
    if of_sentences:
        of_sentences[0]["opens the call"] = 1
    of_gaps = [
        _cues_of_gap(before, after, gap)
        for (before, after), gap in zip(pairwise(of_sentences), gaps, strict=True)
    ]
    return Evidence(of_sentences, of_gaps)


def _cues_of_sentence(text: str, language: Language) -> Cues:
    without_fillers = language.you_know.sub("", text)
    length = len(text.split())
    cues = {
        "any sentence": True,
        "has a question mark": text.rstrip("\"”'’)").endswith("?"),
        "opens as a question": language.opens_question(text),
        "asks": language.asks(text),
        "asks 'you' something": language.asks(text) and bool(language.says_you.search(text)),
        "ends on a tag": bool(language.tag_question.search(text)),
        "says 'you'": min(len(language.says_you.findall(without_fillers)), _MOST_COUNTED),
        "says 'I'": min(len(language.first_person.findall(text)), _MOST_COUNTED),
        "says 'we'": bool(language.we_or_our.search(text)),
        "hedges": bool(language.hedge.search(text)),
        "runs the call": bool(language.courtesy.search(text)),
        "speaks of the session": bool(language.of_the_session.search(text)),
        "opens by acknowledging": bool(language.acknowledgement.match(text)),
        "opens as a reply": bool(language.reply.match(text)),
        "opens by going on": bool(language.connective.match(text)),
        "is only a murmur": bool(language.murmur.fullmatch(text)),
        "is short": length <= _SHORT,
        "is long": length >= _LONG,
    }
    return {name: float(strength) for name, strength in cues.items() if strength}


def _cues_of_gap(before: Cues, after: Cues, gap: Gap) -> Cues:
    cues = {
        "any gap": True,
        "a line ends, and lines are turns": gap == "new turn",
        "a line goes on, and lines are turns": gap == "same turn",
        "after a question mark": "has a question mark" in before,
        "after asking": "asks" in before,
        "after a murmur": "is only a murmur" in before,
        "after a short sentence": "is short" in before,
        "before a question": "asks" in after,
        "before an acknowledgement": "opens by acknowledging" in after,
        "before a reply": "opens as a reply" in after,
        "before going on": "opens by going on" in after,
    }
    return {name: 1.0 for name, holds in cues.items() if holds}


def scores_of(
    evidence: Evidence, of_sentences: dict[str, float], of_gaps: dict[str, tuple[float, float]]
) -> Scores:
    speaking = [
        (0.0, sum(of_sentences[name] * strength for name, strength in cues.items()))
        for cues in evidence.of_sentences
    ]
    taking_over = [
        (sum(of_gaps[name][0] for name in cues), sum(of_gaps[name][1] for name in cues))
        for cues in evidence.of_gaps
    ]
    return Scores(speaking, taking_over)


# The next two are the halves of the forward-backward algorithm, which sums over every possible run
# of speakers without listing them.


def forward(scores: Scores) -> list[tuple[float, float]]:
    """For each sentence, how likely each speaker is, going by it and by all before it."""
    likely: list[tuple[float, float]] = []
    for number, (_, asking) in enumerate(scores.speaking):
        answerer = asker = 1.0
        if likely:
            to_answerer, to_asker = map(math.exp, scores.taking_over[number - 1])
            answered, asked = likely[-1]
            answerer = answered + asked * to_answerer
            asker = asked + answered * to_asker
        likely.append(as_shares(answerer, asker * math.exp(asking)))
    return likely


def backward(scores: Scores) -> list[tuple[float, float]]:
    """For each sentence, how well each speaker fits all that comes after it."""
    fits = [(0.5, 0.5)] if scores.speaking else []
    for number in reversed(range(len(scores.taking_over))):
        to_answerer, to_asker = map(math.exp, scores.taking_over[number])
        answers_next = fits[-1][0]
        asks_next = fits[-1][1] * math.exp(scores.speaking[number + 1][1])
        answerer = answers_next + to_asker * asks_next
        asker = asks_next + to_answerer * answers_next
        fits.append(as_shares(answerer, asker))
    fits.reverse()
    return fits


def as_shares(first: float, second: float) -> tuple[float, float]:
    total = first + second
    return first / total, second / total
