"""Looks for a quotation in the calls: word for word, or else the words that are most like it."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from mom_core._model.sentence import Sentence
from mom_core._study.quotations.speech import BRACKETS, NEGATION, Speech, key_of
from mom_core._study.quotations.voice import Match, voices_of

_CANDIDATES = 12
_LEAST_LIKENESS = 0.65
_ROLE_ORDER = {"interviewee": 0, "unknown": 1, "interviewer": 2}
_CHANGED_CAPITAL = re.compile(r"\[(\w)\](?=\w)")
_GAP = re.compile(r"…|\.(?: ?\.){2,}|(?:\b\w++)?\[[^\[\]]*+\]\w*|\(sic\)")


def _pieces(quotation: str) -> list[Speech]:
    """The runs of words between the ellipses and the editor's brackets."""
    text = _CHANGED_CAPITAL.sub(r"\1", quotation)
    text = BRACKETS.sub(_unless_negation, text)
    pieces = [Speech(part, is_transcript=False) for part in _GAP.split(text)]
    return [piece for piece in pieces if piece.fluent] or [piece for piece in pieces if piece.words]


def _unless_negation(brackets: re.Match[str]) -> str:
    """An editor may explain, but "[not]" changes what was said, so it counts as a word."""
    inside = brackets[0][1:-1]
    return inside if NEGATION.fullmatch(key_of(inside)) else "[]"


def _terms(words: list[str]) -> list[str]:
    """The words and the pairs of neighbours, once each."""
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


class QuotationFinder:
    """Says whether a quotation was said, by whom, and in what words."""

    def __init__(self, calls: Sequence[Sequence[Sentence]]) -> None:
        voices = [voice for index, call in enumerate(calls) for voice in voices_of(index, call)]
        # The first voice that fits wins, so the interviewees come first.
        self._voices = sorted(voices, key=lambda voice: _ROLE_ORDER[voice.role])

    def find(self, text: str) -> Match:
        pieces = _pieces(text)
        if not pieces:
            return Match("absent")
        negated = None
        for voice in self._voices:
            for spans in sorted(voice.said(pieces), key=lambda spans: spans[-1][1] - spans[0][0]):
                if not voice.hides_negation(spans):
                    return voice.match("found", spans)
                negated = negated or voice.match("altered", spans)
        return negated or self._nearest(pieces)

    def _nearest(self, pieces: list[Speech]) -> Match:
        word_count = sum(len(piece.fluent) for piece in pieces)
        rankings = [self._sentences_like(piece) for piece in pieces]
        candidates = {number for ranking in rankings for number, _ in ranking[:_CANDIDATES]}
        best = Match("absent")
        best_likeness = _LEAST_LIKENESS
        for number in sorted(candidates):
            voice = self._voices[number]
            likeness = 0.0
            spans = []
            for piece, ranking in zip(pieces, rankings, strict=True):
                own = [sentence for owner, sentence in ranking if owner == number][:_CANDIDATES]
                near = [voice.nearest(piece, sentence) for sentence in own]
                share, span = max(near, key=lambda found: found[0], default=(0.0, (0, 0)))
                if share:
                    likeness += share * len(piece.fluent) / word_count
                    spans.append(span)
            if likeness > best_likeness:
                best = voice.match("altered", spans)
                best_likeness = likeness
        return best

    def _sentences_like(self, piece: Speech) -> list[tuple[int, int]]:
        """The number of a voice and of its sentence, for all that share a word, best first."""
        scores: dict[tuple[int, int], float] = defaultdict(float)
        for term in _terms(piece.words):
            holders = self._sentences_with.get(term, [])
            rarity = 1 / math.log(2 + len(holders))
            for holder in holders:
                scores[holder] += rarity
        return sorted(scores, key=scores.__getitem__, reverse=True)

    @cached_property
    def _sentences_with(self) -> dict[str, list[tuple[int, int]]]:
        holders = defaultdict(list)
        for number, voice in enumerate(self._voices):
            for sentence, (start, end) in enumerate(pairwise(voice.sentence_starts)):
                holder = (number, sentence)
                for term in _terms(voice.words[start:end]):
                    holders[term].append(holder)
        return holders
