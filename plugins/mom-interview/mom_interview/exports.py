"""An interview's answers, in the forms that other tools take."""

import re
from collections.abc import Callable
from itertools import count
from typing import get_args

from mom_interview import gate
from mom_interview.matching import one_line
from mom_interview.phrases import phrase
from mom_interview.plan import ExportForm, Section
from mom_interview.state import State, Thread, as_json

_JSON_VERSION = 1
_Q_NUMBER = re.compile(r"Q\d+")


def prompt(state: State) -> str:
    """A section for a model's prompt, or nothing if there is no answer."""
    bullets = [thread.bullet for thread in state.threads() if thread.text]
    if not bullets:
        return ""
    return _lines("## Interview Context (user-specified preferences)", "", *bullets)


def progress(state: State, phase: str) -> str:
    """A section for .progress.md. It leaves out detected answers, which are in a file already."""
    threads = [thread for thread in state.threads() if thread.answer.how != "detected"]
    bullets = [thread.bullet for thread in threads if thread.text]
    if not bullets:
        return ""
    return _lines(f"### {one_line(phase)} Interview", *bullets)


def answers(state: State) -> str:
    """Numbered answers. A caller's own ids such as Q1 are kept, and the rest take free numbers."""
    threads = state.threads()
    taken = {thread.answer.id for thread in threads if _Q_NUMBER.fullmatch(thread.answer.id)}
    free = (f"Q{number}" for number in count(1) if f"Q{number}" not in taken)
    bullets = []
    for thread in threads:
        label = thread.answer.id if thread.answer.id in taken else next(free)
        text = thread.text or "(skipped)"
        bullets.append(f"- {label} ({thread.answer.topic}): {text}")
    return _lines("## INTERVIEW ANSWERS", *bullets, "", *_attestation(state))


def summary(state: State) -> str:
    language = state.language
    items_by_section: dict[Section, list[str]] = {section: [] for section in get_args(Section)}
    if state.task:
        items_by_section["goal"].append(state.task)
    for thread in state.threads():
        text = thread.text or phrase("skipped", language)
        items_by_section[_section_of(state, thread)].append(f"{thread.answer.topic}: {text}")

    lines = []
    for section, items in items_by_section.items():
        lines.append(f"## {phrase(section, language)}")
        lines.extend(f"- {item}" for item in items)
        if not items:
            lines.append(f"- {phrase('none', language)}")
        lines.append("")
    return _lines(*lines, *_attestation(state))


def transcript(state: State) -> str:
    """Labelled turns that `mom review` can read."""
    exchanges = []
    for answer in state.given:
        if answer.how != "detected":
            question = one_line(answer.question)
            exchanges.append(_lines(f"Interviewer: {question}", "", f"P1: {answer.text}"))
    return "\n".join(exchanges)


def json_record(state: State) -> str:
    record = {
        "version": _JSON_VERSION,
        "plan": state.plan.plan,
        "status": state.status,
        "task": state.task,
        "intent": state.intent,
        "language": state.language,
        "answers": state.answers,
        "log": state.log,
        "checks": state.checks,
        "unresolved": state.unresolved,
        "override": state.override,
    }
    return as_json(record)


BY_FORM: dict[ExportForm, Callable[[State], str]] = {
    "prompt": prompt,
    "answers": answers,
    "summary": summary,
    "transcript": transcript,
    "json": json_record,
}
"""Every form but "progress", which needs the name of a phase as well as the state."""


def _section_of(state: State, thread: Thread) -> Section:
    """A question that was skipped, or whose answer is still hedged, counts as deferred."""
    if not thread.text or thread.answer.id in state.unresolved:
        return "deferrals"
    return thread.answer.summary


def _attestation(state: State) -> list[str]:
    """Lines that tell the next tool how thorough the interview was."""
    verifications = str(len(state.checks))
    if state.checks:
        verifications += f" ({'; '.join(state.checks)})"
    closing_answers = [answer.text for answer in state.given if answer.kind == "closing"]
    facts = {
        "Status": state.status,
        "Active lens categories": ", ".join(gate.covered_categories(state)) or "none",
        "Question count": str(state.count),
        "Codebase verifications": verifications,
        "Coverage answer": closing_answers[-1] if closing_answers else "not given",
        "Unresolved hedges": "; ".join(state.unresolved.values()),
        "Override": state.override,
        "Missing": gate.describe(gate.shortfalls(state)),
    }
    bullets = [f"- {name}: {value}" for name, value in facts.items() if value]
    return ["## COVERAGE ATTESTATION", *bullets]


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)
