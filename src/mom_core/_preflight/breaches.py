"""The ways in which a turn can break its context. None takes judgement, so each holds the turn."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._model.normalise import normalise, normalise_mapped
from mom_core._model.text import Span
from mom_core._preflight.context import Context
from mom_core._preflight.counting import count_questions
from mom_core._preflight.placeholders import placeholders_in

_AROUND_A_TERM = " \"'()[]"
_AFTER_A_TERM = ".,;:!?" + _AROUND_A_TERM
_LETTER_OR_DIGIT = r"[^\W_]"
_WORD = re.compile(r"\w+")
# "Why?" and "What happened?" are fairly asked again, so only a longer sentence is a repeat.
_FEWEST_SPACES_IN_A_REPEAT = 3


@attrs.frozen
class Breach:
    rule: str
    explanation: str
    span: Span | None = None
    entry: str | None = None
    """Which part of the context was broken, such as `forbidden[0]`."""
    value: str | None = None
    """What that part holds."""


def breaches_of(text: str, context: Context, language: Language) -> Iterator[Breach]:
    yield from _missing_values(context)
    yield from _breaches_in_wording(text, context, language)


def fit_suggestion(suggestion: str | None, context: Context, language: Language) -> str | None:
    """As many of a suggestion's sentences, from the first on, as the context would let through."""
    if not suggestion:
        return None
    for _, end in reversed(language.sentences(suggestion)):
        shortened = suggestion[:end]
        if not any(_breaches_in_wording(shortened, context, language)):
            return shortened
    return None


def _missing_values(context: Context) -> Iterator[Breach]:
    for index, name in enumerate(context.required):
        if context.value_of(name) is None:
            yield Breach(
                "required-missing",
                "A required name has no value. Bind it; no rewording will help.",
                entry=f"required[{index}]",
                value=name,
            )


def _breaches_in_wording(text: str, context: Context, language: Language) -> Iterator[Breach]:
    for placeholder in placeholders_in(text):
        yield Breach("placeholder-unfilled", "A placeholder was not filled in.", placeholder.span)
    yield from _forbidden_terms(text, context)
    yield from _first_repeat(text, context, language)
    yield from _exceeded_limits(text, context, language)


def _forbidden_terms(text: str, context: Context) -> Iterator[Breach]:
    plain_text = normalise_mapped(text)
    for index, term in enumerate(context.forbidden):
        bare_term = normalise(term).strip(_AROUND_A_TERM).rstrip(_AFTER_A_TERM)
        if not bare_term:
            continue
        as_whole_words = f"(?<!{_LETTER_OR_DIGIT}){re.escape(bare_term)}(?!{_LETTER_OR_DIGIT})"
        for match in re.finditer(as_whole_words, plain_text, re.IGNORECASE):
            yield Breach(
                "forbidden-term",
                "A forbidden term appears. Leave it out.",
                span=plain_text.origin.source_span(match.span()),
                entry=f"forbidden[{index}]",
                value=term,
            )


def _first_repeat(text: str, context: Context, language: Language) -> Iterator[Breach]:
    index_by_wording: dict[str, int] = {}
    for index, earlier_turn in enumerate(context.asked):
        for wording in _repeatable_parts(earlier_turn, language):
            index_by_wording[wording] = index
    for wording, span in _repeatable_parts(text, language).items():
        if wording in index_by_wording:
            entry = f"asked[{index_by_wording[wording]}]"
            yield Breach("already-asked", "This was asked already.", span, entry)
            return


def _repeatable_parts(turn: str, language: Language) -> dict[str, Span]:
    """The whole turn, and each longer question in it, by their bare wording."""
    spans = [(0, len(turn))]
    for start, end in language.sentences(turn):
        sentence = turn[start:end]
        if language.asks(sentence) and sentence.count(" ") >= _FEWEST_SPACES_IN_A_REPEAT:
            spans.append((start, end))
    parts = {}
    for start, end in spans:
        if wording := _bare_wording(turn[start:end], language):
            parts[wording] = (start, end)
    return parts


def _bare_wording(text: str, language: Language) -> str:
    """Drops what a repeat may vary: the case, the punctuation and a lead-in such as "So"."""
    words = _WORD.findall(normalise(text).casefold())
    return language.turn_lead_in.sub("", " ".join(words))


def _exceeded_limits(text: str, context: Context, language: Language) -> Iterator[Breach]:
    max_questions = context.max_questions
    if max_questions is not None and count_questions(text, language) > max_questions:
        yield Breach(
            "too-many-questions",
            "The turn asks too many questions.",
            entry="max_questions",
            value=str(max_questions),
        )
    if context.max_words is not None and len(text.split()) > context.max_words:
        yield Breach(
            "too-many-words",
            "The turn has too many words.",
            entry="max_words",
            value=str(context.max_words),
        )
