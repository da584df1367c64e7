"""Gives each flagged question of a guide one suggestion, which the guide does not ask already."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import attrs

from mom_core._model.language import sentence_spans
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult, most_specific
from mom_core._model.script import Question
from mom_core._rules.speech import common_words, speech_words

_Gist = frozenset[str]

_WORD = re.compile(r"[^\W_]+")
_LETTERS_COMPARED = 4
"""So that "plan", "plans" and "planned" are one word."""


def without_repeats(file: FileReport, stock: Mapping[str, Sequence[str]]) -> FileReport:
    """A question for which nothing new is left gets no suggestion, and says what covers it."""
    if not any(result.suggestion for result in file.results):
        return file
    asked: dict[_Gist, Question] = {}
    for question, result in file:
        if not result.suggestion:
            for gist in _gists(question.text):
                asked.setdefault(gist, question)
    results = [_with_unused_suggestion(question, result, stock, asked) for question, result in file]
    return attrs.evolve(file, results=tuple(results))


def _with_unused_suggestion(
    question: Question,
    result: LintResult,
    stock: Mapping[str, Sequence[str]],
    asked: dict[_Gist, Question],
) -> LintResult:
    """It adds the suggestion that it chooses to `asked`."""
    best = most_specific(result.violations)
    if best is None or best.suggestion is None:
        return result
    its_stock = stock.get(best.rule, ())
    # A suggestion in the question's own words has no second choice.
    choices = its_stock if best.suggestion in its_stock else [best.suggestion]
    for choice in choices:
        if _gist(choice) not in asked:
            asked[_gist(choice)] = Question(choice, question.location)
            return _with_suggestion(choice, result)
    return replace(_with_suggestion(None, result), covered_by=asked[_gist(best.suggestion)])


def _with_suggestion(suggestion: str | None, result: LintResult) -> LintResult:
    old = result.suggestion
    if suggestion == old:
        return result
    violations = [
        replace(violation, suggestion=suggestion) if violation.suggestion == old else violation
        for violation in result.violations
    ]
    return replace(result, violations=tuple(violations))


def _gists(question: str) -> Iterable[_Gist]:
    """A guide may ask the same in one sentence of a longer question."""
    yield _gist(question)
    spans = sentence_spans(question)
    if len(spans) > 1:
        yield from (_gist(question[start:end]) for start, end in spans)


def _gist(text: str) -> _Gist:
    """What it asks, whether it starts with "When did you last" or "Tell me about the last time"."""
    words = set(_WORD.findall(text.lower()))
    telling = words - common_words() - speech_words("framing")
    return frozenset(word[:_LETTERS_COMPARED] for word in telling or words)
