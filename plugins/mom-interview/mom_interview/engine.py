"""The steps that an interview can take.

No function here changes the state that it is given, reads a file or prints. So the terminal and
the JSON commands can share them.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from msgspec.structs import replace

from mom_core import MomError
from mom_interview import agenda, answering, slash
from mom_interview.matching import tidied
from mom_interview.plan import Approach, Question, worded
from mom_interview.probes import FindSignals
from mom_interview.replies import Reply, Unclear
from mom_interview.state import Asking, State
from mom_interview.surroundings import Detected
from mom_interview.validation import faults

_KINDS_AFTER_THE_PLAN = ("approach", "recap", "closing")


def start(blank: State, detected: Mapping[str, Detected]) -> State:
    """Records the answers that are known already, by question id, and puts the first question."""
    state = deepcopy(blank)
    for question in state.plan.questions:
        if question.id in detected:
            _record_detected(state, question, detected[question.id])
    _advance(state)
    return state


def answer(before: State, line: str, find_signals: FindSignals) -> State:
    """Takes one typed line. If it is unclear, the same question is put again with a message."""
    state = resume(before)
    line = tidied(line)
    try:
        after_command = slash.obey(state, line)
        if after_command is not None:
            return after_command
        return _after_answer(state, slash.unescaped(line), find_signals)
    except Unclear as unclear:
        return replace(state, message=str(unclear))


def add(
    before: State, questions: Sequence[Question], approaches: Sequence[Approach], source: str
) -> State:
    """Adds the caller's questions, to be asked next. Its approaches replace those of the plan."""
    has_started = before.current is not None or before.finished
    state = resume(before) if has_started else deepcopy(before)

    state.plan.questions.extend(questions)
    if approaches:
        state.plan.approaches = list(approaches)
    found = faults(state.plan)
    if found:
        raise MomError(f"{source}: {found[0].in_additions()}")

    if questions:
        state.added.extend(question.id for question in questions)
        state.stopped = False
    if state.current and state.current.kind in _KINDS_AFTER_THE_PLAN:
        # The interview was winding up, and what was added must be asked or offered first.
        _advance(state)
    return state


def leave(state: State) -> State:
    if state.finished:
        return state
    return replace(state, status="partial")


def resume(state: State) -> State:
    """A copy that is ready for the next answer, and that the caller is free to change."""
    if state.finished:
        advice = "use `mom interview export`, or start another"
        raise MomError(f"this interview is {state.status} already; {advice}")
    return replace(deepcopy(state), status="asking", message=None)


def _record_detected(state: State, question: Question, detected: Detected) -> None:
    labels = [worded(option.label, state.language) for option in question.choices]
    chosen = [index for index, label in enumerate(labels) if label == detected.text]
    reply = Reply(detected.text, how="detected", chosen=chosen)
    answering.record(state, Asking(kind="plan", question=question), reply)
    state.log.append(f"Skipped {question.id}: {detected.file} says {detected.text}.")


def _after_answer(before: State, line: str, find_signals: FindSignals) -> State:
    state = slash.remembering(before)
    is_answered = answering.take(state, line, find_signals)
    if is_answered:
        _advance(state)
    if state.finished:
        # A finished interview takes no /back, so its file need not keep the earlier moments.
        state.earlier = []
    return state


def _advance(state: State) -> None:
    state.current = agenda.next_question(state)
    state.status = "asking" if state.current else "complete"
