"""Everything about one interview. It holds its plan, so it resumes even if the plan's file is gone."""

import json
import os
from typing import Literal

import msgspec
from msgspec import Struct

from mom_core import MomError, Source, save_text
from mom_interview.phrases import is_only
from mom_interview.plan import Intent, Plan, Question, Section

VERSION = 1
How = Literal["detected", "suggested", "answered", "skipped"]
Kind = Literal["plan", "probe", "approach", "recap", "correction", "closing", "extra"]


class Asking(Struct, kw_only=True):
    """A question as it is put, in the interview's language."""

    kind: Kind
    question: Question
    origin: str = ""
    """Where the default comes from."""
    wants_words: bool = False
    """They chose Other, and have yet to say what."""
    parent: str | None = None
    probe: str | None = None
    round: int = 1


class Answer(Struct, kw_only=True):
    id: str
    kind: Kind
    topic: str
    question: str
    text: str
    how: How
    chosen: list[str] = []
    """The options, by the names that conditions use."""
    lens: str = ""
    summary: Section = "constraints"
    parent: str | None = None
    counts: bool = False


class Moment(Struct, kw_only=True):
    """What an answer changes, as it was before."""

    current: Asking | None
    follow_ups: list[Asking]
    answers: list[Answer]
    passed: list[str]
    log: list[str]
    stopped: bool
    pinned: list[str]
    unresolved: dict[str, str]


class State(Struct, kw_only=True):
    version: int
    source: str
    """The name or the path that the plan was asked for by."""
    plan: Plan
    task: str = ""
    intent: str | None = None
    language: str = "en"
    status: Literal["asking", "complete", "partial", "overridden"] = "asking"
    current: Asking | None = None
    message: str | None = None
    follow_ups: list[Asking] = []
    added: list[str] = []
    """The ids of the caller's own questions, which are asked first."""
    answers: list[Answer] = []
    passed: list[str] = []
    """The ids of the questions that were passed over."""
    log: list[str] = []
    stopped: bool = False
    pinned: list[str] = []
    """The vague words that have been probed once, and are not to be again."""
    unresolved: dict[str, str] = {}
    checks: list[str] = []
    override: str | None = None
    earlier: list[Moment] = []
    """What /back returns to."""

    @property
    def policy(self) -> Intent:
        return self.plan.intents.get(self.intent or "", Intent())

    @property
    def finished(self) -> bool:
        return self.status in ("complete", "overridden")

    @property
    def given(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.how != "skipped"]

    @property
    def count(self) -> int:
        return sum(answer.counts for answer in self.given)

    def threads(self) -> list[tuple[Answer, str]]:
        """Each answer of substance, and its text together with that of its follow-ups. The approach comes last."""
        closers = self.plan.gate.nothing_else if self.plan.gate else []
        threads: list[tuple[Answer, list[str]]] = []
        latest: dict[str | None, list[str]] = {}
        for answer in self.answers:
            if answer.parent in latest:
                latest[answer.parent] += [answer.text] * (not answer.chosen)
            elif answer.kind != "recap" and not (
                answer.kind == "closing" and is_only(["", *closers], answer.text)
            ):
                latest[answer.id] = [answer.text]
                threads.append((answer, latest[answer.id]))
        threads.sort(key=lambda thread: thread[0].kind == "approach")
        return [(answer, " → ".join(filter(None, texts))) for answer, texts in threads]

    def answer_to(self, name: str) -> Answer | None:
        return next((answer for answer in reversed(self.answers) if answer.id == name), None)


def as_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), indent=2, ensure_ascii=False) + "\n"


def save(path: str, state: State) -> None:
    save_text(path, as_json(state))


def load(path: str) -> State:
    if not os.path.exists(path):
        raise MomError(
            f"{path}: no such file; begin with `mom interview start PLAN --state {path}`"
        )
    try:
        stored = json.loads(Source.of(path).text())
        if isinstance(stored, dict) and stored.get("version", VERSION) != VERSION:
            raise MomError(
                f"this is format version {stored['version']!r}, and this plugin reads {VERSION}; upgrade it"
            )
        state = msgspec.convert(stored, State)
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise MomError(f"{path}: this is not the state of an interview ({error})") from None
    if not state.finished and state.current is None:
        raise MomError(
            f"{path}: this state is damaged: it is unfinished, but has no current question"
        )
    return state
