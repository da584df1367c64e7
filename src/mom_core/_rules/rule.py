"""Rules, overrides, phrases and settings as values. Each checks itself when it is made."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import attrs

from mom_core._base.arguments import listed, texts
from mom_core._base.errors import MomError
from mom_core._model.severity import Severity
from mom_core._rules import phrase as notation
from mom_core._rules.patterns import (
    Pattern,
    PatternLists,
    compile_pattern,
    pattern_lists,
    patterns_of,
)
from mom_core._rules.validators import kebab_case, one_line, severity_among

SLOT = re.compile(r"<([a-z]+)>")
"""Where a frame's suggestion takes the words of a capture."""


@attrs.frozen
class Phrase:
    """Words to find, in the phrase notation, with an example that shows why they are there."""

    phrase: str = attrs.field()
    example: str | None = attrs.field(default=None, validator=one_line)
    severity: Severity | None = attrs.field(
        default=None, validator=severity_among("error", "warning"), kw_only=True
    )
    where: tuple[str, ...] = attrs.field(default=(), converter=texts, kw_only=True)
    not_in: tuple[str, ...] = attrs.field(default=(), converter=texts, kw_only=True)
    lasts: bool = attrs.field(default=False, kw_only=True)
    """In a setting: it holds for the rest of the turn, and not only for its own sentence."""
    suggestion: str | None = attrs.field(default=None, validator=one_line, kw_only=True)
    """In a frame: what to ask instead, with <name> for each capture."""
    source: str = attrs.field(default="", kw_only=True, repr=False, eq=False)

    @phrase.validator
    def _parses(self, _: object, value: str) -> None:
        try:
            parts = notation.parse(value)
        except MomError as error:
            raise MomError(f"the phrase '{value}': {error}") from None
        if self.suggestion:
            captures = {part.name for part in parts if part.kind == "capture"}
            if absent := set(SLOT.findall(str(self.suggestion))) - captures:
                raise MomError(
                    f"the phrase '{value}': its suggestion uses <{min(absent)}>, "
                    "which it does not capture"
                )


def phrases(value: str | Iterable[str | Phrase]) -> tuple[Phrase, ...]:
    """One phrase or several, each as text or as a `Phrase`."""
    return tuple(entry if isinstance(entry, Phrase) else Phrase(entry) for entry in listed(value))


@attrs.frozen(eq=False)
class Setting:
    """What a sentence is about, such as logistics.

    It holds for a sentence that has a phrase of `match`, and none of `spare`.
    """

    name: str = attrs.field(validator=kebab_case)
    match: tuple[Phrase, ...] = attrs.field(converter=phrases, repr=False)
    spare: tuple[Phrase, ...] = attrs.field(default=(), converter=phrases, repr=False, kw_only=True)
    description: str = attrs.field(default="", kw_only=True)


class Regexes(NamedTuple):
    """The regular expressions of a rule or an override."""

    patterns: tuple[Pattern, ...]
    exceptions: tuple[Pattern, ...] = ()


def regexes_of(owner: "Rule | Override") -> Regexes:
    """A function, because an attribute would become part of the public classes."""
    return owner._regexes  # noqa: SLF001


@attrs.frozen(eq=False)
class Rule:
    """One kind of bad question, found by phrases, patterns, or a function that returns spans."""

    name: str = attrs.field(validator=kebab_case)
    category: str = attrs.field(validator=kebab_case, kw_only=True)
    explanation: str = attrs.field(validator=one_line, kw_only=True)
    _pattern: str | re.Pattern[str] | Sequence[str] | None = attrs.field(default=None, kw_only=True)
    suggestion: str | None = attrs.field(default=None, validator=one_line, kw_only=True)
    severity: Severity = attrs.field(
        default="error", validator=severity_among("error", "warning", "off"), kw_only=True
    )
    bad: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    good: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    unless: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """A match that overlaps a match of one of these is no match."""
    words: PatternLists = attrs.field(
        factory=lambda: PatternLists({}), converter=pattern_lists, repr=False, kw_only=True
    )
    find: Callable[[str], Iterable[tuple[int, int]]] | None = attrs.field(
        default=None, repr=False, kw_only=True
    )
    match: tuple[Phrase, ...] = attrs.field(default=(), converter=phrases, repr=False, kw_only=True)
    spare: tuple[Phrase, ...] = attrs.field(default=(), converter=phrases, repr=False, kw_only=True)
    """The same as `unless`, in phrases."""
    where: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """The settings in which it applies. With none, everywhere."""
    not_in: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    _regexes: Regexes = attrs.field(init=False, repr=False)

    @_regexes.default
    def _read_regexes(self) -> Regexes:
        if not (self._pattern or self.match or callable(self.find)):
            raise MomError("a rule needs a phrase or a pattern")
        return Regexes(patterns_of(self._pattern, self.words), patterns_of(self.unless, self.words))

    def __attrs_post_init__(self) -> None:
        """The examples of its phrases are its examples too."""
        object.__setattr__(self, "bad", _with_examples(self.bad, self.match))
        object.__setattr__(self, "good", _with_examples(self.good, self.spare))

    @property
    def pattern(self) -> re.Pattern[str] | None:
        """The compiled form, with word lists filled in. None if it has no regular expression."""
        sources = [pattern.standalone for pattern in self._regexes.patterns]
        if len(sources) > 1:
            # A flag for a whole pattern cannot stand in the middle of the joined one, so
            # "(?x)abc" becomes "(?x:abc)".
            sources = [
                re.sub(r"(?s)^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", source) for source in sources
            ]
        return compile_pattern("|".join(sources)) if sources else None


def _with_examples(own: tuple[str, ...], its_phrases: Iterable[Phrase]) -> tuple[str, ...]:
    examples = [phrase.example for phrase in its_phrases if phrase.example]
    return tuple(dict.fromkeys([*own, *examples]))


@attrs.frozen(eq=False, kw_only=True)
class Override:
    """Changes the severity of some rules' violations: everywhere, or in some settings or words."""

    rules: tuple[str, ...] = attrs.field(converter=texts)
    severity: Severity = attrs.field(validator=severity_among("error", "warning", "kept", "off"))
    pattern: str | Sequence[str] | None = None
    reason: str | None = attrs.field(default=None, validator=one_line)
    from_: Severity | None = attrs.field(
        default=None, validator=severity_among("error", "warning", "kept")
    )
    words: PatternLists = attrs.field(
        factory=lambda: PatternLists({}), converter=pattern_lists, repr=False
    )
    match: tuple[Phrase, ...] = attrs.field(default=(), converter=phrases, repr=False)
    where: tuple[str, ...] = attrs.field(default=(), converter=texts)
    not_in: tuple[str, ...] = attrs.field(default=(), converter=texts)
    _regexes: Regexes = attrs.field(init=False, repr=False)

    @_regexes.default
    def _read_regexes(self) -> Regexes:
        return Regexes(patterns_of(self.pattern, self.words))

    def __attrs_post_init__(self) -> None:
        if not self.rules:
            raise MomError("an override needs at least one entry in 'rules'")
        if self.severity == "off" and is_narrowed(self):
            raise MomError(
                "severity 'off' cannot have a pattern, phrase or setting; "
                "use 'kept', which lists what it passes"
            )
        if self.severity == "kept" and not self.reason:
            raise MomError("severity 'kept' needs a reason")


def is_narrowed(override: Override) -> bool:
    """Whether it applies to only some of a rule's matches."""
    return bool(override.pattern or override.match or override.where or override.not_in)
