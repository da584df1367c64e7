"""The check that asks a model about each question. It only adds, and it fails open."""

import os
from collections.abc import Sequence

from mom_core._checks.check import Check, Checker, Found, Progress
from mom_core._model.document import Document
from mom_core._model.findings import Finding, Unchecked

_SWITCH = "MAS_LLM_LINTER"


def is_wanted() -> bool:
    """Whether the user has touched the switch at all."""
    return os.environ.get(_SWITCH, "0") not in ("", "0")


def ask(
    task: str, questions: list[str], progress: Progress
) -> tuple[dict[str, dict[str, str]], str]:
    """The model's answers to one of the tasks, and the last reason why one could not be had."""
    if os.environ.get(_SWITCH) != "1":
        return {}, f"no model is switched on ({_SWITCH}=1)"
    try:
        from mom_core._checks.judge import asking, tasks
    except ImportError as error:
        return {}, f"the module {error.name} is missing; install mom-core's 'judge' extra"
    return asking.answers(getattr(tasks, task), questions, progress) if questions else ({}, "")


class Judge(Checker):
    names = frozenset(["llm-judge"])
    fails_open = True

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        if (switch := os.environ.get(_SWITCH, "")) != "1":
            if switch.lower() in ("true", "yes", "on"):
                yield (
                    documents[0],
                    Unchecked(f"the LLM judge is off; only {_SWITCH}=1 switches it on"),
                )
            return
        wanted = [
            (each, question)
            for each in documents
            for question in each.script.questions
            if question.text.strip()
        ]
        answers, why = ask("JUDGING", [question.text for _, question in wanted], progress)
        missed = sum(question.text not in answers for _, question in wanted)
        notice = f"the LLM judge did not judge {missed} of {len(wanted)} question{'s' * (len(wanted) > 1)}: {why}"
        for document, question in wanted:
            if not (answer := answers.get(text := question.text)):
                yield document, Unchecked(notice, question)
            elif (category := answer["category"]) != "none":
                span = len(text) - len(text.lstrip()), len(text.rstrip())
                because = answer["reason"] or f"A model finds this {category}."
                finding = Finding(
                    question,
                    span,
                    rule=JUDGE.name,
                    category=category,
                    severity=JUDGE.severity,
                    explanation=because,
                )
                yield document, finding


JUDGE = Check(
    "llm-judge",
    Judge(),
    category="llm-judge",
    kinds=Judge.kinds,
    explanation="A language model's opinion that a question is hypothetical, leading or opinion-seeking. It is asked "
    f"only with {_SWITCH}=1, and it can be wrong: `mom: keep llm-judge, REASON` overrules it.",
    source="mom-core",
)
