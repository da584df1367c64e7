"""Follows a call: what was just asked, and whether the idea has been floated yet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._model.results import LintResult
from mom_core._model.script import Turn
from mom_core._review.signals import Listener
from mom_core._rules import linker, signal_kinds

_SETTING_AFTER = {
    signal_kinds.ASKS_FOR_SPECIFICS: linker.ASKED_ABOUT_PAST,
    signal_kinds.ASKS_ABOUT_NOW: linker.ASKED_ABOUT_NOW,
    signal_kinds.ASKS_FOR_COMMITMENT: linker.AFTER_ASK,
    signal_kinds.ASKS_FOR_VERDICT: linker.ASKED_FOR_VERDICT,
}
_MURMUR_WORDS, _PROBE_WORDS = 5, 8
_HINT_LASTS = (
    3  # In rounds. A pitch colours the rest of the call, but a hint at the idea is soon forgotten.
)


class Round(NamedTuple):
    """What the interviewers said in one go, and the turns that answer it. Both index the call's turns."""

    prompts: tuple[int, ...]
    answers: tuple[int, ...]
    moves: dict[str, int]
    """Each category of signal in the prompts, with its first turn."""
    settings: tuple[str, ...]


def rounds(
    turns: Sequence[Turn], results: dict[int, LintResult], listener: Listener, language: Language
) -> Iterator[Round]:
    pitched, reacting, since_hint = False, False, _HINT_LASTS
    for prompts, answers in _grouped(turns, results, listener, language):
        moves: dict[str, int] = {}
        for at in prompts:
            found = (*results[at].violations, *results[at].kept)
            is_pitch = any(
                each.category == "pitch" and each.severity != "warning" for each in found
            )
            for category in listener.categories(results[at].question) | (
                {signal_kinds.PITCHES} if is_pitch else set()
            ):
                moves.setdefault(category, at)
        is_probe = sum(len(turns[at].text.split()) for at in prompts) <= _PROBE_WORDS and not moves
        raised = not moves.keys().isdisjoint([signal_kinds.PITCHES, signal_kinds.FLOATS_IDEA])
        reacting = raised or (reacting and is_probe)  # "Why is that?" stays on the subject.
        pitched, since_hint = (
            pitched or signal_kinds.PITCHES in moves,
            0 if reacting else since_hint + 1,
        )
        floated = pitched or since_hint < _HINT_LASTS
        settings = [setting for category, setting in _SETTING_AFTER.items() if category in moves]
        settings += [linker.AFTER_PITCH] * floated + [linker.REACTING] * reacting
        yield Round(tuple(prompts), tuple(answers), moves, tuple(settings))


def _grouped(
    turns: Sequence[Turn], results: dict[int, LintResult], listener: Listener, language: Language
) -> list[tuple[list[int], list[int]]]:
    """A murmur such as "mm-hmm" neither ends an answer nor follows it up."""
    groups: list[tuple[list[int], list[int]]] = [([], [])]
    for at, turn in enumerate(turns):
        result = results.get(at)
        if result and (
            result.violations
            or result.kept
            or language.asks(result.question)
            or len(result.question.split()) > _MURMUR_WORDS
            or signal_kinds.ASKS_FOR_COMMITMENT in listener.categories(result.question)
        ):
            if groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].append(at)
        elif turn.role != "interviewer":
            groups[-1][1].append(at)
    return groups
