"""What is known before the first question: from the flags, the task, and the files in the working directory."""

import re
from pathlib import Path

from mom_core import MomError
from mom_interview import progress
from mom_interview.agenda import topic_of
from mom_interview.phrases import bare, first_of
from mom_interview.plan import Plan, Question, worded


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def intent_of(plan: Plan, given: str | None, task: str) -> str | None:
    names = {_key(name): name for name in plan.intents}
    if given:
        if _key(given) not in names:
            choices = f"choose from {', '.join(plan.intents)}" if names else "this plan has none"
            raise MomError(f"unknown intent '{given}'; {choices}")
        return names[_key(given)]
    if plan.reads_progress and (noted := progress.intent_in(list(plan.intents))):
        return noted
    hinted = {bare(hint): name for name, intent in plan.intents.items() for hint in intent.hints}
    return hinted.get(first_of(list(hinted), task) or "", plan.default_intent)


def language_of(task: str, questions: list[Question]) -> str:
    only_korean = questions and all(
        isinstance(each.text, dict) and "en" not in each.text for each in questions
    )
    return "ko" if only_korean or re.search("[가-힣]", task) else "en"


def detected(plan: Plan, language: str) -> dict[str, tuple[str, str]]:
    """By question id, an answer and the file that gave it. The most specific set of files wins."""
    noted = progress.answers_in() if plan.reads_progress else {}
    found = {}
    for question in plan.questions:
        present = [
            (worded(option.label, language), entry)
            for option in question.choices
            for entry in option.files
            if all(Path(name).exists() for name in entry.split(" + "))
        ]
        if present:
            found[question.id] = next(
                each
                for each in present
                if not any(other.startswith(each[1] + " + ") for _, other in present)
            )
        elif text := noted.get(bare(topic_of(question, language))):
            found[question.id] = text, progress.PATH
    return found
