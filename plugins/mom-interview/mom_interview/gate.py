"""What must be covered before an interview may call itself complete."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from mom_interview.matching import is_only
from mom_interview.phrases import phrase
from mom_interview.plan import Gate, Question, lens_category, lens_name
from mom_interview.state import State


class Shortfall(Struct):
    """Something that the gate requires and the interview does not have yet."""

    description: str
    is_helped_by: Callable[[Question], bool]
    """Whether an answer to that question would go towards making it up."""


def is_passed(state: State) -> bool:
    """Whether nothing is missing, and the very last answer was an explicit "nothing else"."""
    if not state.answers:
        return False
    last = state.answers[-1]
    return last.kind == "closing" and says_nothing_else(state, last.text) and not shortfalls(state)


def says_nothing_else(state: State, text: str) -> bool:
    return state.plan.gate is not None and is_only(state.plan.gate.nothing_else, text)


def covered_categories(state: State) -> list[str]:
    """The lens categories that have an answer, each once, in the order of their first answers."""
    categories = [lens_category(answer.lens) for answer in state.given if answer.lens]
    return list(dict.fromkeys(categories))


def shortfalls(state: State) -> list[Shortfall]:
    gate = state.plan.gate
    if gate is None:
        return []
    return [
        *_unanswered_blockers(state),
        *_uncovered_categories(state, gate),
        *_uncovered_lenses(state, gate),
        *_unmet_minimums(state),
    ]


def describe(missing: list[Shortfall]) -> str:
    return "; ".join(shortfall.description for shortfall in missing)


def _unanswered_blockers(state: State) -> Iterator[Shortfall]:
    settled = {answer.id for answer in state.given} | set(state.passed)
    blocking = [question.id for question in state.plan.questions if question.blocking]
    unanswered = [question_id for question_id in blocking if question_id not in settled]
    if unanswered:
        description = phrase("gap_blocking", state.language, ", ".join(unanswered))
        yield Shortfall(description, lambda question: question.id in unanswered)


def _uncovered_categories(state: State, gate: Gate) -> Iterator[Shortfall]:
    covered = covered_categories(state)
    for category in gate.categories:
        if category not in covered:
            description = phrase("gap_category", state.language, category)
            yield Shortfall(description, _test_for_category(category))


def _test_for_category(category: str) -> Callable[[Question], bool]:
    return lambda question: lens_category(question.lens) == category


def _uncovered_lenses(state: State, gate: Gate) -> Iterator[Shortfall]:
    wanted = gate.one_of_lenses
    is_covered = any(lens_name(answer.lens) in wanted for answer in state.given)
    if wanted and not is_covered:
        description = phrase("gap_lens", state.language, " / ".join(wanted))
        yield Shortfall(description, lambda question: lens_name(question.lens) in wanted)


def _unmet_minimums(state: State) -> Iterator[Shortfall]:
    policy = state.policy
    if state.count < policy.least:
        description = phrase("gap_count", state.language, state.count, policy.least)
        yield Shortfall(description, is_helped_by=lambda question: True)
    if len(state.checks) < policy.checks:
        # No answer helps here, because a check is reported with /checked.
        description = phrase("gap_check", state.language)
        yield Shortfall(description, is_helped_by=lambda question: False)
