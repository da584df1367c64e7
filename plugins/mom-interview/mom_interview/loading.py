"""Makes a plan from a built-in plan's name, a plan's file, a caller's questions or a script."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import yaml
from msgspec.structs import replace

from mom_core import FileReport, MomError, Options, Run, Source
from mom_interview.matching import one_line
from mom_interview.pending import PendingQuestion, holds_pending_questions
from mom_interview.plan import Approach, FileKind, Part, Plan, Question
from mom_interview.validation import faults

_PartT = TypeVar("_PartT", bound=Part)
_BUILT_IN_FOLDER = Path(__file__).with_name("plans")
_DATA_SUFFIXES = (".yaml", ".yml", ".json")
_MOST_CHARACTERS_OF_AN_ERROR = 200


class _TextLoader(yaml.SafeLoader):
    """Reads every value but null as text, so that the options `No` and `3.10` stay as written.

    msgspec converts the text afterwards, where a field is a number or a boolean.
    """

    yaml_implicit_resolvers: dict[Any, Any] = {}


_TextLoader.add_implicit_resolver(
    tag="tag:yaml.org,2002:null", regexp=re.compile(r"^(?:~|null|)$"), first=["~", "n", ""]
)


class Loaded(NamedTuple):
    plan: Plan
    own_questions: list[Question]
    """The caller's questions, to be asked before those of the plan."""
    report: FileReport | None = None
    """What the linter found, if the plan was made from a script."""


class Additions(Part):
    """What a caller can add to an interview: questions in either form, and approaches."""

    questions: list[Question] = []
    pending_questions: list[PendingQuestion] = []
    approaches: list[Approach] = []

    @property
    def all_questions(self) -> list[Question]:
        converted = [pending.as_question() for pending in self.pending_questions]
        return self.questions + converted


@cache
def built_in() -> dict[str, Plan]:
    plans = {}
    for path in sorted(_BUILT_IN_FOLDER.glob("*.yaml")):
        plans[path.stem] = _convert(_read_data(str(path)), Plan, path.name)
    return plans


def load(name: str) -> Loaded:
    """Loads the file of that name if there is one, and otherwise the built-in plan."""
    if not Path(name).is_file():
        return _from_built_in(name)
    if name.lower().endswith(_DATA_SUFFIXES):
        data = _read_data(name, may_be_a_script=True)
        if isinstance(data, dict) and "plan" in data:
            return _from_plan_file(data, name)
        if holds_pending_questions(data):
            return _from_pending_questions(data, name)
    return _from_script(name)


def additions(path: str) -> Additions:
    data = _read_data(path)
    if isinstance(data, list):
        key = "pending_questions" if holds_pending_questions(data) else "questions"
        data = {key: data}
    return _convert(data, Additions, path)


def _from_built_in(name: str) -> Loaded:
    # A built-in plan that has no questions is only a policy for scripts, and cannot run alone.
    runnable = {plan_name: plan for plan_name, plan in built_in().items() if plan.questions}
    if name not in runnable:
        advice = f"give a script, a plan's file, or one of {', '.join(runnable)}"
        raise MomError(f"{name}: no such file or plan; {advice}")
    return Loaded(runnable[name], own_questions=[])


def _from_plan_file(data: dict[str, Any], path: str) -> Loaded:
    plan = _convert(data, Plan, path)
    # Only a built-in plan may have no questions on the ground that it `takes` them from a file.
    found = faults(replace(plan, takes=None))
    if found:
        raise MomError(f"{path}: {found[0].in_plan()}")
    return Loaded(plan, own_questions=[])


def _from_pending_questions(data: Any, path: str) -> Loaded:
    items = data["pending_questions"] if isinstance(data, dict) else data
    added = _convert({"pending_questions": items}, Additions, path)
    return Loaded(_plan_that_takes("pending_questions"), added.all_questions)


def _from_script(path: str) -> Loaded:
    # The judge is left out, because an interview must need no model and no network.
    result = Run(Options(ignore=["llm-judge"])).lint([path])
    if result.problems:
        raise MomError(str(result.problems[0]))
    report = result.files[0]
    questions = [
        Question(id=f"q{number}", topic=question.text, text=question.text)
        for number, question in enumerate(report.script.questions, start=1)
    ]
    plan = replace(_plan_that_takes("script"), plan=Path(path).stem, questions=questions)
    return Loaded(plan, own_questions=[], report=report)


def _plan_that_takes(kind: FileKind) -> Plan:
    return next(plan for plan in built_in().values() if plan.takes == kind)


def _read_data(path: str, *, may_be_a_script: bool = False) -> Any:
    """Reads JSON or YAML.

    YAML of several documents is an error, unless it `may_be_a_script`. Then it gives None.
    """
    try:
        text = Source.of(path).text()
        if path.lower().endswith(".json"):
            return json.loads(text)
        if may_be_a_script and _has_several_documents(text):
            return None
        return yaml.load(text, _TextLoader)
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise MomError(f"{path}:{line}: not valid YAML: {error.problem}") from None
    except Exception as error:
        # With a tag such as !!int, PyYAML raises whatever the conversion raises.
        cause = one_line(str(error))[:_MOST_CHARACTERS_OF_AN_ERROR]
        raise MomError(f"{path}: cannot be read: {cause}") from None


def _has_several_documents(text: str) -> bool:
    documents = list(yaml.compose_all(text, _TextLoader))
    return len(documents) > 1


def _convert(data: Any, part_type: type[_PartT], path: str) -> _PartT:
    try:
        return msgspec.convert(data, part_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MomError(f"{path}: {_with_the_place_first(str(error))}") from None


def _with_the_place_first(message: str) -> str:
    """Turns msgspec's "Expected `str` - at `$.plan`" into "plan: expected `str`".

    Its errors give the place only as part of their message.
    """
    cause, _, place = message.partition(" - at `$.")
    cause = cause[0].lower() + cause[1:]
    if not place:
        return cause
    return f"{place.rstrip('`')}: {cause}"
