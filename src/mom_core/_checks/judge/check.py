"""The check that asks a model about each question. It only adds findings, and it fails open.

Every run imports this module, and every question passes through its checker. So until the judge
is switched on, it imports no other part of the judge, and only reads one environment variable.
"""

import os
from collections.abc import Sequence
from typing import Literal

from mom_core._checks.check import Check, Checker, Found, Progress
from mom_core._model.document import Document
from mom_core._model.findings import Finding, Unchecked
from mom_core._model.script import Question

TaskName = Literal["JUDGING", "REWRITING"]

_SWITCH = "MAS_LLM_LINTER"
_ON = "1"
_MISTAKEN_FOR_ON = ("true", "yes", "on")


def is_wanted() -> bool:
    """Whether the user has tried to switch the judge on, even with a value that does not."""
    return os.environ.get(_SWITCH, "") not in ("", "0")


def ask(
    task: TaskName, questions: list[str], progress: Progress
) -> tuple[dict[str, dict[str, str]], str]:
    """The model's answers by question, and the last reason why one could not be had."""
    if os.environ.get(_SWITCH) != _ON:
        return {}, f"no model is switched on ({_SWITCH}=1)"
    try:
        from mom_core._checks.judge import asking, tasks
    except ImportError as error:
        return {}, f"the module {error.name} is missing; install mom-core's 'judge' extra"
    if not questions:
        return {}, ""
    asked = {tasks.as_request(question=question): question for question in questions}
    answers, why_missed = asking.answers(tasks.BY_NAME[task], asked, progress)
    return {asked[request]: answer for request, answer in answers.items()}, why_missed


class Judge(Checker):
    names = frozenset(["llm-judge"])
    fails_open = True

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        switch = os.environ.get(_SWITCH, "")
        if switch == _ON:
            yield from _judge(documents, progress)
        elif switch.lower() in _MISTAKEN_FOR_ON:
            notice = f"the LLM judge is off; only {_SWITCH}=1 switches it on"
            yield documents[0], Unchecked(notice)


def _judge(documents: Sequence[Document], progress: Progress) -> Found:
    """Asks about the questions of all the documents together, so that requests can overlap."""
    texts: list[str] = []
    for document in documents:
        texts.extend(question.text for question in _questions_of(document))
    answers, why_missed = ask("JUDGING", texts, progress)

    missed = sum(text not in answers for text in texts)
    noun = "questions" if len(texts) > 1 else "question"
    notice = f"the LLM judge did not judge {missed} of {len(texts)} {noun}: {why_missed}"

    for document in documents:
        for question in _questions_of(document):
            answer = answers.get(question.text)
            if answer is None:
                yield document, Unchecked(notice, question)
            elif answer["category"] != "none":
                yield document, _finding(question, answer)


def _questions_of(document: Document) -> list[Question]:
    return [question for question in document.script.questions if question.text.strip()]


def _finding(question: Question, answer: dict[str, str]) -> Finding:
    """The model points at no particular words, so the finding covers the whole question."""
    text = question.text
    start = len(text) - len(text.lstrip())
    end = len(text.rstrip())
    category = answer["category"]
    return Finding(
        question,
        (start, end),
        rule=JUDGE.name,
        category=category,
        severity=JUDGE.severity,
        explanation=answer["reason"] or f"A model finds this {category}.",
    )


JUDGE = Check(
    "llm-judge",
    Judge(),
    category="llm-judge",
    kinds=Judge.kinds,
    explanation=(
        "A language model's opinion that a question is hypothetical, leading or opinion-seeking. "
        f"It is asked only with {_SWITCH}=1, and it can be wrong: "
        "`mom: keep llm-judge, REASON` overrules it."
    ),
    source="mom-core",
)
