"""What an answer does to the interview, for each kind of question.

These functions change the state in place. The engine gives them a copy.
"""

from msgspec.structs import replace

from mom_interview import agenda, gate, probes
from mom_interview.matching import is_one_of, is_only
from mom_interview.phrases import phrase
from mom_interview.plan import Gate, Option, Question, worded
from mom_interview.probes import FindSignals
from mom_interview.replies import Reply, Unclear, default_reply, understand
from mom_interview.state import Answer, Asking, State

_YES_IN_ENGLISH = ("yes", "y", "yep", "yeah", "ok", "okay", "right", "correct")
_YES_IN_KOREAN = ("네", "예", "응", "맞아요", "맞습니다")
_YES = (*_YES_IN_ENGLISH, *_YES_IN_KOREAN, "that's right", "looks good", "lgtm")
_NO = ("no", "n", "nope", "not quite", "wrong", "아니", "아니요", "아뇨")

# The recap has two options: "Confirm", and then "Correct something".
_KEY_TO_CONFIRM = "1"
_KEY_TO_CORRECT = "2"
_INDEX_TO_CORRECT = 1


def take(state: State, line: str, find_signals: FindSignals) -> bool:
    """Takes the line as the answer to the current question.

    Returns False if the question stays open, because the person has chosen Other and must still
    say what. Raises `Unclear` if the line is no answer.
    """
    asked = state.current
    assert asked
    if asked.kind in ("plan", "probe") and is_one_of(state.plan.stop_words, line):
        _take_stop_word(state, asked, line)
        return True

    reply = _reply_to(state, asked, line)
    if reply.is_other and not reply.text:
        state.current = replace(asked, wants_words=True)
        return False

    if asked.kind == "approach":
        _take_approach(state, asked, reply)
    elif asked.kind in ("recap", "correction"):
        _take_recap(state, asked, reply)
    elif asked.kind == "closing":
        _take_closing(state, asked, reply, find_signals)
    else:
        _record_and_probe(state, asked, reply, find_signals)
    return True


def record(state: State, asked: Asking, reply: Reply) -> Answer:
    """Adds the answer. If the question had one already, that goes, and its follow-ups with it."""
    question = asked.question
    answer = Answer(
        id=question.id,
        kind=asked.kind,
        topic=question.topic_in(state.language),
        question=worded(question.text, state.language),
        text=reply.text,
        how=reply.how,
        chosen=[question.choices[index].name for index in reply.chosen],
        lens=question.lens,
        summary=question.summary,
        parent=asked.parent,
        counts=_counts(state, asked, reply),
    )
    old = state.answer_to(question.id)
    if old and asked.kind in ("plan", "approach"):
        if reply.how == "skipped":
            # To skip a question that is asked again is to leave its answer as it was.
            return old
        state.log.append(f"Replaced the answer to {old.id}, which was “{old.text}”.")
        state.answers = [kept for kept in state.answers if old.id not in (kept.id, kept.parent)]
    state.answers.append(answer)
    return answer


def _counts(state: State, asked: Asking, reply: Reply) -> bool:
    if reply.how == "detected":
        return False
    if asked.kind in ("plan", "extra"):
        return True
    return any(probe.counts and probe.name == asked.probe for probe in state.plan.probes)


def _reply_to(state: State, asked: Asking, line: str) -> Reply:
    """Understands the line. A plain yes or no has a meaning of its own for two questions."""
    if asked.kind == "recap" and not asked.wants_words:
        if is_one_of(_YES, line):
            line = _KEY_TO_CONFIRM
        elif is_only(_NO, line):
            line = _KEY_TO_CORRECT
    if asked.kind == "closing" and state.plan.gate:
        # A bare "no" is too easily said to end the interview, and is no requirement to record.
        is_bare_no = is_only(_NO, line) and not gate.says_nothing_else(state, line)
        if is_bare_no:
            raise Unclear(phrase("say_it", state.language, state.plan.gate.nothing_else[0]))
    return understand(asked, line, state.language)


def _record_and_probe(state: State, asked: Asking, reply: Reply, find_signals: FindSignals) -> None:
    answer = record(state, asked, reply)
    new_follow_ups = probes.follow_ups(state, asked, answer, reply, find_signals)
    state.follow_ups = new_follow_ups + state.follow_ups


def _take_stop_word(state: State, asked: Asking, line: str) -> None:
    """Ends the plan's questions. If there are too few answers so far, it skips only this one."""
    still_needed = state.policy.least - state.count
    if still_needed > 0:
        state.message = phrase("too_early", state.language, still_needed)
        record(state, asked, Reply("", how="skipped"))
        return
    state.log.append(f"Stopped at {asked.question.id}: the answer was “{line}”.")
    state.stopped = True
    state.follow_ups = []


def _take_approach(state: State, asked: Asking, reply: Reply) -> None:
    """If the person picks none, their words are kept and the approaches are offered again.

    After the last round the recommended one is taken. They can still change it at the recap.
    """
    if not reply.is_other:
        record(state, asked, reply)
        return
    _record_remark(state, asked, reply)
    if asked.round < state.plan.approach_rounds:
        text = phrase("approach_again", state.language, reply.text)
        question = replace(asked.question, text=text)
        again = replace(asked, question=question, round=asked.round + 1, wants_words=False)
        state.follow_ups.append(again)
    else:
        state.log.append(
            f"No approach was chosen in {asked.round} rounds, so the recommended one stands."
        )
        record(state, asked, default_reply(asked.question, state.language))


def _record_remark(state: State, asked: Asking, reply: Reply) -> None:
    question = replace(
        asked.question,
        id=_numbered_id(state, agenda.APPROACH),
        topic=phrase("remark", state.language),
    )
    remark = record(state, replace(asked, kind="extra", question=question), reply)
    remark.counts = False


def _take_recap(state: State, asked: Asking, reply: Reply) -> None:
    """Takes the answer to the recap, or to the question of which answer is wrong."""
    if reply.is_other:
        _record_correction(state, reply)
    elif asked.kind == "correction":
        if reply.chosen:
            wrong_answer = _correctable_answers(state)[reply.chosen[0]]
            state.follow_ups.append(_ask_again(state, wrong_answer))
    elif reply.chosen == [_INDEX_TO_CORRECT]:
        state.follow_ups.append(_ask_which_is_wrong(state))
    else:
        record(state, asked, reply)


def _correctable_answers(state: State) -> list[Answer]:
    return [answer for answer in state.answers if answer.kind in ("plan", "approach")]


def _ask_which_is_wrong(state: State) -> Asking:
    options: list[str | Option] = [
        Option(label=answer.topic, description=answer.text)
        for answer in _correctable_answers(state)
    ]
    text = phrase("which_answer", state.language)
    question = Question(id="@correction", text=text, options=options)
    return Asking(kind="correction", question=question, wants_words=not options)


def _ask_again(state: State, answer: Answer) -> Asking:
    question = state.plan.question_with_id(answer.id)
    if question is None:
        # The approach is the only correctable answer whose question is not in the plan.
        return agenda.offer_approaches(state)
    return agenda.put(state, question)


def _record_correction(state: State, reply: Reply) -> None:
    """A correction in the person's own words is kept as a note beside the other answers."""
    title = phrase("correction", state.language)
    note = Question(id=_numbered_id(state, "@correction"), topic=title, text=title)
    record(state, Asking(kind="correction", question=note), reply)


def _take_closing(state: State, asked: Asking, reply: Reply, find_signals: FindSignals) -> None:
    has_more_to_say = reply.how != "skipped" and not gate.says_nothing_else(state, reply.text)
    if has_more_to_say:
        _record_and_probe(state, asked, reply, find_signals)
        if state.plan.gate:
            state.message = phrase("noted", state.language, state.plan.gate.nothing_else[0])
        return
    record(state, asked, reply)
    missing = gate.shortfalls(state)
    if state.plan.gate and missing:
        state.message = phrase("gate", state.language, gate.describe(missing))
        state.follow_ups.append(_one_more_question(state, state.plan.gate, missing))


def _one_more_question(state: State, failed_gate: Gate, missing: list[gate.Shortfall]) -> Asking:
    """A question that helps with what is missing, else any unasked one, else an open one."""
    unasked = [
        question
        for question in agenda.remaining(state)
        if not agenda.reason_to_pass_over(state, question)
    ]
    skipped_ids = {answer.id for answer in state.answers if answer.how == "skipped"}
    skipped = [question for question in state.plan.questions if question.id in skipped_ids]
    for shortfall in missing:
        for question in unasked + skipped:
            if shortfall.is_helped_by(question):
                return agenda.put(state, question)
    if unasked:
        return agenda.put(state, unasked[0])
    open_question = Question(
        id=_numbered_id(state, "@more"),
        topic=phrase("more", state.language),
        text=failed_gate.one_more,
    )
    return Asking(kind="extra", question=open_question)


def _numbered_id(state: State, stem: str) -> str:
    """An id for a question that may be asked many times, so that each answer is kept."""
    return f"{stem}.{len(state.answers)}"
