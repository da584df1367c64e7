"""Which question comes next: the plan's, then the approaches, the recap and the gate."""

from msgspec.structs import replace

from mom_interview import gate
from mom_interview.phrases import bare, first_of, phrase
from mom_interview.plan import Condition, Option, Question, worded
from mom_interview.state import Asking, State

APPROACH, RECAP, CLOSING = "@approach", "@recap", "@closing"


def topic_of(question: Question, language: str) -> str:
    return worded(question.topic, language) or question.id


def next_question(state: State) -> Asking | None:
    """None when there is nothing left to ask. Questions that are passed over go into the log."""
    if state.follow_ups:
        return state.follow_ups.pop(0)
    if question := _planned(state):
        return put(state, question)
    if state.plan.approaches and not state.answer_to(APPROACH):
        return approaches(state)
    if state.plan.recap and state.given and not state.answer_to(RECAP):
        return _recap(state)
    if state.plan.gate and not gate.is_passed(state):
        topic = phrase("coverage", state.language)
        return Asking(
            kind="closing", question=Question(id=CLOSING, topic=topic, text=state.plan.gate.closing)
        )
    return None


def remaining(state: State) -> list[Question]:
    """The caller's questions first, then those of the intent's lenses, then the rest."""
    done = {answer.id for answer in state.answers} | set(state.passed)
    first = state.policy.lenses

    def rank(question: Question) -> tuple[int, int]:
        lens = question.lens.rpartition("/")[2]
        if question.id in state.added:
            return 0, 0
        return (1, 0) if not lens else (2, first.index(lens)) if lens in first else (3, 0)

    return sorted(
        (question for question in state.plan.questions if question.id not in done), key=rank
    )


def position(state: State) -> tuple[int, int | None]:
    """The number of the current question, and the most that there can be. Behind a gate, there is no most."""
    done = sum(answer.kind == "plan" and answer.how != "detected" for answer in state.answers)
    most = done + len(remaining(state))
    if state.policy.most is not None:
        most = min(most, state.policy.most + len(state.added) + done - state.count)
    return done + 1, None if state.plan.gate else max(most, done + 1)


def _planned(state: State) -> Question | None:
    policy = state.policy
    asked = sum(answer.counts for answer in state.answers)
    # Behind a gate there is no upper limit, but the plan's own questions rest once there are enough.
    enough = (policy.most is not None and asked >= policy.most) or (
        state.plan.gate and 0 < policy.least <= asked
    )
    for question in [] if state.stopped else remaining(state):
        if enough and question.id not in state.added:
            return None
        if not (why := why_not(state, question)):
            return question
        state.passed.append(question.id)
        state.log.append(f"Skipped {question.id}: {why}.")
    return None


def why_not(state: State, question: Question) -> str | None:
    if not all(_met(state, {name: wanted}) for name, wanted in question.when.items()) or _met(
        state, question.unless
    ):
        return "it does not apply"
    if state.plan.takes == "script":  # It may well ask the same thing of two subjects.
        return None
    topic = bare(topic_of(question, state.language))
    # A caller may well ask two things about one topic.
    settled = [
        each
        for each in state.given
        if each.kind == "plan" and not (question.id in state.added and each.id in state.added)
    ]
    return (
        "its topic is already answered"
        if any(bare(each.topic) == topic for each in settled)
        else None
    )


def _met(state: State, condition: Condition) -> str | None:
    """The first earlier answer that meets the condition."""
    for name, wanted in condition.items():
        if (answer := state.answer_to(name)) and answer.how != "skipped":
            said = {bare(each) for each in (*answer.chosen, answer.text, f"@{answer.how}")}
            if said & set(map(bare, wanted)):
                return answer.text
    return None


def put(state: State, question: Question) -> Asking:
    """The question with its default: from the task, else from an earlier answer, else from the plan."""
    choices, language = question.choices, state.language
    if word := first_of([hint for each in choices for hint in each.hints], state.task):
        option, origin = (
            next(each for each in choices if word in map(bare, each.hints)),
            phrase("from_task", language, word),
        )
    elif suggested := [
        (each, why) for each in choices if (why := _met(state, each.suggested_when))
    ]:
        option, origin = suggested[0][0], phrase("from_answer", language, suggested[0][1])
    else:
        return Asking(
            kind="plan",
            question=question,
            origin=phrase("from_plan", language) * (question.default is not None),
        )
    return Asking(
        kind="plan", question=replace(question, default=worded(option.label, "en")), origin=origin
    )


def approaches(state: State) -> Asking:
    language = state.language
    ordered = sorted(state.plan.approaches, key=lambda each: not each.recommended)
    question = Question(
        id=APPROACH,
        topic=phrase("approach", language),
        text=phrase("which_approach", language),
        options=[
            Option(
                label=each.name,
                description=phrase("trade_offs", language, each.description, each.trade_offs),
            )
            for each in ordered
        ],
        default=ordered[0].name,
    )
    return Asking(kind="approach", question=question, origin=phrase("recommended", language))


def _recap(state: State) -> Asking:
    language = state.language
    lines = "\n".join(f"- {answer.topic}: {text}" for answer, text in state.threads() if text)
    options: list[str | Option] = [phrase("confirm", language), phrase("correct", language)]
    return Asking(
        kind="recap",
        question=Question(id=RECAP, text=phrase("recap", language, lines), options=options),
    )
