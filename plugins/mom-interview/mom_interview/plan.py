"""A plan: the questions of an interview, and the policy for asking them.

Users write plans in YAML, and every saved interview holds one. So the names, types and defaults
of these fields are a released format.
"""

from typing import Literal

from msgspec import Struct

Text = str | dict[str, str]
"""One wording for all languages, or a wording for each language code."""
Condition = dict[str, list[str]]
"""For each question id, the answers that meet it. `@detected` is met by any detected answer."""
Section = Literal["goal", "intent", "constraints", "deferrals"]
"""The heading of the summary under which an answer is listed."""
ExportForm = Literal["prompt", "progress", "answers", "summary", "transcript", "json"]
FileKind = Literal["script", "pending_questions"]
"""A file that has questions, but no policy for asking them."""


def worded(text: Text, language: str) -> str:
    """The wording in that language, or else the first wording that there is."""
    if isinstance(text, str):
        return text
    first_wording = next(iter(text.values()), "")
    return text.get(language) or first_wording


def lens_category(lens: str) -> str:
    """The "strategic" of "strategic/negative-space"."""
    return lens.partition("/")[0]


def lens_name(lens: str) -> str:
    """The "negative-space" of "strategic/negative-space"."""
    return lens.rpartition("/")[2]


class Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Any part of a plan. A misspelt key is an error, and a default is not written out."""


class Option(Part):
    label: Text
    description: Text = ""
    hints: list[str] = []
    """This option becomes the default if the task holds one of these as whole words."""
    files: list[str] = []
    """If one of these exists, this option is the answer and the question is not asked.

    An entry such as `a + b` needs both files.
    """
    suggested_when: Condition = {}
    """This option becomes the default if an earlier answer meets any part of the condition."""

    @property
    def name(self) -> str:
        """What conditions and defaults call it: its label in English, or else its first label."""
        return worded(self.label, "en")


class Question(Part):
    id: str
    text: Text
    topic: Text = ""
    why: Text = ""
    options: list[str | Option] = []
    default: str | None = None
    multiple: bool = False
    when: Condition = {}
    """The question is asked only if every part of this is met."""
    unless: Condition = {}
    """The question is not asked if any part of this is met."""
    blocking: bool = False
    """The gate stays shut while this question has no answer."""
    lens: str = ""
    """The angle from which it looks at the work, as `category/name`."""
    summary: Section = "constraints"

    @property
    def choices(self) -> list[Option]:
        """The options, with each plain string made into an `Option`."""
        return [Option(option) if isinstance(option, str) else option for option in self.options]

    def topic_in(self, language: str) -> str:
        return worded(self.topic, language) or self.id


class Probe(Part):
    """A follow-up question, set off by words or a signal in an answer, or by choosing Other."""

    name: str
    text: Text
    words: list[str] = []
    suffixes: list[str] = []
    """Endings that may follow one of the words, such as Korean particles."""
    most_words: int | None = None
    """An answer with more words than this does not set it off."""
    signal: str | None = None
    """A kind of signal that `Linter.signals` finds, such as "fluff"."""
    on_other: bool = False
    options: list[str | Option] = []
    rounds: int = 1
    """How many times it may be asked about one question."""
    once_per_word: bool = False
    """Each of the words sets it off only once in the whole interview."""
    counts: bool = False
    """Its answers count towards the intent's `least` and `most`."""
    must_resolve: bool = False
    """The answer is reported as unresolved until a reply to this probe no longer sets it off."""


class Intent(Part):
    """A size or kind of work, and how deep an interview it needs."""

    least: int = 0
    """The fewest answers after which the person may stop."""
    most: int | None = None
    """The number of answers after which the plan's questions end."""
    checks: int = 0
    """How many checks of the codebase the gate requires."""
    lenses: list[str] = []
    """The names of the lenses to begin with, in order."""
    hints: list[str] = []
    """This intent is chosen if the task holds one of these as whole words."""


class Approach(Part):
    """One way to do the work. The person picks one after the questions."""

    name: str
    description: str
    trade_offs: str
    recommended: bool = False


class Gate(Part, kw_only=True):
    """What must be covered before the interview is complete."""

    categories: list[str] = []
    """Each of these lens categories needs an answer."""
    one_of_lenses: list[str] = []
    """At least one of the lenses with these names needs an answer."""
    closing: Text
    """The last question, which asks whether anything is left."""
    nothing_else: list[str]
    """The answers to the closing question that end the interview."""
    one_more: Text
    """What is asked if something is missing and the plan has no question left."""


class Plan(Part):
    plan: str
    """The plan's name."""
    version: Literal[1] = 1
    takes: FileKind | None = None
    """The questions in a file of this kind are asked under this built-in plan's policy."""
    reads_progress: bool = False
    """Whether the intent and the answers that .progress.md holds are taken as known."""
    export: ExportForm = "answers"
    """The form that is suggested at the end."""
    most_options: int = 4
    intents: dict[str, Intent] = {}
    default_intent: str | None = None
    stop_words: list[str] = []
    """Answers, such as "done", that end the questions early."""
    questions: list[Question] = []
    probes: list[Probe] = []
    approaches: list[Approach] = []
    approach_rounds: int = 3
    """How many times the approaches are offered before the recommended one is taken."""
    recap: bool = False
    gate: Gate | None = None

    def question_with_id(self, question_id: str) -> Question | None:
        return next((question for question in self.questions if question.id == question_id), None)
