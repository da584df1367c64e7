"""An interview's answers, in the forms that other tools take."""

import re
from itertools import count

from mom_interview import gate
from mom_interview.phrases import phrase
from mom_interview.state import State, as_json


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)


def prompt(state: State) -> str:
    lines = [f"- {answer.topic}: {text}" for answer, text in state.threads() if text]
    return _lines("## Interview Context (user-specified preferences)", "", *lines) if lines else ""


def progress(state: State, phase: str) -> str:
    lines = [
        f"- {answer.topic}: {text}"
        for answer, text in state.threads()
        if text and answer.how != "detected"
    ]
    return _lines(f"### {' '.join(phase.split())} Interview", *lines) if lines else ""


def answers(state: State) -> str:
    """A caller's own Q-numbers are kept, and the other questions are numbered around them."""
    threads = state.threads()
    own = {answer.id for answer, _ in threads if re.fullmatch(r"Q\d+", answer.id)}
    free = (f"Q{number}" for number in count(1) if f"Q{number}" not in own)
    lines = [
        f"- {answer.id if answer.id in own else next(free)} ({answer.topic}): {text or '(skipped)'}"
        for answer, text in threads
    ]
    return _lines("## INTERVIEW ANSWERS", *lines, "", *_attestation(state))


def summary(state: State) -> str:
    language = state.language
    parts: dict[str, list[str]] = {
        "goal": [state.task] * bool(state.task),
        "intent": [],
        "constraints": [],
        "deferrals": [],
    }
    for answer, text in state.threads():
        settled = text and answer.id not in state.unresolved
        parts[answer.summary if settled else "deferrals"].append(
            f"{answer.topic}: {text or phrase('skipped', language)}"
        )
    sections = [
        _lines(
            f"## {phrase(name, language)}",
            *(f"- {item}" for item in items or [phrase("none", language)]),
            "",
        )
        for name, items in parts.items()
    ]
    return "".join(sections) + _lines(*_attestation(state))


def _attestation(state: State) -> list[str]:
    closing = [answer.text for answer in state.given if answer.kind == "closing"]
    facts = {
        "Status": state.status,
        "Active lens categories": ", ".join(gate.categories(state)) or "none",
        "Question count": str(state.count),
        "Codebase verifications": f"{len(state.checks)} ({'; '.join(state.checks)})"
        if state.checks
        else "0",
        "Coverage answer": closing[-1] if closing else "not given",
        "Unresolved hedges": "; ".join(state.unresolved.values()),
        "Override": state.override,
        "Missing": "; ".join(what for what, _ in gate.gaps(state)),
    }
    return [
        "## COVERAGE ATTESTATION",
        *(f"- {name}: {value}" for name, value in facts.items() if value),
    ]


def transcript(state: State) -> str:
    spoken = [answer for answer in state.given if answer.how != "detected"]
    return "\n".join(
        _lines(f"Interviewer: {' '.join(each.question.split())}", "", f"P1: {each.text}")
        for each in spoken
    )


def json(state: State) -> str:
    fields = (
        "status",
        "task",
        "intent",
        "language",
        "answers",
        "log",
        "checks",
        "unresolved",
        "override",
    )
    return as_json(
        {"version": 1, "plan": state.plan.plan, **{name: getattr(state, name) for name in fields}}
    )
