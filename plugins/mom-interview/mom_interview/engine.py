"""The state machine. Each public function returns a new state, and touches nothing else."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy

from msgspec.structs import replace

from mom_core import MomError
from mom_interview import agenda, gate, slash
from mom_interview.phrases import NO, YES, bare, is_only, phrase
from mom_interview.plan import Approach, Option, Question, faults, worded
from mom_interview.probes import Hear, follow_ups
from mom_interview.replies import Reply, Unclear, understand
from mom_interview.state import Answer, Asking, State


def start(blank: State, detected: Mapping[str, tuple[str, str]]) -> State:
    """`detected` gives, by question id, an answer that is known already and where it was found."""
    state = deepcopy(blank)
    for question in state.plan.questions:
        if question.id in detected:
            text, where = detected[question.id]
            chosen = [
                at
                for at, each in enumerate(question.choices)
                if worded(each.label, state.language) == text
            ]
            _record(state, Asking(kind="plan", question=question), Reply(text, "detected", chosen))
            state.log.append(f"Skipped {question.id}: {where} says {text}.")
    return _advance(state)


def answer(before: State, line: str, hear: Hear) -> State:
    state, line = resume(before), " ".join(line.encode(errors="replace").decode().split())
    try:
        if commanded := slash.obeyed(state, line):
            return commanded
        after = _answered(slash.remembering(state), line[line.startswith("//") :], hear)
        return replace(after, earlier=[]) if after.finished else after
    except Unclear as unclear:
        return replace(state, message=str(unclear))


def add(
    before: State, questions: Sequence[Question], approaches: Sequence[Approach], source: str
) -> State:
    """The caller's own questions, to be asked next, and its approaches in place of the plan's."""
    state = resume(before) if before.current or before.finished else deepcopy(before)
    state.plan = replace(
        state.plan,
        questions=[*state.plan.questions, *questions],
        approaches=list(approaches or state.plan.approaches),
    )
    if found := faults(state.plan):
        # The position in the plan means nothing in the caller's own file, but the id does.
        raise MomError(f"{source}: {re.sub(r'^questions.[0-9]+.', 'the question', found[0])}")
    state.added += [question.id for question in questions]
    state.stopped &= not questions
    closing = state.current and state.current.kind in ("approach", "recap", "closing")
    return _advance(state) if closing else state


def leave(state: State) -> State:
    return state if state.finished else replace(state, status="partial")


def resume(state: State) -> State:
    if state.finished:
        raise MomError(
            f"this interview is {state.status} already; use `mom interview export`, or start another"
        )
    return replace(deepcopy(state), status="asking", message=None)


def _advance(state: State) -> State:
    state.current = agenda.next_question(state)
    state.status = "asking" if state.current else "complete"
    return state


def _answered(state: State, line: str, hear: Hear) -> State:
    asked = state.current
    assert asked
    if asked.kind in ("plan", "probe") and bare(line) in map(bare, state.plan.stop_words):
        if (short := state.policy.least - state.count) <= 0:
            state.log.append(f"Stopped at {asked.question.id}: the answer was “{line}”.")
            return _advance(replace(state, stopped=True, follow_ups=[]))
        line, state.message = "/skip", phrase("too_early", state.language, short)
    if asked.kind == "recap" and not asked.wants_words:
        line = "1" if bare(line) in YES else "2" if is_only(NO, line) else line
    if (
        asked.kind == "closing"
        and state.plan.gate
        and is_only(NO, line)
        and not gate.says_nothing_else(state, line)
    ):
        raise Unclear(phrase("say_it", state.language, state.plan.gate.nothing_else[0]))
    reply = understand(asked, line, state.language)
    if reply.other and not reply.text:
        return replace(state, current=replace(asked, wants_words=True))
    if asked.kind == "approach" and reply.other:
        _no_approach_yet(state, asked, reply)
    elif asked.kind in ("recap", "correction"):
        _recapped(state, asked, reply)
    else:
        recorded = _record(state, asked, reply)
        if asked.kind == "closing" and (
            reply.how == "skipped" or gate.says_nothing_else(state, reply.text)
        ):
            _at_the_gate(state)
        elif asked.kind != "approach":
            if asked.kind == "closing" and state.plan.gate:
                state.message = phrase("noted", state.language, state.plan.gate.nothing_else[0])
            state.follow_ups[:0] = list(follow_ups(state, asked, recorded, reply, hear))
    return _advance(state)


def _record(state: State, asked: Asking, reply: Reply) -> Answer:
    question = asked.question
    counting_probes = [probe.name for probe in state.plan.probes if probe.counts]
    recorded = Answer(
        id=question.id,
        kind=asked.kind,
        topic=agenda.topic_of(question, state.language),
        question=worded(question.text, state.language),
        text=reply.text,
        how=reply.how,
        chosen=[worded(question.choices[at].label, "en") for at in reply.chosen],
        lens=question.lens,
        summary=question.summary,
        parent=asked.parent,
        counts=reply.how != "detected"
        and (asked.kind in ("plan", "extra") or asked.probe in counting_probes),
    )
    if asked.kind in ("plan", "approach") and (old := state.answer_to(question.id)):
        if reply.how == "skipped":
            return old
        state.log.append(f"Replaced the answer to {old.id}, which was “{old.text}”.")
        state.answers = [each for each in state.answers if old.id not in (each.id, each.parent)]
    state.answers.append(recorded)
    return recorded


def _no_approach_yet(state: State, asked: Asking, reply: Reply) -> None:
    """Their words are kept each round. After the last, the recommended one stands, and the recap can change it."""
    remark = replace(
        asked.question,
        id=f"{agenda.APPROACH}.{len(state.answers)}",
        topic=phrase("remark", state.language),
    )
    _record(state, replace(asked, kind="extra", question=remark), reply).counts = False
    if asked.round < state.plan.approach_rounds:
        again = replace(asked.question, text=phrase("approach_again", state.language, reply.text))
        state.follow_ups.append(
            replace(asked, question=again, round=asked.round + 1, wants_words=False)
        )
    else:
        state.log.append(
            f"No approach was chosen in {asked.round} rounds, so the recommended one stands."
        )
        _record(state, asked, understand(replace(asked, wants_words=False), "", state.language))


def _recapped(state: State, asked: Asking, reply: Reply) -> None:
    language = state.language
    answers = [each for each in state.answers if each.kind in ("plan", "approach")]
    if reply.other:
        note = Question(
            id=f"@correction.{len(state.answers)}",
            topic=phrase("correction", language),
            text=phrase("correction", language),
        )
        _record(state, Asking(kind="correction", question=note), reply)
    elif asked.kind == "recap" and reply.chosen == [1]:
        options: list[str | Option] = [
            Option(label=each.topic, description=each.text) for each in answers
        ]
        question = Question(
            id="@correction", text=phrase("which_answer", language), options=options
        )
        state.follow_ups.append(
            Asking(kind="correction", question=question, wants_words=not options)
        )
    elif asked.kind == "recap":
        _record(state, asked, reply)
    elif reply.chosen:
        again = [each for each in state.plan.questions if each.id == answers[reply.chosen[0]].id]
        state.follow_ups.append(agenda.put(state, again[0]) if again else agenda.approaches(state))


def _at_the_gate(state: State) -> None:
    """A failed gate names what is missing, and asks one more question: one that fills a gap, if there is one."""
    if not (gaps := gate.gaps(state)) or state.plan.gate is None:
        return
    state.message = phrase("gate", state.language, "; ".join(what for what, _ in gaps))
    skipped = {answer.id for answer in state.answers if answer.how == "skipped"}
    fresh = [
        question for question in agenda.remaining(state) if not agenda.why_not(state, question)
    ]
    askable = [*fresh, *(question for question in state.plan.questions if question.id in skipped)]
    if (
        useful := [question for _, fills in gaps for question in askable if fills(question)]
        or fresh
    ):
        state.follow_ups.append(agenda.put(state, useful[0]))
    else:
        more = Question(
            id=f"@more.{len(state.answers)}",
            topic=phrase("more", state.language),
            text=state.plan.gate.one_more,
        )
        state.follow_ups.append(Asking(kind="extra", question=more))
