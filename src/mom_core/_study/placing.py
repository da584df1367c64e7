"""Finds the call and the sentence that each mark is about, by its words."""

import os
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import attrs

from mom_core._model.sentence import Sentence
from mom_core._review.ids import words_of
from mom_core._review.interview import Interview
from mom_core._study.marks import CallMark, Mark, Marks

_WORDS_THAT_STAND_ALONE = 5
"""A shorter quote could be anybody's, so it needs the sentence before it to be told apart."""
_WORDS_OF_CONTEXT = 6
_WORDS_OF_A_CALLS_QUOTE = 14


class Spot(NamedTuple):
    interview: int
    sentence: int


class CallFile:
    """The interviews of one file, with an index of their sentences."""

    def __init__(self, interviews: Sequence[Interview]) -> None:
        self.interviews = interviews
        self.file = interviews[0].file
        self.spots = [
            Spot(number, index)
            for number, interview in enumerate(interviews)
            for index in range(len(interview.sentences))
        ]

    @cached_property
    def _words(self) -> list[str]:
        """For each of `spots`."""
        return [words_of(self.sentence_at(spot).text) for spot in self.spots]

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, words in enumerate(self._words):
            positions.setdefault(words, []).append(position)
        return positions

    @cached_property
    def _all_words(self) -> str:
        return f" {' '.join(self._words)} "

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(words) + 1 for words in self._words), initial=0))

    def sentence_at(self, spot: Spot) -> Sentence:
        return self.interviews[spot.interview].sentences[spot.sentence]

    def holds(self, quote: str) -> bool:
        return f" {words_of(quote)} " in self._all_words

    def anchored(self, mark: Mark, spot: Spot) -> Mark:
        """The mark, with all that it takes to find this sentence again."""
        quote = self.sentence_at(spot).text
        position = bisect(self.spots, spot) - 1
        twins = self._positions[self._words[position]]
        after = None
        if position and (len(twins) > 1 or _is_short(quote)):
            after = " ".join(self._words[position - 1].split()[-_WORDS_OF_CONTEXT:])
        nth = twins.index(position) + 1
        return attrs.evolve(mark, file=self.file, quote=quote, after=after, nth=nth, of=len(twins))

    def anchored_call(self, call: CallMark, number: int) -> CallMark:
        """Its quote is an answer that no other part of the file has, and long enough to be rare."""
        interview = self.interviews[number]

        def fitness(text: str) -> tuple[bool, int]:
            is_unique = len(self._positions[words_of(text)]) == 1
            return is_unique, -abs(len(text.split()) - _WORDS_OF_A_CALLS_QUOTE)

        answers = [said.text for said in interview.sentences if said.role != "interviewer"]
        quote = max(answers, key=fitness, default=None)
        return attrs.evolve(call, file=self.file, part=interview.part, quote=quote)

    def spot_of(self, mark: Mark) -> Spot | None:
        words = words_of(mark.quote)
        twins = self._positions.get(words, [])
        expected = twins[mark.nth - 1] if len(twins) == mark.of >= mark.nth > 0 else None
        if mark.after is None:
            position = expected if expected is not None else next(iter(twins), None)
        else:
            context = words_of(mark.after)
            in_context = [at for at in twins if at and self._words[at - 1].endswith(context)]
            position = in_context[0] if in_context and expected not in in_context else expected
        if position is None and not twins:
            position = self._split_differently(words, mark.after)
        return None if position is None else self.spots[position]

    def is_ambiguous(self, mark: Mark) -> bool:
        """Whether its words have come to be several people's, with nothing to tell whose it is."""
        twins = self._positions.get(words_of(mark.quote), [])
        if len(twins) == mark.of:
            return False
        context = words_of(mark.after) if mark.after else ""
        in_context = [at for at in twins if self._words[at - 1].endswith(context)]
        return len({self.spots[at].interview for at in in_context}) > 1

    def _split_differently(self, words: str, after: str | None) -> int | None:
        """An edit, or a new release, may have moved the ends of the sentence."""
        context = f"{words_of(after)} " if after else ""
        start = self._all_words.find(f" {context}{words} ")
        if start < 0 or (_is_short(words) and not after):
            return None
        middle = start + len(context) + len(words) // 2
        return bisect(self._starts, middle) - 1

    def interview_of(self, call: CallMark) -> int | None:
        """Its quote decides, because a part's number changes when another is put before it."""
        if len(self.interviews) == 1 and call.part is None:
            return 0
        spot = self.spot_of(Mark(file=call.file, quote=call.quote)) if call.quote else None
        if spot:
            return spot.interview
        is_in_range = call.part is not None and 0 < call.part <= len(self.interviews)
        # With its quote gone, that number may now be somebody else's.
        return call.part - 1 if call.part and is_in_range and not call.quote else None


def _is_short(quote: str) -> bool:
    return len(quote.split()) < _WORDS_THAT_STAND_ALONE


@attrs.frozen
class Placing:
    """Where a study's marks belong. Each is known by its index in the study's lists."""

    sentences: dict[int, tuple[CallFile, Spot]] = attrs.field(factory=dict)
    calls: dict[int, tuple[CallFile, int]] = attrs.field(factory=dict)
    lost: list[Mark | CallMark] = attrs.field(factory=list)
    ambiguous: list[Mark] = attrs.field(factory=list)
    """These are not placed either, since a guess could give a mark to the wrong person."""


def place(marks: Marks, files: Sequence[CallFile], folder: Path) -> Placing:
    """A mark on a file that exists, but is not among `files`, is neither placed nor lost."""
    homes = _homes(marks, files, folder)
    placing = Placing()
    for index, mark in enumerate(marks.marks):
        home = homes.get(mark.file)
        spot = home.spot_of(mark) if home else None
        if home and home.is_ambiguous(mark):
            placing.ambiguous.append(mark)
        elif home and spot:
            placing.sentences[index] = (home, spot)
        elif mark.file in homes:
            placing.lost.append(mark)
    for index, call in enumerate(marks.calls):
        home = homes.get(call.file)
        number = home.interview_of(call) if home else None
        if home and number is not None:
            placing.calls[index] = (home, number)
        elif call.file in homes and _decides_something(call):
            placing.lost.append(call)
    return placing


def _decides_something(call: CallMark) -> bool:
    return bool(call.person or call.interviewers or call.verdict)


def _homes(marks: Marks, files: Sequence[CallFile], folder: Path) -> dict[str, CallFile | None]:
    """For each file that the marks name, the file that it is now, or None if it is gone."""
    quotes: dict[str, list[str]] = {}
    for call in marks.calls:
        quotes.setdefault(call.file, []).extend([call.quote] if call.quote else [])
    for mark in marks.marks:
        quotes.setdefault(mark.file, []).extend([] if _is_short(mark.quote) else [mark.quote])
    by_name = {file.file: file for file in files}
    homes: dict[str, CallFile | None] = {}
    displaced = []
    for name, its_quotes in quotes.items():
        same_name = by_name.get(name)
        if same_name and (not its_quotes or any(map(same_name.holds, its_quotes))):
            homes[name] = same_name
        elif same_name or not os.path.exists(folder / name):
            displaced.append(name)
    unclaimed = [file for file in files if file.file not in homes]
    for name in displaced:
        held = {file: sum(map(file.holds, quotes[name])) for file in unclaimed}
        best = max(held, key=held.__getitem__, default=None)
        is_renamed = best is not None and 2 * held[best] >= len(quotes[name]) > 0
        homes[name] = best if is_renamed else by_name.get(name)
    return homes
