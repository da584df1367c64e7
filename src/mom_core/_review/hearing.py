"""What the phrases and a listener make of an interview, before any person has had their say."""

from typing import NamedTuple

import attrs

from mom_core._model.listening import PHRASES, Label, Listener
from mom_core._review.interview import Interview
from mom_core._review.listeners import Listeners
from mom_core._review.phrases import Found, Phrases, kind_among, without_openings
from mom_core._review.rounds import Round, rounds_of
from mom_core._rules.signal_kinds import PITCHES


class Suggestion(NamedTuple):
    label: Label
    by: str


@attrs.frozen(eq=False)
class Hearing:
    """It is the slow part of a review, and no mark on a sentence's kind changes it."""

    interview: Interview
    rounds: list[Round]
    found: dict[int, Found]
    """By the index of each sentence, as are the suggestions."""
    suggestions: dict[int, Suggestion]
    listener: Listener
    questions: int


def hear(interview: Interview, phrases: Phrases, listeners: Listeners) -> Hearing:
    rounds = list(rounds_of(interview, phrases))
    found = _found_by_phrases(interview, rounds, phrases)
    by_phrases = [_label(index, its.categories) for index, its in sorted(found.items())]
    call = attrs.evolve(interview.as_call(), by_phrases=tuple(filter(None, by_phrases)))
    listener, labels = listeners.labels(call)
    suggestions = {index: Suggestion(label, listener.name) for index, label in labels.items()}
    if listener is not PHRASES:
        for index, its in found.items():
            own = _label(index, its.own_categories)
            if own:
                has_problem = own.problem or (index in labels and labels[index].problem)
                own = attrs.evolve(own, problem=has_problem)
                suggestions[index] = Suggestion(own, PHRASES.name)
    asked = [interview.results[turn] for round_ in rounds for turn in round_.prompts]
    questions = sum(
        bool(result.violations) or phrases.language.asks(result.question) for result in asked
    )
    return Hearing(interview, rounds, found, suggestions, listener, questions)


def _label(index: int, categories: frozenset[str]) -> Label | None:
    kind = kind_among(categories)
    if kind or PITCHES in categories:
        return Label(index, kind, problem="problem" in categories, pitch=PITCHES in categories)
    return None


def _found_by_phrases(
    interview: Interview, rounds: list[Round], phrases: Phrases
) -> dict[int, Found]:
    texts_of_turn: dict[int, dict[int, str]] = {}
    for index, sentence in enumerate(interview.sentences):
        texts_of_turn.setdefault(sentence.turn, {})[index] = sentence.text
    found: dict[int, Found] = {}
    for round_ in rounds:
        if PITCHES in round_.moves:
            found |= _the_pitch(texts_of_turn[round_.moves[PITCHES]], phrases)
        settings = round_.settings
        for turn in round_.answers:
            texts = texts_of_turn.get(turn, {})
            findings = phrases.find_in_answer(list(texts.values()), settings)
            found.update(zip(texts, findings, strict=True))
            settings = without_openings(settings)
    return found


def _the_pitch(texts: dict[int, str], phrases: Phrases) -> dict[int, Found]:
    """The sentence of a turn that pitches. If only the turn as a whole does, it is the longest."""
    findings = {index: phrases.find(text) for index, text in texts.items()}
    best = max(texts, key=lambda index: (PITCHES in findings[index].categories, len(texts[index])))
    only_pitch = frozenset([PITCHES])
    return {best: Found(only_pitch, findings[best].own_categories & only_pitch)}
