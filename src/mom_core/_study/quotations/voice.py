"""All that one speaker said in one call, and where the words of a quotation are in it."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import Literal

import attrs

from mom_core._model.script import TurnRole
from mom_core._model.sentence import Sentence
from mom_core._model.text import Span
from mom_core._rules.speech import common_words, speech_data
from mom_core._study.quotations.speech import NEGATION, Speech

Status = Literal["found", "altered", "absent"]
_Speaker = tuple[str | None, TurnRole]

_LONGEST_INTERJECTION = 4
_CONTEXT_WORDS = 15
_NEGATION_REACH_IN_A_GAP = 8
_NEGATION_REACH_BEFORE = 3
_JOINS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))
"""How many words of each side may spell the same thing, as "e-mail" and "email" do."""
_CONJUNCTIONS = frozenset({"and", "but", "because", "cause", "so", "although", "though", "which"})
_SUBJECTS = frozenset({"i", "im", "ive", "id", "we", "it", "its", "they", "thats", "no", "the"})
_BREAK = "…"
"""It stands among a speaker's words where somebody else said more than a few."""


@attrs.frozen
class Match:
    status: Status
    call: int | None = None
    """The index of the call."""
    sentence: Sentence | None = None
    """The sentence in which the quotation starts."""
    original: str | None = None
    """The words as they were said, with the rest of their sentences unless that is long."""
    is_interviewers: bool = False


class Voice(Speech):
    """All that one speaker said in one call."""

    def __init__(self, call: int, sentences: list[Sentence], texts: list[str]) -> None:
        super().__init__(" ".join(texts), is_transcript=True)
        self.call = call
        self.sentences = sentences
        self.role = sentences[0].role
        self.letters = "".join(self.words)
        self._text_starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self.sentence_starts = [self.place_at(offset) for offset in self._text_starts]
        self._interruptions = {
            self.sentence_starts[index]
            for index, text in enumerate(texts)
            if text != sentences[index].text
        }

    def said(self, pieces: list[Speech]) -> Iterator[list[Span]]:
        """Each way in which the pieces were said in order, as close together as they can be."""
        required = (piece.words[place] for piece in pieces for place in piece.fluent)
        if not all(word in self.letters for word in required):
            return
        chains = [[span] for span in self._spans_of(pieces[0])]
        for piece in pieces[1:]:
            chains.sort(key=lambda chain: chain[-1][1])
            ends = [chain[-1][1] for chain in chains]
            spans = [span for span in self._spans_of(piece) if ends and ends[0] <= span[0]]
            chains = [[*chains[bisect_right(ends, span[0]) - 1], span] for span in spans]
        yield from chains

    def _spans_of(self, piece: Speech) -> Iterator[Span]:
        first_required = piece.fluent[0] if piece.fluent else 0
        openers = tuple(piece.words[: first_required + 1])
        for start, word in enumerate(self.words):
            if word.startswith(openers) or openers[-1].startswith(word):
                end = self._end_of(piece, start)
                if end is not None:
                    yield start, end

    def _end_of(self, piece: Speech, start: int) -> int | None:
        """Where the piece ends if it starts here. A state is a place in it and a place here."""
        waiting = [(0, start)]
        seen = set()
        while waiting:
            state = waiting.pop()
            if state in seen:
                continue
            seen.add(state)
            quoted, place = state
            if quoted == len(piece.words):
                if place > start:
                    return place
                continue
            waiting.extend((after, place) for after in piece.skips.get(quoted, ()))
            if place > start:
                if place in self._interruptions:
                    continue
                waiting.extend((quoted, after) for after in self.skips.get(place, ()))
            for quoted_count, said_count in _JOINS:
                written = piece.words[quoted : quoted + quoted_count]
                spoken = self.words[place : place + said_count]
                if _spell_the_same(written, spoken):
                    waiting.append((quoted + len(written), place + len(spoken)))
        return None

    def hides_negation(self, spans: list[Span]) -> bool:
        """Whether a "not" that bears on the quoted words lies just outside them."""
        first, last = spans[0][0], spans[-1][1]
        left_out = self._clause_before(first, max(0, first - _NEGATION_REACH_BEFORE))
        for (_, end), (start, _) in pairwise(spans):
            left_out += self._clause_after(end, min(start, end + _NEGATION_REACH_IN_A_GAP))
            left_out += self._clause_before(start, max(end, start - _NEGATION_REACH_IN_A_GAP))
        if self.words[last - 1] in speech_data().auxiliaries:
            left_out += self._clause_after(last, min(len(self.words), last + 1))
        return any(map(self._negates, left_out))

    def _clause_before(self, end: int, limit: int) -> list[int]:
        start = end
        while start > limit and not self._starts_clause(start):
            start -= 1
        return list(range(start, end))

    def _clause_after(self, start: int, limit: int) -> list[int]:
        end = start
        while end < limit and not self._starts_clause(end):
            end += 1
        return list(range(start, end))

    def _starts_clause(self, place: int) -> bool:
        if place in self.sentence_starts or self.words[place] in _CONJUNCTIONS:
            return True
        # The commas of "I would, um, not" part nothing.
        is_beside_filler = place in self.skips or place - 1 not in self.fluent
        return self.has_pause(place) and not is_beside_filler

    def _negates(self, place: int) -> bool:
        word = self.words[place]
        following = "".join(self.words[place + 1 : place + 2])
        # "No, we print it" and "I don't know, we print it" deny nothing that follows.
        is_reply = word == "no" and (self.has_pause(place + 1) or following in _SUBJECTS)
        is_shrug = word == "dont" and following == "know"
        is_stutter = place in self.skips
        return bool(NEGATION.fullmatch(word)) and not (is_reply or is_shrug or is_stutter)

    def nearest(self, piece: Speech, sentence: int) -> tuple[float, Span]:
        """The words around a sentence that are most like the piece, after how like it they are."""
        wanted = [piece.words[place] for place in piece.fluent]
        start = self.sentence_starts[sentence] - len(wanted)
        end = self.sentence_starts[sentence + 1] + len(wanted)
        places = self.fluent[bisect_right(self.fluent, start - 1) : bisect_right(self.fluent, end)]
        spoken = [self.words[place] for place in places]
        runs = SequenceMatcher(None, wanted, spoken, autojunk=False).get_matching_blocks()[:-1]
        best = (0.0, (0, 0))
        for index, first in enumerate(runs):
            shared: list[str] = []
            for last in runs[index:]:
                shared += wanted[last.a : last.a + last.size]
                length = max(len(wanted), last.b + last.size - first.b)
                likeness = _likeness(shared, wanted, length)
                if likeness > best[0]:
                    best = (likeness, (places[first.b], places[last.b + last.size - 1] + 1))
        return best

    def match(self, status: Status, spans: list[Span]) -> Match:
        passages: list[Span] = []
        for start, end in sorted(map(self._with_context, spans)):
            if passages and start <= passages[-1][1] + 1:
                start, earlier_end = passages.pop()
                end = max(end, earlier_end)
            passages.append((start, end))
        texts = [self.text[start:end].removeprefix(f"{_BREAK} ") for start, end in passages]
        sentence = self.sentences[self._sentence_at(spans[0][0])]
        original = f" {_BREAK} ".join(texts)
        return Match(status, self.call, sentence, original, self.role == "interviewer")

    def _sentence_at(self, place: int) -> int:
        return bisect_right(self.sentence_starts, place) - 1

    def _with_context(self, span: Span) -> Span:
        """The offsets in the text of these words and of what is near them in their sentences."""
        first, last = span[0], span[1] - 1
        start = self._text_starts[self._sentence_at(first)]
        end = self._text_starts[self._sentence_at(last) + 1] - 1
        if first > _CONTEXT_WORDS:
            start = max(start, self.offsets[first - _CONTEXT_WORDS - 1][1] + 1)
        if last + _CONTEXT_WORDS + 1 < len(self.words):
            end = min(end, self.offsets[last + _CONTEXT_WORDS + 1][0] - 1)
        return start, end


def _spell_the_same(written: list[str], spoken: list[str]) -> bool:
    letters = "".join(written)
    # "1.5" and "1 5" are not "15".
    return written == spoken or (letters == "".join(spoken) and letters.isalpha())


def _likeness(shared: list[str], wanted: list[str], length: int) -> float:
    """From 0 to 1. Any two sentences share common words, so those prove little by themselves."""
    share = len(shared) / length
    if len(wanted) - len(shared) <= 1:
        # Words were only dropped, or one was changed or added.
        return 2 * len(shared) / (len(wanted) + length)
    telling = set(wanted) - common_words()
    if not telling:
        return share
    return (2 * share + len(telling.intersection(shared)) / len(telling)) / 3


def voices_of(call: int, sentences: Sequence[Sentence]) -> Iterator[Voice]:
    own: dict[_Speaker, list[Sentence]] = defaultdict(list)
    texts: dict[_Speaker, list[str]] = defaultdict(list)
    last_heard: dict[_Speaker, int] = {}
    words_so_far = 0
    for sentence in sentences:
        speaker: _Speaker = (sentence.speaker, sentence.role)
        was_interrupted = words_so_far - last_heard.get(speaker, math.inf) > _LONGEST_INTERJECTION
        own[speaker].append(sentence)
        texts[speaker].append(f"{_BREAK} {sentence.text}" if was_interrupted else sentence.text)
        words_so_far += len(sentence.text.split())
        last_heard[speaker] = words_so_far
    for speaker in own:
        yield Voice(call, own[speaker], texts[speaker])
