"""From a name or a file to a plan: a built-in plan, a plan of your own, a caller's questions, or a script."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from mom_core import FileReport, MomError, Options, Run, Source
from mom_interview.plan import Approach, Option, Part, Plan, Question, Text, faults

_T = TypeVar("_T")
_PLANS = Path(__file__).with_name("plans")


class _Loader(yaml.SafeLoader):
    """Only null is special, so that the options `No` and `3.10` stay text. msgspec converts the rest."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:null", re.compile(r"^(?:~|null|)$"), ["~", "n", ""]
)


class _Pending(Part, rename={"multiple": "multiSelect"}):
    id: str
    topic: str = ""
    question: str | None = None
    question_ko: str | None = None
    options: list[str | Option] | None = None
    multiple: bool = False
    why_ambiguous: str | None = None
    blocking: bool = False
    lens: str | None = None
    assumption_probe: str | bool | None = None

    def as_question(self) -> Question:
        text: Text = {
            code: each for code, each in (("en", self.question), ("ko", self.question_ko)) if each
        }
        probe = (
            self.assumption_probe
            if self.assumption_probe not in (True, False, "true", "false")
            else None
        )
        return Question(
            id=self.id,
            topic=self.topic,
            text=text,
            why=" ".join(str(each) for each in (self.why_ambiguous, probe) if each),
            options=self.options or [],
            multiple=self.multiple,
            blocking=self.blocking,
            lens=re.sub(r"[ _]", "-", re.sub("['’]", "", (self.lens or "").lower())),
        )


class Additions(Part):
    """What a caller brings: questions in either form, and approaches."""

    questions: list[Question] = []
    pending_questions: list[_Pending] = []
    approaches: list[Approach] = []

    @property
    def all_questions(self) -> list[Question]:
        return [*self.questions, *(each.as_question() for each in self.pending_questions)]


@cache
def built_in() -> dict[str, Plan]:
    return {
        path.stem: _converted(_yaml(str(path)), Plan, path.name)
        for path in sorted(_PLANS.glob("*.yaml"))
    }


def load(name: str) -> tuple[Plan, list[Question], FileReport | None]:
    """The plan, the caller's questions to ask first, and the findings if it came from a script."""
    plans = built_in()
    if not Path(name).is_file():
        if name in plans and plans[name].questions:
            return plans[name], [], None
        choices = ", ".join(each for each, plan in plans.items() if plan.questions)
        raise MomError(
            f"{name}: no such file or plan; give a script, a plan's file, or one of {choices}"
        )
    lenders = {plan.takes: plan for plan in plans.values()}
    data = _yaml(name, several=True) if name.lower().endswith((".yaml", ".yml", ".json")) else None
    if isinstance(data, dict) and "plan" in data:
        plan = _converted(data, Plan, name)
        if found := faults(msgspec.structs.replace(plan, takes=None)):
            raise MomError(f"{name}: {found[0]}")
        return plan, [], None
    if _is_pending(data):
        data = {"pending_questions": data["pending_questions"] if isinstance(data, dict) else data}
        return lenders["pending_questions"], _converted(data, Additions, name).all_questions, None
    report = Run(Options(ignore=["llm-judge"])).lint([name])
    if report.problems:
        raise MomError(str(report.problems[0]))
    script = report.files[0]
    questions = [
        Question(id=f"q{number}", topic=each.text, text=each.text)
        for number, each in enumerate(script.script.questions, 1)
    ]
    return (
        msgspec.structs.replace(lenders["script"], plan=Path(name).stem, questions=questions),
        [],
        script,
    )


def additions(path: str) -> Additions:
    data = _yaml(path)
    if isinstance(data, list):
        data = {"pending_questions" if _is_pending(data) else "questions": data}
    return _converted(data, Additions, path)


def _is_pending(data: Any) -> bool:
    if isinstance(data, list):
        return any(
            isinstance(each, dict)
            and {"blocking", "why_ambiguous", "question_ko", "multiSelect"} & each.keys()
            and "text" not in each
            for each in data
        )
    return isinstance(data, dict) and "pending_questions" in data


def _yaml(path: str, *, several: bool = False) -> Any:
    """With `several`, a file of several documents gives None: it can only be a script."""
    try:
        text = Source.of(path).text()
        if (
            several
            and not path.lower().endswith(".json")
            and len([*yaml.compose_all(text, _Loader)]) > 1
        ):
            return None
        return json.loads(text) if path.lower().endswith(".json") else yaml.load(text, _Loader)
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    except yaml.MarkedYAMLError as error:
        raise MomError(
            f"{path}:{error.problem_mark.line + 1 if error.problem_mark else 1}: not valid YAML: {error.problem}"
        ) from None
    except (
        Exception
    ) as error:  # A tag such as !!int makes PyYAML raise whatever the conversion does.
        raise MomError(f"{path}: cannot be read: {' '.join(str(error).split())[:200]}") from None


def _converted(data: Any, kind: type[_T], path: str) -> _T:
    try:
        return msgspec.convert(data, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise MomError(
            f"{path}: {place.rstrip('`') + ': ' if place else ''}{cause[0].lower()}{cause[1:]}"
        ) from None
