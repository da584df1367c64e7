"""The current question, for a program and for a person."""

import re
import shutil
import textwrap
from typing import Any

from mom_core import FileReport
from mom_interview import agenda
from mom_interview.phrases import phrase
from mom_interview.plan import worded
from mom_interview.replies import keys, labels
from mom_interview.state import State

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """With control characters spelt out, so that a terminal cannot act on them."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def for_program(state: State) -> dict[str, Any]:
    return {
        "version": 1,
        "status": state.status,
        "question": _question(state),
        "message": state.message,
    }


def _question(state: State) -> dict[str, Any] | None:
    if not (asking := state.current):
        return None
    question, language = asking.question, state.language
    text, shown = worded(question.text, language), labels(asking, language)
    descriptions = [*(worded(each.description, language) for each in question.choices), ""]
    default = next(
        (
            worded(each.label, language)
            for each in question.choices
            if worded(each.label, "en") == question.default
        ),
        question.default,
    )
    return {
        "id": question.id,
        "text": phrase("own_words", language, text) if asking.wants_words else text,
        "options": [
            {"key": key, "label": label, "description": description}
            for key, label, description in zip(keys(shown), shown, descriptions, strict=False)
        ],
        "multiple": question.multiple,
        "default": None
        if asking.wants_words or default is None
        else {"answer": default, "origin": asking.origin},
        "why": worded(question.why, language) or None,
    }


def for_person(state: State, *, styled: bool) -> str:
    question, language = _question(state), state.language
    assert question
    width = max(min(shutil.get_terminal_size().columns, 100) - 1, 20)

    def part(text: str, style: str = "", indent: int = 0) -> str:
        lines = (
            textwrap.fill(line, width, initial_indent=" " * indent, subsequent_indent=" " * indent)
            for line in safe(text).split("\n")
        )
        return (
            f"\x1b[{style}m" + "\n".join(lines) + "\x1b[0m"
            if styled and style
            else "\n".join(lines)
        )

    parts = ["", *([part(state.message, "33")] if state.message else [])]
    if state.current and state.current.kind == "plan" and not state.answer_to(question["id"]):
        number, most = agenda.position(state)
        parts.append(
            part(phrase("progress" if most else "progress_open", language, number, most), "2")
        )
    parts.append(part(question["text"], "1"))
    parts += [part(question["why"], "2")] if question["why"] else []
    for option in question["options"]:
        parts.append(part(f"{option['key']}. {option['label']}", indent=2))
        parts += [part(option["description"], "2", 5)] if option["description"] else []
    example = [option["key"] for option in question["options"]]
    parts += (
        [part(phrase("several", language, *example), "2")]
        if question["multiple"] and example
        else []
    )
    parts += (
        [part(phrase("default", language, *question["default"].values()), "2")]
        if question["default"]
        else []
    )
    return "\n".join(parts)


def findings(script: FileReport) -> list[str]:
    return [
        safe(
            f"{script.path}:{question.location.label}: {each.rule} — “{question.text[slice(*each.span)]}”: "
            f"{each.explanation}"
        )
        for question, result in script
        for each in result.violations
    ]
