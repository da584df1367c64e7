"""Everything about one interview, and the file in which it is saved.

The fields of `State`, and of all that it holds, are a released format: a file that an earlier
version saved must still open.
"""

import json
import os
from typing import Literal

import msgspec
from msgspec import Struct

from mom_core import MomError, Source, save_text
from mom_interview.matching import is_only
from mom_interview.plan import Intent, Plan, Question, Section

VERSION = 1

How = Literal["detected", "suggested", "answered", "skipped"]
"""A "detected" answer was found in the user's files, and a "suggested" one is the default."""
Kind = Literal["plan", "probe", "approach", "recap", "correction", "closing", "extra"]
"""Why a question is asked. "extra" is the gate's further question, or a remark on an approach."""
Status = Literal["asking", "complete", "partial", "overridden"]


class Asking(Struct, kw_only=True):
    """A question as it is put to the person."""

    kind: Kind
    question: Question
    origin: str = ""
    """Where the default comes from, in words for the person."""
    wants_words: bool = False
    """The person chose Other, and has yet to say what the other thing is."""
    parent: str | None = None
    """For a probe, the id of the question that it follows up."""
    probe: str | None = None
    """For a probe, its name."""
    round: int = 1
    """For the choice of an approach, how many times it has been put."""


class Answer(Struct, kw_only=True):
    id: str
    """The id of the question."""
    kind: Kind
    topic: str
    question: str
    text: str
    how: How
    chosen: list[str] = []
    """The options that were chosen, by the names that conditions use."""
    lens: str = ""
    summary: Section = "constraints"
    parent: str | None = None
    counts: bool = False
    """Whether it counts towards the intent's `least` and `most`."""


class Moment(Struct, kw_only=True):
    """The fields of `State` that an answer can change, as they were before one answer."""

    current: Asking | None
    follow_ups: list[Asking]
    answers: list[Answer]
    passed: list[str]
    log: list[str]
    stopped: bool
    pinned: list[str]
    unresolved: dict[str, str]


class Thread(Struct):
    """An answer, together with what was said to its follow-ups. This is never saved."""

    answer: Answer
    follow_up_texts: list[str] = []

    @property
    def text(self) -> str:
        texts = [self.answer.text, *self.follow_up_texts]
        return " → ".join(text for text in texts if text)

    @property
    def bullet(self) -> str:
        return f"- {self.answer.topic}: {self.text}"


class State(Struct, kw_only=True):
    version: int
    source: str
    """The name or the path by which the plan was asked for."""
    plan: Plan
    """The whole plan is kept, so that the interview resumes even if the plan's file is gone."""
    task: str = ""
    intent: str | None = None
    language: str = "en"
    status: Status = "asking"
    current: Asking | None = None
    message: str | None = None
    """What is shown above the current question, such as why it is put again."""
    follow_ups: list[Asking] = []
    """The questions to ask before the plan goes on, in order."""
    added: list[str] = []
    """The ids of the caller's own questions, which are asked first."""
    answers: list[Answer] = []
    passed: list[str] = []
    """The ids of the questions that were passed over without being asked."""
    log: list[str] = []
    stopped: bool = False
    """The person has ended the plan's questions with a stop word."""
    pinned: list[str] = []
    """The vague words that have been probed once, and are not to be probed again."""
    unresolved: dict[str, str] = {}
    """By question id, a quotation of each answer that is still hedged."""
    checks: list[str] = []
    """What the caller has verified in the codebase."""
    override: str | None = None
    """The reason that was given for ending the interview early."""
    earlier: list[Moment] = []
    """The moments that /back returns to, with the latest last."""

    @property
    def policy(self) -> Intent:
        """The limits that this interview's intent sets. With no intent, there are none."""
        return self.plan.intents.get(self.intent or "", Intent())

    @property
    def finished(self) -> bool:
        return self.status in ("complete", "overridden")

    @property
    def given(self) -> list[Answer]:
        """The answers, without the skips."""
        return [answer for answer in self.answers if answer.how != "skipped"]

    @property
    def count(self) -> int:
        """How many of the given answers count towards the intent's limits."""
        return sum(answer.counts for answer in self.given)

    def answer_to(self, question_id: str) -> Answer | None:
        for answer in reversed(self.answers):
            if answer.id == question_id:
                return answer
        return None

    def threads(self) -> list[Thread]:
        """What the recap and the exports list, in the order of asking, with the approach last."""
        threads = []
        latest_by_id: dict[str, Thread] = {}
        for answer in self.answers:
            if answer.parent is not None and answer.parent in latest_by_id:
                # An option of a probe only steers the interview, so it adds nothing to the text.
                if not answer.chosen:
                    latest_by_id[answer.parent].follow_up_texts.append(answer.text)
            elif not self._is_formality(answer):
                thread = Thread(answer)
                threads.append(thread)
                latest_by_id[answer.id] = thread
        return sorted(threads, key=lambda thread: thread.answer.kind == "approach")

    def _is_formality(self, answer: Answer) -> bool:
        """Confirming the recap, or having nothing to add, says nothing about the work."""
        if answer.kind == "closing":
            nothing_else = self.plan.gate.nothing_else if self.plan.gate else []
            return is_only(["", *nothing_else], answer.text)
        return answer.kind == "recap"


def as_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), indent=2, ensure_ascii=False) + "\n"


def save(path: str, state: State) -> None:
    save_text(path, as_json(state))


def load(path: str) -> State:
    if not os.path.exists(path):
        advice = f"begin with `mom interview start PLAN --state {path}`"
        raise MomError(f"{path}: no such file; {advice}")
    try:
        return _parse(Source.of(path).text())
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise MomError(f"{path}: this is not the state of an interview ({error})") from None


def _parse(text: str) -> State:
    stored = json.loads(text)
    # The version is checked first, because the fields of a newer format may not fit `State`.
    if isinstance(stored, dict) and stored.get("version", VERSION) != VERSION:
        raise MomError(
            f"this is format version {stored['version']!r}, "
            f"and this plugin reads {VERSION}; upgrade it"
        )
    state = msgspec.convert(stored, State)
    if not state.finished and state.current is None:
        raise MomError("this state is damaged: it is unfinished, but has no current question")
    return state
