"""What is known before the first question: from the flags, the task and the working directory."""

import re
from pathlib import Path

from msgspec import Struct

from mom_core import MomError
from mom_interview import progress
from mom_interview.matching import bare, first_of
from mom_interview.plan import Plan, Question, worded

_KOREAN_SYLLABLE = re.compile("[가-힣]")
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]")
_AND = " + "
"""Joins the files that must all exist, in one entry of an option's `files`."""


class Detected(Struct):
    """An answer that need not be asked for, and the file that gave it."""

    text: str
    file: str


def intent_of(plan: Plan, requested: str | None, task: str) -> str | None:
    """The intent from --intent, else from .progress.md, else from the task, else the default."""
    if requested:
        return _intent_called(plan, requested)
    if plan.reads_progress:
        noted = progress.noted_intent(list(plan.intents))
        if noted:
            return noted
    intent_by_hint = {}
    for name, intent in plan.intents.items():
        for hint in intent.hints:
            intent_by_hint[bare(hint)] = name
    hint_in_task = first_of(list(intent_by_hint), task)
    return intent_by_hint.get(hint_in_task or "", plan.default_intent)


def _intent_called(plan: Plan, requested: str) -> str:
    """Ignores case and punctuation, so that "bug fix" finds the intent "bug-fix"."""
    intents = {_letters_and_digits(name): name for name in plan.intents}
    intent = intents.get(_letters_and_digits(requested))
    if intent is None:
        advice = f"choose from {', '.join(plan.intents)}" if intents else "this plan has none"
        raise MomError(f"unknown intent '{requested}'; {advice}")
    return intent


def _letters_and_digits(name: str) -> str:
    return _NOT_A_LETTER_OR_DIGIT.sub("", name.casefold())


def language_of(task: str, questions: list[Question]) -> str:
    """Korean if the task is, or if none of the caller's questions is worded in English."""
    if _KOREAN_SYLLABLE.search(task):
        return "ko"
    if questions and not any(_has_english(question) for question in questions):
        return "ko"
    return "en"


def _has_english(question: Question) -> bool:
    return isinstance(question.text, str) or "en" in question.text


def detected(plan: Plan, language: str) -> dict[str, Detected]:
    """By question id, the answers that the files in the working directory give."""
    noted_by_topic = progress.noted_answers() if plan.reads_progress else {}
    found = {}
    for question in plan.questions:
        from_files = _detected_from_files(question, language)
        noted = noted_by_topic.get(bare(question.topic_in(language)))
        if from_files:
            found[question.id] = from_files
        elif noted:
            found[question.id] = Detected(noted, progress.PATH)
    return found


def _detected_from_files(question: Question, language: str) -> Detected | None:
    """The first option whose files exist, unless another option has those files and more.

    So `package.json + tsconfig.json` wins over `package.json`, in whichever order they stand.
    """
    candidates = []
    for option in question.choices:
        for entry in option.files:
            if all(Path(name).exists() for name in entry.split(_AND)):
                candidates.append(Detected(worded(option.label, language), entry))
    for candidate in candidates:
        if not any(other.file.startswith(candidate.file + _AND) for other in candidates):
            return candidate
    return None
