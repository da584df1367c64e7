"""What matters across the calls: the same few findings for every format to lead with."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mom_cli.console.terminal import count
from mom_cli.render.review import wording
from mom_core import Advice, Message, Review, Signal, Study

# The title of each finding, and the most quotes to give for one call and for several.
_FINDINGS = {
    "objection": ("Said no, or doubted it", 3, 8),
    "commitment": ("Committed", 2, 3),
    "practice": ("What they do and pay today", 3, 4),
    "fact": ("What has happened to them", 3, 4),
    "compliment": ("Praised the idea, which proves nothing", 1, 1),
}
_BARE_WORDS, _BEST_WORDS, _MOST_NAMED, _MOST_ADVICE = 5, 15, 8, 3


class Call(NamedTuple):
    number: int
    name: str
    review: Review


class Quote(NamedTuple):
    call: Call
    signal: Signal

    @property
    def question(self) -> str | None:
        """What was asked, for a quote that is too short to stand alone, and for a no, which means little without it."""
        asked = [each for each in self.call.review.exchanges if self.signal.turn in each.answers]
        is_wanted = self.signal.kind == "objection" or len(self.signal.text.split()) <= _BARE_WORDS
        return asked[-1].result.question if asked and is_wanted else None


class Headline(NamedTuple):
    kind: str
    title: str
    tally: str
    quotes: list[Quote]


class Step(NamedTuple):
    call: Call
    advice: Advice
    tally: str


class Summary:
    def __init__(
        self,
        reviews: Sequence[Review],
        study: Study | None,
        problems: Sequence[Message],
        notices: Sequence[Message],
    ) -> None:
        self.reviews, self.study, self.problems, self.notices = reviews, study, problems, notices
        self.calls = [
            Call(number, *pair)
            for number, pair in enumerate(zip(_names(reviews), reviews, strict=True), 1)
        ]
        self._by_review = {id(call.review): call for call in self.calls}

    def call_of(self, review: Review) -> Call:
        return self._by_review[id(review)]

    def _in_calls(self, number: int) -> str:
        return f"{number} of {len(self.calls)} calls"

    def findings(self) -> Iterator[Headline]:
        """With several calls, each quote is from a different one."""
        for kind, (title, for_one, for_several) in _FINDINGS.items():
            by_call = [
                [Quote(call, each) for each in wording.of_kind(call.review, kind)]
                for call in self.calls
            ]
            by_call = [quotes for quotes in by_call if quotes]
            if len(self.calls) > 1:
                best = sorted(
                    (max(quotes, key=_worth) for quotes in by_call), key=_worth, reverse=True
                )[:for_several]
                tally = self._in_calls(len(by_call))
            else:
                best = sorted(
                    (each for quotes in by_call for each in quotes), key=_worth, reverse=True
                )[:for_one]
                tally = count(sum(map(len, by_call)), "quote")
            best.sort(key=lambda each: (each.call.number, each.signal.turn or 0, each.signal.span))
            yield Headline(kind, title, tally if by_call else "none found", best)

    def named(self) -> str:
        """The tools, sums and times, by the number of calls that name them."""
        names = dict.fromkeys(
            name for review in self.reviews for each in review.signals for name in each.named
        )
        calls = Counter(name for review in self.reviews for name in _named_in(review, names))
        shown = [
            f"{name} ({number} calls)" if number > 1 else name
            for name, number in calls.most_common(_MOST_NAMED)
        ]
        return ", ".join(shown) + (
            f", and {len(calls) - len(shown)} more" if len(calls) > len(shown) else ""
        )

    def politeness(self) -> str:
        kinds = Counter(each.kind for review in self.reviews for each in review.signals)
        return (
            f"{kinds['compliment'] + kinds['fluff']} of the {count(kinds.total(), 'quote')} found: "
            f"{count(kinds['compliment'], 'compliment')} and {count(kinds['fluff'], 'generic or hypothetical claim')}"
        )

    def steps(self) -> list[Step]:
        """The advice that most calls share, each with one place to look at."""
        by_topic = defaultdict[str, list[tuple[Call, Advice]]](list)
        for call in self.calls:
            for advice in call.review.advice:
                by_topic[advice.topic].append((call, advice))
        commonest = sorted(by_topic.values(), key=len, reverse=True)[:_MOST_ADVICE]
        return [
            Step(*each[0], f"true of {self._in_calls(len(each))}" if len(each) > 1 else "")
            for each in commonest
        ]

    def source(self, call: Call, place: str) -> str:
        return f"{call.name}, {place}" if len(self.calls) > 1 else place


def _named_in(review: Review, names: Collection[str]) -> list[str]:
    """Once any call shows that a name is a tool, it counts wherever an answer has it."""
    own = {name for each in review.signals for name in each.named}
    said = " ".join(each.text for each in review.turns if each.role == "interviewee")
    capitalised = set(re.findall(r"\b[A-Z][\w.+-]*\w(?: [A-Z][\w.+-]*\w)*", said))
    return [name for name in names if name in own or name in capitalised]


def _worth(quote: Quote) -> float:
    """A sum, a time or a tool counts most. Then it should say something, without the commas of a ramble."""
    text, words = quote.signal.text, len(quote.signal.text.split())
    worth = min(len(quote.signal.named), 2) + (
        "money" in quote.signal.details and bool(quote.signal.named)
    )
    return worth - abs(words - _BEST_WORDS) / _BEST_WORDS - text.count(",") / 4


def _names(reviews: Sequence[Review]) -> list[str]:
    """Without their folders, unless two would then be the same."""
    paths = {each.path for each in reviews}
    is_clear = len({*map(os.path.basename, paths)}) == len(paths)
    return [
        (os.path.basename(each.path) if is_clear else each.path)
        + (f" #{each.part}" if each.part else "")
        for each in reviews
    ]
