"""A plan: the questions, and the policy for asking them. It is data, and it checks itself."""

from typing import Literal

from msgspec import Struct

Text = str | dict[str, str]
"""The same in every language, or one wording for each language code."""
Condition = dict[str, list[str]]
"""For each question id, the answers that meet it. `@detected` is met by any detected answer."""
Section = Literal["goal", "intent", "constraints", "deferrals"]


def worded(text: Text, language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()), "")


class Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Option(Part):
    label: Text
    description: Text = ""
    hints: list[str] = []
    """Whole words of the task that make this the default."""
    files: list[str] = []
    """If all the files of one entry exist (`a + b`), this is the answer and the question is not asked."""
    suggested_when: Condition = {}


class Question(Part):
    id: str
    text: Text
    topic: Text = ""
    why: Text = ""
    options: list[str | Option] = []
    default: str | None = None
    multiple: bool = False
    when: Condition = {}
    unless: Condition = {}
    blocking: bool = False
    lens: str = ""
    summary: Section = "constraints"

    @property
    def choices(self) -> list[Option]:
        return [Option(label=each) if isinstance(each, str) else each for each in self.options]


class Probe(Part):
    """A follow-up, set off by words in an answer, by a kind of signal in it, or by an answer of "Other"."""

    name: str
    text: Text
    words: list[str] = []
    suffixes: list[str] = []
    most_words: int | None = None
    """It leaves a longer answer alone."""
    signal: str | None = None
    on_other: bool = False
    options: list[str | Option] = []
    rounds: int = 1
    once_per_word: bool = False
    counts: bool = False
    must_resolve: bool = False


class Intent(Part):
    least: int = 0
    most: int | None = None
    checks: int = 0
    lenses: list[str] = []
    hints: list[str] = []


class Approach(Part):
    name: str
    description: str
    trade_offs: str
    recommended: bool = False


class Gate(Part, kw_only=True):
    categories: list[str] = []
    one_of_lenses: list[str] = []
    closing: Text
    nothing_else: list[str]
    one_more: Text


class Plan(Part):
    plan: str
    version: Literal[1] = 1
    takes: Literal["script", "pending_questions"] | None = None
    """A built-in plan lends its policy to a file of this kind."""
    reads_progress: bool = False
    export: Literal["prompt", "progress", "answers", "summary", "transcript", "json"] = "answers"
    """The form that is suggested at the end."""
    most_options: int = 4
    intents: dict[str, Intent] = {}
    default_intent: str | None = None
    stop_words: list[str] = []
    questions: list[Question] = []
    probes: list[Probe] = []
    approaches: list[Approach] = []
    approach_rounds: int = 3
    recap: bool = False
    gate: Gate | None = None


def faults(plan: Plan) -> list[str]:
    """What its types cannot say, each with its place."""
    found = [] if plan.questions or plan.takes else ["questions: there are none"]
    if plan.default_intent and plan.default_intent not in plan.intents:
        found.append(f"default_intent: '{plan.default_intent}' is not one of the intents")
    found += [
        f"intents.{name}: least is above most"
        for name, each in plan.intents.items()
        if each.most is not None and each.least > each.most
    ]
    if plan.gate and not plan.gate.nothing_else:
        found.append("gate.nothing_else: give at least one phrase")
    if plan.approaches and len(plan.approaches) not in (2, 3):
        found.append(f"approaches: there must be 2 or 3, not {len(plan.approaches)}")
    found += [
        f"probes[{at}]: give words, a signal or on_other"
        for at, each in enumerate(plan.probes)
        if not (each.words or each.signal or each.on_other)
    ]
    earlier: dict[str, Question] = {}
    for index, question in enumerate(plan.questions):
        found += [
            f"questions[{index}] ({question.id}): {fault}"
            for fault in question_faults(question, earlier, plan.most_options)
        ]
        earlier[question.id] = question
    return found


def question_faults(
    question: Question, earlier: dict[str, Question], most_options: int
) -> list[str]:
    found = []
    if question.id in earlier or not question.id or question.id.startswith("@"):
        found.append(
            "the id is used twice"
            if question.id in earlier
            else "an id cannot be empty or start with @"
        )
    if not worded(question.text, "en").strip():
        found.append("the text is empty")
    if question.options and not 2 <= len(question.options) <= most_options:
        found.append(
            f"a choice needs 2 to {most_options} options, not {len(question.options)} (see most_options)"
        )
    if (
        question.options
        and question.default is not None
        and question.default not in _labels(question)
    ):
        found.append(f"the default '{question.default}' is not one of the options")
    for condition in (
        question.when,
        question.unless,
        *(each.suggested_when for each in question.choices),
    ):
        for name, answers in condition.items():
            if name not in earlier:
                found.append(f"it depends on '{name}', which is not an earlier question")
            elif earlier[name].options and (
                wrong := set(answers) - {"@detected", *_labels(earlier[name])}
            ):
                found.append(
                    f"it depends on the answer '{min(wrong)}', which '{name}' does not offer"
                )
    return found


def _labels(question: Question) -> list[str]:
    """Conditions and defaults name an option in English, or in the only language that it has."""
    return [worded(each.label, "en") for each in question.choices]
