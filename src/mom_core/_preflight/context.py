"""The typed context of a turn, and the mechanical breaches of it."""

import re
from collections.abc import Iterator, Mapping, Sequence

import attrs

from mom_core._base.errors import MomError, unknown
from mom_core._model.language import Language
from mom_core._model.normalise import normalise, normalise_mapped
from mom_core._model.text import Span

PLACEHOLDER = re.compile(
    r"\{\{\s*([^\W\d][\w.\[\] -]{0,80}?)\s*\}\}|\{\s*([^\W\d][\w.\[\] -]{0,80}?|\d*)(?:![rsa]|:[\w.,<>^%]{1,12})?\s*\}"
    # In square brackets, but no link, and no remark such as [sic].
    r"|\[((?:[A-Z]|(?:your|insert) |[a-z]+_|(?=(?:\w+ )?name\]))[\w' -]{1,60})\](?![(\[:])"
)
_AROUND_A_TERM = " \"'()[]"


@attrs.frozen
class Breach:
    rule: str
    explanation: str
    span: Span | None = None
    entry: str | None = None
    """Which part of the context, such as `forbidden[0]`."""
    value: str | None = None


@attrs.frozen
class Context:
    required: Sequence[str] = ()
    bindings: Mapping[str, object] = attrs.field(factory=dict)
    forbidden: Sequence[str] = ()
    asked: Sequence[str] = ()
    max_questions: int | None = None
    max_words: int | None = None

    @classmethod
    def of(cls, given: object) -> "Context":
        """No message here quotes a value."""
        if not isinstance(given, Mapping):
            raise MomError("the context must be a JSON object")
        for key, value in given.items():
            if key not in attrs.fields_dict(cls):
                raise unknown("context key", str(key), attrs.fields_dict(cls))
            if key == "bindings":
                if not (
                    isinstance(value, Mapping)
                    and all(isinstance(each, str | int | float | None) for each in value.values())
                ):
                    raise MomError("'bindings' must map names to text or numbers")
            elif key.startswith("max_"):
                if value is not None and (type(value) is not int or value < 0):
                    raise MomError(f"'{key}' must be a whole number, 0 or more")
            elif not (
                isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)
            ):
                raise MomError(f"'{key}' must be a list of texts")
        return cls(**given)

    def value_of(self, name: str) -> str | None:
        value = self.bindings.get(name)
        return str(value) if value is not None and str(value).strip() else None

    def value_for(self, placeholder: re.Match[str]) -> str | None:
        """[FIRST NAME] is filled from first_name too."""
        if name := placeholder[3]:
            return self.value_of(name) or self.value_of(name.lower().replace(" ", "_"))
        return self.value_of(placeholder[1] or placeholder[2] or "")

    def breaches(self, text: str, words: Language) -> Iterator[Breach]:
        for index, name in enumerate(self.required):
            if self.value_of(name) is None:
                yield Breach(
                    "required-missing",
                    "A required name has no value. Bind it; no rewording will help.",
                    None,
                    f"required[{index}]",
                    name,
                )
        for found in PLACEHOLDER.finditer(text):
            yield Breach("placeholder-unfilled", "A placeholder was not filled in.", found.span())
        yield from self._forbidden(text)
        yield from self._repeats(text, words)
        marks = max(
            len(re.findall(r"[?？]+(?![\w=])", text)),
            sum(words.asks(text[start:end]) for start, end in words.sentences(text)),
        )
        if self.max_questions is not None and marks > self.max_questions:
            yield Breach(
                "too-many-questions",
                "The turn asks too many questions.",
                None,
                "max_questions",
                str(self.max_questions),
            )
        if self.max_words is not None and len(text.split()) > self.max_words:
            yield Breach(
                "too-many-words",
                "The turn has too many words.",
                None,
                "max_words",
                str(self.max_words),
            )

    def fitted(self, suggestion: str | None, words: Language) -> str | None:
        """As much of a suggestion as this context would let through."""
        about_text = attrs.evolve(self, required=())
        starts = (
            [suggestion[:end] for _, end in reversed(words.sentences(suggestion))]
            if suggestion
            else []
        )
        return next((each for each in starts if not any(about_text.breaches(each, words))), None)

    def _forbidden(self, text: str) -> Iterator[Breach]:
        plain = normalise_mapped(text)
        for index, term in enumerate(self.forbidden):
            words = re.escape(
                normalise(term).strip(_AROUND_A_TERM).rstrip(".,;:!?" + _AROUND_A_TERM)
            )
            for found in (
                re.finditer(rf"(?<![^\W_]){words}(?![^\W_])", plain, re.IGNORECASE) if words else ()
            ):
                yield Breach(
                    "forbidden-term",
                    "A forbidden term appears. Leave it out.",
                    plain.origin.source_span(found.span()),
                    f"forbidden[{index}]",
                    term,
                )

    def _repeats(self, text: str, words: Language) -> Iterator[Breach]:
        """The whole turn, or one question in it, whatever the case and the punctuation."""
        before = {
            key: index
            for index, earlier in enumerate(self.asked)
            for key in _question_keys(earlier, words)
        }
        for key, span in _question_keys(text, words).items():
            if key in before:
                yield Breach(
                    "already-asked", "This was asked already.", span, f"asked[{before[key]}]"
                )
                return


def _question_keys(text: str, words: Language) -> dict[str, Span]:
    # "Why?" and "What happened?" are fairly asked again, so only a longer sentence counts apart from its turn.
    parts = [
        (start, end)
        for start, end in words.sentences(text)
        if words.asks(text[start:end]) and text.count(" ", start, end) > 2
    ]
    keys = {_key(text[start:end], words): (start, end) for start, end in [(0, len(text)), *parts]}
    return {key: span for key, span in keys.items() if key}


def _key(text: str, words: Language) -> str:
    return words.turn_lead_in.sub("", " ".join(re.findall(r"\w+", normalise(text).casefold())))
