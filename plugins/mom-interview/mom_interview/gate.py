"""What must be covered before an interview may call itself complete."""

from collections.abc import Callable

from mom_interview.phrases import is_only, phrase
from mom_interview.plan import Question
from mom_interview.state import State

Gap = tuple[str, Callable[[Question], bool]]
"""What is missing, and a test for the questions that would supply it."""


def categories(state: State) -> list[str]:
    return list(
        dict.fromkeys(answer.lens.partition("/")[0] for answer in state.given if answer.lens)
    )


def _in_category(name: str) -> Callable[[Question], bool]:
    return lambda question: question.lens.partition("/")[0] == name


def gaps(state: State) -> list[Gap]:
    gate, policy, language = state.plan.gate, state.policy, state.language
    if gate is None:
        return []
    found: list[Gap] = []
    settled = {answer.id for answer in state.given} | set(state.passed)
    if blocking := [
        each.id for each in state.plan.questions if each.blocking and each.id not in settled
    ]:
        found.append(
            (
                phrase("gap_blocking", language, ", ".join(blocking)),
                lambda question: question.id in blocking,
            )
        )
    missing = [name for name in gate.categories if name not in categories(state)]
    found += [(phrase("gap_category", language, name), _in_category(name)) for name in missing]
    wanted = gate.one_of_lenses
    if wanted and not any(answer.lens.rpartition("/")[2] in wanted for answer in state.given):
        found.append(
            (
                phrase("gap_lens", language, " / ".join(wanted)),
                lambda question: question.lens.rpartition("/")[2] in wanted,
            )
        )
    if state.count < policy.least:
        found.append((phrase("gap_count", language, state.count, policy.least), lambda _: True))
    if len(state.checks) < policy.checks:
        found.append((phrase("gap_check", language), lambda _: False))
    return found


def says_nothing_else(state: State, text: str) -> bool:
    return is_only(state.plan.gate.nothing_else if state.plan.gate else (), text)


def is_passed(state: State) -> bool:
    """Nothing is missing, and the very last word was an explicit "nothing else"."""
    last = state.answers[-1] if state.answers else None
    return bool(
        last and last.kind == "closing" and says_nothing_else(state, last.text) and not gaps(state)
    )
