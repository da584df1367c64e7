"""Decides which question comes next: the plan's, then the approaches, the recap and the gate."""

from msgspec import Struct
from msgspec.structs import replace

from mom_interview import gate
from mom_interview.matching import bare, first_of
from mom_interview.phrases import phrase
from mom_interview.plan import Condition, Option, Question, lens_name
from mom_interview.state import Asking, State

# These are the ids of the engine's own questions. No id in a plan may start with @.
APPROACH = "@approach"
RECAP = "@recap"
CLOSING = "@closing"


def next_question(state: State) -> Asking | None:
    """Takes the next question off the agenda, or returns None if there is nothing left to ask."""
    if state.follow_ups:
        return state.follow_ups.pop(0)
    question = _next_in_plan(state)
    if question:
        return put(state, question)
    if state.plan.approaches and not state.answer_to(APPROACH):
        return offer_approaches(state)
    if state.plan.recap and state.given and not state.answer_to(RECAP):
        return _recap(state)
    if state.plan.gate and not gate.is_passed(state):
        topic = phrase("coverage", state.language)
        closing = Question(id=CLOSING, topic=topic, text=state.plan.gate.closing)
        return Asking(kind="closing", question=closing)
    return None


def remaining(state: State) -> list[Question]:
    """The plan's questions that have not come up yet, in the order in which they will.

    The caller's own come first, then those with no lens, then those with the intent's lenses in
    the intent's order, and then the rest.
    """
    done = {answer.id for answer in state.answers} | set(state.passed)
    favoured_lenses = ["", *state.policy.lenses]

    def rank(question: Question) -> int:
        if question.id in state.added:
            return -1
        lens = lens_name(question.lens)
        if lens in favoured_lenses:
            return favoured_lenses.index(lens)
        return len(favoured_lenses)

    to_come = [question for question in state.plan.questions if question.id not in done]
    return sorted(to_come, key=rank)


class Position(Struct):
    number: int
    """The number of the current question."""
    total: int | None
    """The most questions that there can be. A plan with a gate has no such limit."""


def position(state: State) -> Position:
    asked = sum(answer.kind == "plan" and answer.how != "detected" for answer in state.answers)
    number = asked + 1
    if state.plan.gate:
        return Position(number, total=None)
    to_come = len(remaining(state))
    if state.policy.most is not None:
        allowed = state.policy.most + len(state.added) - state.count
        to_come = min(to_come, allowed)
    return Position(number, total=max(asked + to_come, number))


def _next_in_plan(state: State) -> Question | None:
    """The next question worth asking. Those that are passed over on the way go into the log."""
    if state.stopped:
        return None
    has_asked_enough = _has_asked_enough(state)
    for question in remaining(state):
        if has_asked_enough and question.id not in state.added:
            return None
        reason = reason_to_pass_over(state, question)
        if reason is None:
            return question
        state.passed.append(question.id)
        state.log.append(f"Skipped {question.id}: {reason}.")
    return None


def _has_asked_enough(state: State) -> bool:
    policy = state.policy
    asked = sum(answer.counts for answer in state.answers)
    if policy.most is not None and asked >= policy.most:
        return True
    # A plan with a gate goes to its closing question as soon as it has asked the minimum. The
    # gate then asks for whatever is still missing.
    return state.plan.gate is not None and 0 < policy.least <= asked


def reason_to_pass_over(state: State, question: Question) -> str | None:
    if not _applies(state, question):
        return "it does not apply"
    if _is_topic_answered(state, question):
        return "its topic is already answered"
    return None


def _applies(state: State, question: Question) -> bool:
    for question_id, wanted in question.when.items():
        if not _answer_that_meets(state, {question_id: wanted}):
            return False
    return not _answer_that_meets(state, question.unless)


def _is_topic_answered(state: State, question: Question) -> bool:
    if state.plan.takes == "script":
        # A script may repeat a question on purpose, to ask it about a second subject.
        return False
    answers = [answer for answer in state.given if answer.kind == "plan"]
    if question.id in state.added:
        # A caller may ask two things about one topic on purpose.
        answers = [answer for answer in answers if answer.id not in state.added]
    topic = bare(question.topic_in(state.language))
    return any(bare(answer.topic) == topic for answer in answers)


def _answer_that_meets(state: State, condition: Condition) -> str | None:
    """The text of the first answer that meets any part of the condition."""
    for question_id, wanted in condition.items():
        answer = state.answer_to(question_id)
        if answer is None or answer.how == "skipped":
            continue
        said = {bare(text) for text in (*answer.chosen, answer.text, f"@{answer.how}")}
        if any(bare(text) in said for text in wanted):
            return answer.text
    return None


class _Suggestion(Struct):
    option: Option
    origin: str


def put(state: State, question: Question) -> Asking:
    """The question with its default: from the task, else an earlier answer, else the plan."""
    suggestion = _suggested_by_task(state, question) or _suggested_by_answer(state, question)
    if suggestion:
        with_default = replace(question, default=suggestion.option.name)
        return Asking(kind="plan", question=with_default, origin=suggestion.origin)
    if question.default is not None:
        return Asking(kind="plan", question=question, origin=phrase("from_plan", state.language))
    return Asking(kind="plan", question=question)


def _suggested_by_task(state: State, question: Question) -> _Suggestion | None:
    hints = []
    for option in question.choices:
        hints.extend(option.hints)
    hint_in_task = first_of(hints, state.task)
    for option in question.choices:
        if any(bare(hint) == hint_in_task for hint in option.hints):
            return _Suggestion(option, phrase("from_task", state.language, hint_in_task))
    return None


def _suggested_by_answer(state: State, question: Question) -> _Suggestion | None:
    for option in question.choices:
        earlier_answer = _answer_that_meets(state, option.suggested_when)
        if earlier_answer:
            return _Suggestion(option, phrase("from_answer", state.language, earlier_answer))
    return None


def offer_approaches(state: State) -> Asking:
    language = state.language
    recommended_first = sorted(state.plan.approaches, key=lambda approach: not approach.recommended)
    options: list[str | Option] = []
    for approach in recommended_first:
        description = phrase("trade_offs", language, approach.description, approach.trade_offs)
        options.append(Option(label=approach.name, description=description))
    question = Question(
        id=APPROACH,
        topic=phrase("approach", language),
        text=phrase("which_approach", language),
        options=options,
        default=recommended_first[0].name,
    )
    return Asking(kind="approach", question=question, origin=phrase("recommended", language))


def _recap(state: State) -> Asking:
    language = state.language
    bullets = "\n".join(thread.bullet for thread in state.threads() if thread.text)
    question = Question(
        id=RECAP,
        text=phrase("recap", language, bullets),
        options=[phrase("confirm", language), phrase("correct", language)],
    )
    return Asking(kind="recap", question=question)
