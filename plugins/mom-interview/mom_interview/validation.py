"""Finds the mistakes in a plan that the types of its fields cannot rule out."""

from collections.abc import Iterator

from msgspec import Struct

from mom_interview.plan import Condition, Plan, Question, worded

_FEWEST_OPTIONS = 2
_ALLOWED_APPROACH_COUNTS = (2, 3)


class Fault(Struct):
    place: str
    """Where it is in the plan's file, such as `questions[2]`."""
    problem: str
    question_id: str | None = None

    def in_plan(self) -> str:
        if self.question_id is None:
            return f"{self.place}: {self.problem}"
        return f"{self.place} ({self.question_id}): {self.problem}"

    def in_additions(self) -> str:
        """Names a question only by its id, as its number in the plan is not that in the file."""
        if self.question_id is None:
            return self.in_plan()
        return f"the question ({self.question_id}): {self.problem}"


def faults(plan: Plan) -> list[Fault]:
    found = []
    if not plan.questions and not plan.takes:
        found.append(Fault("questions", "there are none"))
    found.extend(_intent_faults(plan))
    found.extend(_ending_faults(plan))
    found.extend(_probe_faults(plan))
    found.extend(_question_faults(plan))
    return found


def _intent_faults(plan: Plan) -> Iterator[Fault]:
    if plan.default_intent and plan.default_intent not in plan.intents:
        yield Fault("default_intent", f"'{plan.default_intent}' is not one of the intents")
    for name, intent in plan.intents.items():
        if intent.most is not None and intent.least > intent.most:
            yield Fault(f"intents.{name}", "least is above most")


def _ending_faults(plan: Plan) -> Iterator[Fault]:
    if plan.gate and not plan.gate.nothing_else:
        yield Fault("gate.nothing_else", "give at least one phrase")
    if plan.approaches and len(plan.approaches) not in _ALLOWED_APPROACH_COUNTS:
        yield Fault("approaches", f"there must be 2 or 3, not {len(plan.approaches)}")


def _probe_faults(plan: Plan) -> Iterator[Fault]:
    for index, probe in enumerate(plan.probes):
        if not (probe.words or probe.signal or probe.on_other):
            yield Fault(f"probes[{index}]", "give words, a signal or on_other")


def _question_faults(plan: Plan) -> Iterator[Fault]:
    earlier: dict[str, Question] = {}
    for index, question in enumerate(plan.questions):
        for problem in _question_problems(question, earlier, plan.most_options):
            yield Fault(f"questions[{index}]", problem, question.id)
        earlier[question.id] = question


def _question_problems(
    question: Question, earlier: dict[str, Question], most_options: int
) -> Iterator[str]:
    if question.id in earlier:
        yield "the id is used twice"
    elif not question.id or question.id.startswith("@"):
        # The ids of the engine's own questions, such as the recap, start with @.
        yield "an id cannot be empty or start with @"
    if not worded(question.text, "en").strip():
        yield "the text is empty"
    if question.options:
        yield from _option_problems(question, most_options)
    yield from _condition_problems(question.when, earlier)
    yield from _condition_problems(question.unless, earlier)
    for option in question.choices:
        yield from _condition_problems(option.suggested_when, earlier)


def _option_problems(question: Question, most_options: int) -> Iterator[str]:
    names = [option.name for option in question.choices]
    if not _FEWEST_OPTIONS <= len(names) <= most_options:
        allowed = f"{_FEWEST_OPTIONS} to {most_options}"
        yield f"a choice needs {allowed} options, not {len(names)} (see most_options)"
    if question.default is not None and question.default not in names:
        yield f"the default '{question.default}' is not one of the options"


def _condition_problems(condition: Condition, earlier: dict[str, Question]) -> Iterator[str]:
    for question_id, wanted in condition.items():
        if question_id not in earlier:
            yield f"it depends on '{question_id}', which is not an earlier question"
            continue
        offered = {option.name for option in earlier[question_id].choices}
        unknown = set(wanted) - offered - {"@detected"}
        # A question that has no options can get any answer.
        if offered and unknown:
            yield f"it depends on the answer '{min(unknown)}', which '{question_id}' does not offer"
