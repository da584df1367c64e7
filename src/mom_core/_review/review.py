"""Lays what people decided over what was heard, and works out one call's figures from that."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

import attrs

from mom_core._model.listening import Label
from mom_core._model.script import Turn
from mom_core._review.advice import advice_for
from mom_core._review.hearing import Hearing, Suggestion
from mom_core._review.interview import Interview
from mom_core._review.model import Exchange, Review, Signal, Tie, Verdict
from mom_core._review.phrases import Found
from mom_core._review.rounds import Round
from mom_core._rules.signal_kinds import ASKS_FOR_COMMITMENT, ASKS_FOR_SPECIFICS, POLITENESS

NO_KIND = "none"
_MOST_DOUBTFUL = 0.1
_WHY_NO_SHARE = {
    "notes": "these are notes, not every word",
    "guessed": "who says each sentence is a guess",
}


class Ruling(NamedTuple):
    """What a mark says that a sentence is. It has no view where a field is None."""

    kind: str | None
    problem: bool | None
    by: str


@attrs.frozen
class Decisions:
    rulings: Mapping[int, Ruling] = attrs.field(factory=dict)
    """By the index of each sentence."""
    ties: tuple[Tie, ...] = ()
    person: str | None = None
    verdict: Verdict | None = None


class _Talk(NamedTuple):
    share: float | None = None
    longest_monologue: int | None = None
    monologue_turn: int | None = None


def review_of(hearing: Hearing, decisions: Decisions) -> Review:
    interview = hearing.interview
    exchanges = [
        Exchange(turn, interview.results[turn], round_.answers)
        for round_ in hearing.rounds
        for turn in round_.prompts
    ]
    signals, to_confirm = _signals(hearing, decisions.rulings, exchanges)
    pitches = [
        sentence
        for index, sentence in enumerate(interview.sentences)
        if index in hearing.suggestions and hearing.suggestions[index].label.pitch
        if sentence.role != "interviewee"
    ]
    is_notes = interview.layout == "notes"
    withheld = _WHY_NO_SHARE.get(interview.layout) or _why_unreliable(interview)
    talk = _Talk() if withheld else _talk(interview.turns)
    asks = [round_.moves.get(ASKS_FOR_COMMITMENT) for round_ in hearing.rounds]
    review = Review(
        path=interview.path,
        turns=interview.turns,
        interviewers=interview.interviewers,
        why=interview.why,
        questions=hearing.questions,
        talk_share=talk.share,
        withheld=withheld,
        longest_monologue=talk.longest_monologue,
        monologue_turn=talk.monologue_turn,
        flagged=tuple(exchange for exchange in exchanges if exchange.result.violations),
        kept=tuple(exchange for exchange in exchanges if exchange.result.kept),
        signals=tuple(signals),
        missed_follow_ups=() if is_notes else tuple(_missed_follow_ups(hearing.rounds, signals)),
        commitment_ask=next((turn for turn in asks if turn is not None), None),
        part=interview.part,
        pitch_turn=pitches[0].turn if pitches else None,
        exchanges=tuple(exchanges),
        is_notes=is_notes,
        title=interview.title,
        unread=(*interview.unread, *interview.languages.doubts(hearing.listener)),
        sentences=interview.sentences,
        pitches=tuple(pitches),
        listener=hearing.listener.name,
        to_confirm=tuple(to_confirm),
        ties=decisions.ties,
        person=decisions.person,
        verdict=decisions.verdict,
    )
    if interview.languages.of_questions:
        # These rest on what the English phrases made of the questions.
        return attrs.evolve(review, missed_follow_ups=())
    return attrs.evolve(review, advice=advice_for(review))


def _signals(
    hearing: Hearing, rulings: Mapping[int, Ruling], exchanges: Sequence[Exchange]
) -> tuple[list[Signal], list[Signal]]:
    """Those that count, and those that are only put to a person."""
    poorly_asked = {turn for asked in exchanges if asked.discounted for turn in asked.answers}
    signals: list[Signal] = []
    to_confirm: list[Signal] = []
    for index, sentence in enumerate(hearing.interview.sentences):
        suggestion = _ruled(hearing.suggestions.get(index), rulings.get(index), index)
        if not suggestion or sentence.role == "interviewer":
            continue
        label = suggestion.label
        counted_kind = None if label.is_doubtful else label.kind
        if label.problem or label.kind == "problem":
            counted_kind = counted_kind or "problem"
        doubtful_kind = label.kind if label.is_doubtful else None
        found = hearing.found.get(index, Found())
        for kind, collected in ((counted_kind, signals), (doubtful_kind, to_confirm)):
            if kind:
                signal = attrs.evolve(
                    found.signal(kind, sentence.text, sentence.span),
                    location=sentence.location,
                    turn=sentence.turn,
                    discounted=kind in POLITENESS and sentence.turn in poorly_asked,
                    problem=label.problem or kind == "problem",
                    id=sentence.id,
                    by=suggestion.by,
                    score=label.score,
                )
                collected.append(signal)
    return signals, to_confirm


def _ruled(suggestion: Suggestion | None, ruling: Ruling | None, index: int) -> Suggestion | None:
    if not ruling:
        return suggestion
    heard = suggestion.label if suggestion else Label(index)
    if ruling.kind == NO_KIND:
        return Suggestion(Label(index, problem=bool(ruling.problem)), ruling.by)
    was_problem = heard.problem or heard.kind == "problem"
    problem = was_problem if ruling.problem is None else ruling.problem
    if ruling.kind:
        return Suggestion(Label(index, ruling.kind, problem=problem), ruling.by)
    # Deciding that it names a problem confirms nothing about its other kind.
    if suggestion and heard.kind not in (None, "problem"):
        return Suggestion(attrs.evolve(heard, problem=problem), suggestion.by)
    return Suggestion(Label(index, problem=problem), ruling.by)


def _missed_follow_ups(rounds: Sequence[Round], signals: Sequence[Signal]) -> Iterator[Signal]:
    first_fluff: dict[int | None, Signal] = {}
    for signal in signals:
        if signal.kind == "fluff":
            first_fluff.setdefault(signal.turn, signal)
    for this, following in zip_longest(rounds, rounds[1:]):
        fluff = [first_fluff[turn] for turn in this.answers if turn in first_fluff]
        if fluff and not (following and ASKS_FOR_SPECIFICS in following.moves):
            yield fluff[0]


def _words_by_role(turns: Sequence[Turn]) -> Counter[str]:
    words = Counter[str]()
    for turn in turns:
        words[turn.role] += len(turn.text.split())
    return words


def _why_unreliable(interview: Interview) -> str | None:
    words = _words_by_role(interview.turns)
    if not interview.interviewers:
        return "the labels do not show who the interviewer is"
    if words["unknown"] > _MOST_DOUBTFUL * words.total():
        return f"{words['unknown'] / words.total():.0%} of the words have no sure speaker"
    return None if words["interviewee"] else "every turn is labelled as the interviewer's"


def _talk(turns: Sequence[Turn]) -> _Talk:
    words_by_start = {}
    for role, run in groupby(range(len(turns)), lambda index: turns[index].role):
        if role == "interviewer":
            indexes = list(run)
            words_by_start[indexes[0]] = sum(len(turns[index].text.split()) for index in indexes)
    start = max(words_by_start, key=words_by_start.__getitem__)
    words = _words_by_role(turns)
    return _Talk(round(words["interviewer"] / words.total(), 4), words_by_start[start], start)
