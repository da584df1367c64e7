"""What a study has learnt. Every format of the review only lays this out."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import attrs

from mom_core._model.language import english
from mom_core._model.report import Message
from mom_core._model.script import Question
from mom_core._review.ids import words_of
from mom_core._review.model import YOU, Advice, Relation, Review, Signal
from mom_core._study.evidence import Evidence, Quote, Talk, talks_of, worth
from mom_core._study.grid import Study
from mom_core._study.marks import distinct
from mom_core._study.reactions import Reaction, reaction_of

_ONLY_TALK = ("fluff", "compliment", "request")
_ORDER_OF_VERDICTS = ("no", "doubt", "committed", "polite", "not-pitched")
_CAPITALISED = re.compile(r"\b[A-Z][\w.+-]*\w(?: [A-Z][\w.+-]*\w)*")


@attrs.frozen
class Theme:
    name: str
    evidence: Evidence


@attrs.frozen
class Assumption:
    """Only what people did or do supports it. Praise, wishes and "I would" are only talk."""

    name: str
    supported_by: Evidence
    contradicted_by: Evidence
    only_talk: Evidence
    """It counts those who have no better support than that."""
    no_evidence: int
    """How many people said nothing that is tied to it."""
    is_in_guide: bool = False


@attrs.frozen
class Technique:
    """Something to do differently, with one place at which to see why."""

    advice: Advice
    review: Review = attrs.field(repr=False)
    calls: int


@attrs.frozen(kw_only=True)
class Summary:
    takeaway: str = ""
    problems: tuple[Message, ...] = ()
    """As in `Run`, these are what could not be reviewed. Their problems are in `unthemed`."""
    notices: tuple[Message, ...] = ()
    unread: tuple[Message, ...] = ()
    left_out: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()
    """The notices that bear on the counts: a lost mark, or two files with one text."""
    listeners: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    themes: tuple[Theme, ...] = ()
    unthemed: Evidence = attrs.field(factory=Evidence)
    assumptions: tuple[Assumption, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    commitments: Evidence = attrs.field(factory=Evidence)
    to_confirm: tuple[Quote, ...] = ()
    today: Evidence = attrs.field(factory=Evidence)
    """What they do and pay now."""
    tools: tuple[tuple[str, int], ...] = ()
    """Each with the number of people who name it."""
    requests: Evidence = attrs.field(factory=Evidence)
    never_asked: tuple[Question, ...] = ()
    techniques: tuple[Technique, ...] = ()
    reviews: tuple[Review, ...] = attrs.field(default=(), repr=False)
    names: tuple[str, ...] = ()
    """For each of the reviews, whose it is."""
    grid: Study | None = attrs.field(default=None, repr=False)
    guide: str | None = None
    """The path of the guide that it used."""
    copies: tuple[tuple[Review, Review], ...] = attrs.field(default=(), repr=False)
    """Each call that repeats an earlier one and counts as another person, after that one."""
    set_aside: tuple[tuple[str, int | None], ...] = ()
    """The path and the part of each call that the study leaves out."""

    def quotes_of_kind(self, kind: str) -> tuple[Quote, ...]:
        """Every sentence of a kind, the best first."""
        return _evidence(talks_of(self.reviews), lambda _, signal: signal.kind == kind).quotes

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """Every sentence that it shows, once."""
        lists = [theme.evidence for theme in self.themes]
        for assumption in self.assumptions:
            lists += [assumption.supported_by, assumption.contradicted_by, assumption.only_talk]
        lists += [self.unthemed, self.commitments, self.today, self.requests]
        quotes = [quote for evidence in lists for quote in evidence.quotes]
        quotes += [reaction.quote for reaction in self.reactions if reaction.quote]
        return tuple({quote.id: quote for quote in quotes}.values())

    @classmethod
    def of(
        cls,
        reviews: Sequence[Review],
        *,
        guide: Sequence[Question] = (),
        themes: Sequence[str] = (),
        assumptions: Sequence[str] = (),
    ) -> "Summary":
        """The themes and assumptions of the reviews' ties are added to those that are given."""
        talks = talks_of(reviews)
        people: dict[str, list[Talk]] = {}
        for talk in talks:
            people.setdefault(talk.person, []).append(talk)
        ties = _Ties(talks)
        grid = Study.of(guide, reviews) if guide else None
        rows = grid.guide if grid else ()
        reactions = [reaction_of(person, calls) for person, calls in people.items()]
        reactions.sort(key=lambda reaction: _ORDER_OF_VERDICTS.index(reaction.verdict))
        return cls(
            listeners=tuple(dict.fromkeys(review.listener for review in reviews)),
            people=tuple(people),
            themes=_themes(distinct(*themes, *ties.names("theme")), ties),
            unthemed=_evidence(talks, lambda _, signal: _is_unthemed(signal, ties)),
            assumptions=tuple(
                _assumption(name, ties, len(people))
                for name in distinct(*assumptions, *ties.names("supports", "contradicts"))
            ),
            reactions=tuple(reactions),
            commitments=_evidence(talks, lambda _, signal: signal.kind == "commitment"),
            to_confirm=_to_confirm(talks),
            today=_evidence(talks, _is_of_today),
            tools=_tools(talks),
            requests=_evidence(talks, lambda _, signal: signal.kind == "request"),
            never_asked=tuple(question for question, asked in rows if not asked),
            techniques=_techniques(reviews),
            reviews=tuple(reviews),
            names=tuple(talk.person for talk in talks),
            grid=grid,
        )


class _Ties:
    def __init__(self, talks: Sequence[Talk]) -> None:
        self._quotes: dict[tuple[Relation, str], list[Quote]] = {}
        self._names: list[tuple[Relation, str]] = []
        self.themed: set[str] = set()
        self.only_talk: set[str] = set()
        for talk in talks:
            for tie in talk.review.ties:
                key = (tie.relation, words_of(tie.name))
                self._quotes.setdefault(key, []).append(talk.quote(tie.sentence, tie.by))
                self._names.append((tie.relation, tie.name))
                if tie.relation == "theme":
                    self.themed.add(tie.sentence)
                if _is_only_talk(talk, tie.sentence):
                    self.only_talk.add(tie.sentence)

    def names(self, *relations: Relation) -> list[str]:
        return [name for relation, name in self._names if relation in relations]

    def quotes(self, relation: Relation, name: str) -> list[Quote]:
        return self._quotes.get((relation, words_of(name)), [])


def _is_only_talk(talk: Talk, sentence_id: str) -> bool:
    """A sentence of no kind is worth what its question is: "Yes" to "Would you?" is talk."""
    signal = talk.signals.get(sentence_id)
    if signal:
        return signal.kind in _ONLY_TALK
    asked = talk.exchange_of_turn.get(talk.sentences[sentence_id].turn)
    return bool(asked and asked.discounted)


def _themes(names: Sequence[str], ties: _Ties) -> tuple[Theme, ...]:
    themes = [Theme(name, Evidence.of(ties.quotes("theme", name))) for name in names]
    themes.sort(key=lambda theme: (-theme.evidence.confirmed, -theme.evidence.suggested))
    return tuple(themes)


def _is_unthemed(signal: Signal, ties: _Ties) -> bool:
    return signal.problem and signal.id not in ties.themed


def _assumption(name: str, ties: _Ties, people: int) -> Assumption:
    tied = ties.quotes("supports", name)
    against = ties.quotes("contradicts", name)
    support = [quote for quote in tied if quote.id not in ties.only_talk]
    talk = [quote for quote in tied if quote.id in ties.only_talk]
    # Suggested support does not cancel talk that a person has confirmed.
    backed = {(quote.person, quote.is_confirmed) for quote in support}
    mere_talk = [
        quote
        for quote in talk
        if not backed & {(quote.person, True), (quote.person, quote.is_confirmed)}
    ]
    only_talk = attrs.evolve(Evidence.of(mere_talk), quotes=Evidence.of(talk).quotes)
    silent = people - len({quote.person for quote in (*tied, *against)})
    return Assumption(name, Evidence.of(support), Evidence.of(against), only_talk, silent)


def _evidence(talks: Sequence[Talk], is_wanted: Callable[[Talk, Signal], bool]) -> Evidence:
    heard = [(talk, signal) for talk in talks for signal in talk.review.signals]
    wanted = [(talk, signal) for talk, signal in heard if is_wanted(talk, signal)]
    wanted.sort(key=lambda pair: worth(pair[1]), reverse=True)
    return Evidence.of(talk.quote(signal.id) for talk, signal in wanted)


def _to_confirm(talks: Sequence[Talk]) -> tuple[Quote, ...]:
    quotes = [
        attrs.evolve(talk.quote(signal.id), kind=signal.kind, by=signal.by, score=signal.score)
        for talk in talks
        for signal in talk.review.to_confirm
    ]
    quotes.sort(key=lambda quote: -(quote.score or 0))
    return Evidence.of(quotes).quotes


def _is_of_today(talk: Talk, signal: Signal) -> bool:
    """A practice, or something that they paid. A price that they only name is neither."""
    names_money = "money" in signal.details
    if signal.kind != "practice" and not (signal.kind == "fact" and names_money):
        return False
    if signal.by == YOU and signal.kind == "practice":
        return True
    language = english()
    if language.unpaid_price.search(signal.text):
        return False
    if signal.kind == "fact":
        return bool(language.paying.search(signal.text))
    asked = talk.exchange_of_turn.get(signal.turn or 0)
    violations = asked.result.violations if asked else ()
    is_a_bid = names_money and any(found.category == "pricing-speculation" for found in violations)
    return not is_a_bid or bool(language.paying.search(signal.text))


def _tools(talks: Sequence[Talk]) -> tuple[tuple[str, int], ...]:
    """Once any call shows that a name is a tool, it counts wherever an answer has it."""
    known = [tool for talk in talks for signal in talk.review.signals for tool in signal.tools]
    order = {tool: rank for rank, tool in enumerate(dict.fromkeys(known))}
    uses: set[tuple[str, str]] = set()
    for talk in talks:
        answers = [turn.text for turn in talk.review.turns if turn.role == "interviewee"]
        named = set(_CAPITALISED.findall(" | ".join(answers)))
        named.update(tool for signal in talk.review.signals for tool in signal.tools)
        uses.update((tool, talk.person) for tool in named if tool in order)
    people = Counter(tool for tool, _ in uses)
    return tuple(sorted(people.items(), key=lambda pair: (-pair[1], order[pair[0]])))


def _techniques(reviews: Sequence[Review]) -> tuple[Technique, ...]:
    """The advice that most calls share comes first."""
    by_topic: dict[str, list[tuple[Advice, Review]]] = {}
    for review in reviews:
        for advice in review.advice:
            by_topic.setdefault(advice.topic, []).append((advice, review))
    commonest = sorted(by_topic.values(), key=len, reverse=True)
    return tuple(Technique(*cases[0], calls=len(cases)) for cases in commonest)
