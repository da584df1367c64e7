"""Shows the current question: as JSON for a program, and as text for a person."""

import re
import shutil
import textwrap
from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from mom_core import FileReport
from mom_interview import agenda
from mom_interview.phrases import phrase
from mom_interview.plan import worded
from mom_interview.replies import default_text, keys_for, shown_labels
from mom_interview.state import Asking, State

_JSON_VERSION = 1
_FEWEST_COLUMNS = 20
_MOST_COLUMNS = 100
_OPTION_INDENT = 2
_DESCRIPTION_INDENT = 5

_UNSAFE_CHARACTER = re.compile(
    r"""
      [\x00-\x09\x0b-\x1f\x7f-\x9f]   # Control characters, apart from the newline.
    | [\u2028\u2029]                  # Line and paragraph separators.
    | [\u202a-\u202e\u2066-\u2069]    # Marks that change the direction of the text.
    | [\ud800-\udfff]                 # Lone surrogates, which cannot be printed.
    """,
    re.VERBOSE,
)


class _ShownOption(Struct):
    key: str
    label: str
    description: str


class _ShownDefault(Struct):
    answer: str
    origin: str


class _ShownQuestion(Struct):
    """A question in the interview's language. These fields are the JSON that a program reads."""

    id: str
    text: str
    options: list[_ShownOption]
    multiple: bool
    default: _ShownDefault | None
    why: str | None


class _Style(StrEnum):
    """The escape sequence that switches a terminal to each style."""

    PLAIN = "\x1b[0m"
    BOLD = "\x1b[1m"
    DIM = "\x1b[2m"
    YELLOW = "\x1b[33m"


class _Paragraph(Struct):
    text: str
    style: _Style = _Style.PLAIN
    indent: int = 0


def safe(text: str) -> str:
    """The text with control characters spelt out, so that a terminal cannot act on them."""
    return _UNSAFE_CHARACTER.sub(lambda match: ascii(match[0]).strip("'"), text)


def for_program(state: State) -> dict[str, Any]:
    question = _shown_question(state.current, state.language) if state.current else None
    return {
        "version": _JSON_VERSION,
        "status": state.status,
        "question": msgspec.to_builtins(question),
        "message": state.message,
    }


def for_person(state: State, *, styled: bool) -> str:
    assert state.current
    question = _shown_question(state.current, state.language)
    paragraphs = [
        *_paragraphs_above(state, state.current),
        *_paragraphs_of(question, state.language),
    ]
    columns = min(shutil.get_terminal_size().columns, _MOST_COLUMNS)
    # The last column stays empty, because some terminals wrap a line that reaches it.
    width = max(columns - 1, _FEWEST_COLUMNS)
    rendered = [_render(paragraph, width, styled=styled) for paragraph in paragraphs]
    return "\n" + "\n".join(rendered)


def findings(report: FileReport) -> list[str]:
    """One line for each violation in the script that is about to be asked."""
    lines = []
    for question, result in report:
        for violation in result.violations:
            place = f"{report.path}:{question.location.label}"
            start, end = violation.span
            quotation = question.text[start:end]
            line = f"{place}: {violation.rule} — “{quotation}”: {violation.explanation}"
            lines.append(safe(line))
    return lines


def _shown_question(asking: Asking, language: str) -> _ShownQuestion:
    question = asking.question
    text = worded(question.text, language)
    if asking.wants_words:
        text = phrase("own_words", language, text)
    return _ShownQuestion(
        id=question.id,
        text=text,
        options=_shown_options(asking, language),
        multiple=question.multiple,
        default=_shown_default(asking, language),
        why=worded(question.why, language) or None,
    )


def _shown_options(asking: Asking, language: str) -> list[_ShownOption]:
    labels = shown_labels(asking, language)
    if not labels:
        return []
    descriptions = [worded(option.description, language) for option in asking.question.choices]
    descriptions.append("")  # The last label is Other, which has no description.
    return [
        _ShownOption(key, label, description)
        for key, label, description in zip(keys_for(labels), labels, descriptions, strict=True)
    ]


def _shown_default(asking: Asking, language: str) -> _ShownDefault | None:
    default = default_text(asking.question, language)
    if default is None or asking.wants_words:
        return None
    return _ShownDefault(default, asking.origin)


def _paragraphs_above(state: State, asking: Asking) -> Iterator[_Paragraph]:
    if state.message:
        yield _Paragraph(state.message, _Style.YELLOW)
    # A follow-up has no number, and nor has a question that is being asked again.
    if asking.kind == "plan" and not state.answer_to(asking.question.id):
        position = agenda.position(state)
        if position.total:
            counter = phrase("progress", state.language, position.number, position.total)
        else:
            counter = phrase("progress_open", state.language, position.number)
        yield _Paragraph(counter, _Style.DIM)


def _paragraphs_of(question: _ShownQuestion, language: str) -> Iterator[_Paragraph]:
    yield _Paragraph(question.text, _Style.BOLD)
    if question.why:
        yield _Paragraph(question.why, _Style.DIM)
    for option in question.options:
        yield _Paragraph(f"{option.key}. {option.label}", indent=_OPTION_INDENT)
        if option.description:
            yield _Paragraph(option.description, _Style.DIM, indent=_DESCRIPTION_INDENT)
    if question.multiple and question.options:
        first, second = question.options[:2]
        yield _Paragraph(phrase("several", language, first.key, second.key), _Style.DIM)
    if question.default:
        hint = phrase("default", language, question.default.answer, question.default.origin)
        yield _Paragraph(hint, _Style.DIM)


def _render(paragraph: _Paragraph, width: int, *, styled: bool) -> str:
    margin = " " * paragraph.indent
    wrapped_lines = [
        textwrap.fill(line, width, initial_indent=margin, subsequent_indent=margin)
        for line in safe(paragraph.text).split("\n")
    ]
    text = "\n".join(wrapped_lines)
    if styled and paragraph.style is not _Style.PLAIN:
        return paragraph.style + text + _Style.PLAIN
    return text
