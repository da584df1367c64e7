"""Follows a call: what was just asked, and whether the idea has been floated yet."""

from collections.abc import Iterator
from typing import NamedTuple

from mom_core._model.results import LintResult
from mom_core._review.interview import Interview
from mom_core._review.phrases import Phrases
from mom_core._rules import linker, signal_kinds

_SETTING_AFTER = {
    signal_kinds.ASKS_FOR_SPECIFICS: linker.ASKED_ABOUT_PAST,
    signal_kinds.ASKS_ABOUT_NOW: linker.ASKED_ABOUT_NOW,
    signal_kinds.ASKS_FOR_COMMITMENT: linker.AFTER_ASK,
    signal_kinds.ASKS_FOR_VERDICT: linker.ASKED_FOR_VERDICT,
}
_MOST_WORDS_IN_A_MURMUR = 5
_MOST_WORDS_IN_A_PROBE = 8
_ROUNDS_THAT_A_HINT_LASTS = 3
"""A pitch colours the rest of the call, but a hint at the idea is soon forgotten."""


class Round(NamedTuple):
    """What the interviewers said in one go, and what answers it. Both index the call's turns."""

    prompts: tuple[int, ...]
    answers: tuple[int, ...]
    moves: dict[str, int]
    """Each category of signal in the prompts, with its first turn."""
    settings: tuple[str, ...]


def rounds_of(interview: Interview, phrases: Phrases) -> Iterator[Round]:
    moves_of_turn = {turn: _moves(result, phrases) for turn, result in interview.results.items()}
    has_pitched = False
    is_reacting = False
    rounds_since_hint = _ROUNDS_THAT_A_HINT_LASTS
    for prompts, answers in _grouped(interview, moves_of_turn, phrases):
        moves: dict[str, int] = {}
        for turn in prompts:
            for move in moves_of_turn[turn]:
                moves.setdefault(move, turn)
        words = sum(len(interview.turns[turn].text.split()) for turn in prompts)
        # A short probe, such as "Why is that?", stays on the subject.
        is_probe = words <= _MOST_WORDS_IN_A_PROBE and not moves
        raises_idea = signal_kinds.PITCHES in moves or signal_kinds.FLOATS_IDEA in moves
        is_reacting = raises_idea or (is_reacting and is_probe)
        has_pitched = has_pitched or signal_kinds.PITCHES in moves
        rounds_since_hint = 0 if is_reacting else rounds_since_hint + 1

        settings = [setting for move, setting in _SETTING_AFTER.items() if move in moves]
        if has_pitched or rounds_since_hint < _ROUNDS_THAT_A_HINT_LASTS:
            settings.append(linker.AFTER_PITCH)
        if is_reacting:
            settings.append(linker.REACTING)
        yield Round(tuple(prompts), tuple(answers), moves, tuple(settings))


def _moves(result: LintResult, phrases: Phrases) -> set[str]:
    moves = set(phrases.find(result.question).categories)
    for violation in (*result.violations, *result.kept):
        if violation.category == "pitch" and violation.severity != "warning":
            moves.add(signal_kinds.PITCHES)
    return moves


def _grouped(
    interview: Interview, moves_of_turn: dict[int, set[str]], phrases: Phrases
) -> list[tuple[list[int], list[int]]]:
    """A murmur such as "mm-hmm" neither ends an answer nor follows it up."""
    prompts: list[int] = []
    answers: list[int] = []
    groups = [(prompts, answers)]
    for index, turn in enumerate(interview.turns):
        result = interview.results.get(index)
        if result and not _is_murmur(result, moves_of_turn[index], phrases):
            if answers:
                prompts = []
                answers = []
                groups.append((prompts, answers))
            prompts.append(index)
        elif turn.role != "interviewer":
            answers.append(index)
    return groups


def _is_murmur(result: LintResult, moves: set[str], phrases: Phrases) -> bool:
    if result.violations or result.kept or signal_kinds.ASKS_FOR_COMMITMENT in moves:
        return False
    is_short = len(result.question.split()) <= _MOST_WORDS_IN_A_MURMUR
    return is_short and not phrases.language.asks(result.question)
