"""Rules, overrides, phrases and settings as values. Each checks itself when it is made."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from mom_core._base.arguments import listed, texts
from mom_core._base.errors import MomError, located, unknown
from mom_core._rules import phrase as notation
from mom_core._rules.patterns import Pattern, Words, alternatives, compile_pattern, word_lists

SLOT = re.compile(r"<([a-z]+)>")
_KEBAB = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def kebab_case(_: object, field: "attrs.Attribute[str]", value: object) -> None:
    if not (isinstance(value, str) and _KEBAB.fullmatch(value)):
        raise MomError(f"the {field.name} {value!r} must be lower-case words joined by hyphens")


def one_line(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not (isinstance(value, str) and value.strip()) and not (
        value is None and field.default is None
    ):
        raise MomError(f"the {field.name} must be a line of text, not {value!r}")


def severity_among(*choices: str) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    def check(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in choices and not (value is None and field.default is None):
            raise unknown("severity", str(value), choices)

    return check


@attrs.frozen
class Phrase:
    """Words to find, in the phrase notation, with an example that shows why they are there."""

    phrase: str = attrs.field()
    example: str | None = attrs.field(default=None, validator=one_line)
    severity: str | None = attrs.field(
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
        with located(f"the phrase '{value}'"):
            captures = {
                part.name for part in notation.parse(value) if part.kind == notation.CAPTURE
            }
            if absent := set(SLOT.findall(str(self.suggestion))) - captures:
                raise MomError(f"its suggestion uses <{min(absent)}>, which it does not capture")


def _phrases(value: str | Iterable[str | Phrase]) -> tuple[Phrase, ...]:
    return tuple(each if isinstance(each, Phrase) else Phrase(each) for each in listed(value))


@attrs.frozen(eq=False)
class Setting:
    """What a sentence is about, such as logistics. It holds where a phrase of `match` is, and none of `spare`."""

    name: str = attrs.field(validator=kebab_case)
    match: tuple[Phrase, ...] = attrs.field(converter=_phrases, repr=False)
    spare: tuple[Phrase, ...] = attrs.field(
        default=(), converter=_phrases, repr=False, kw_only=True
    )
    description: str = attrs.field(default="", kw_only=True)


class Wording(NamedTuple):
    """The regular expressions of a rule or an override."""

    patterns: tuple[Pattern, ...]
    exceptions: tuple[Pattern, ...] = ()


def wording_of(owner: "Rule | Override") -> Wording:
    return owner._wording  # noqa: SLF001 (the one way in, which keeps it out of the public names)


@attrs.frozen(eq=False)
class Rule:
    """One kind of bad question, found by phrases, patterns, or a function that returns spans."""

    name: str = attrs.field(validator=kebab_case)
    category: str = attrs.field(validator=kebab_case, kw_only=True)
    explanation: str = attrs.field(validator=one_line, kw_only=True)
    _pattern: str | re.Pattern[str] | Sequence[str] | None = attrs.field(default=None, kw_only=True)
    suggestion: str | None = attrs.field(default=None, validator=one_line, kw_only=True)
    severity: str = attrs.field(
        default="error", validator=severity_among("error", "warning", "off"), kw_only=True
    )
    bad: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    good: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    unless: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """A match that overlaps a match of one of these is no match."""
    words: Words = attrs.field(
        factory=lambda: Words({}), converter=word_lists, repr=False, kw_only=True
    )
    find: Callable[[str], Iterable[tuple[int, int]]] | None = attrs.field(
        default=None, repr=False, kw_only=True
    )
    match: tuple[Phrase, ...] = attrs.field(
        default=(), converter=_phrases, repr=False, kw_only=True
    )
    spare: tuple[Phrase, ...] = attrs.field(
        default=(), converter=_phrases, repr=False, kw_only=True
    )
    """The same as `unless`, in phrases."""
    where: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """The settings in which it applies. With none, everywhere."""
    not_in: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    _wording: Wording = attrs.field(init=False, repr=False)

    @_wording.default
    def _read_wording(self) -> Wording:
        if not (self._pattern or self.match or callable(self.find)):
            raise MomError("a rule needs a phrase or a pattern")
        return Wording(
            alternatives(self._pattern, self.words), alternatives(self.unless, self.words)
        )

    def __attrs_post_init__(self) -> None:
        """The examples of its phrases are its examples too."""
        for name, phrases in (("bad", self.match), ("good", self.spare)):
            examples = [*getattr(self, name), *(each.example for each in phrases if each.example)]
            object.__setattr__(self, name, tuple(dict.fromkeys(examples)))

    @property
    def pattern(self) -> re.Pattern[str] | None:
        """The compiled form, with word lists filled in. None for a rule that has no regular expression."""
        sources = [r"\b" * each.anchored + each.expanded for each in self._wording.patterns]
        if (
            len(sources) > 1
        ):  # A flag for a whole pattern cannot stand in the middle of the joined one.
            sources = [
                re.sub(r"(?s)^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", source) for source in sources
            ]
        return compile_pattern("|".join(sources)) if sources else None


@attrs.frozen(eq=False, kw_only=True)
class Override:
    """Changes the severity of some rules' violations: everywhere, in some settings, or in some words."""

    rules: tuple[str, ...] = attrs.field(converter=texts)
    severity: str = attrs.field(validator=severity_among("error", "warning", "kept", "off"))
    pattern: str | Sequence[str] | None = None
    reason: str | None = attrs.field(default=None, validator=one_line)
    from_: str | None = attrs.field(
        default=None, validator=severity_among("error", "warning", "kept")
    )
    words: Words = attrs.field(factory=lambda: Words({}), converter=word_lists, repr=False)
    match: tuple[Phrase, ...] = attrs.field(default=(), converter=_phrases, repr=False)
    where: tuple[str, ...] = attrs.field(default=(), converter=texts)
    not_in: tuple[str, ...] = attrs.field(default=(), converter=texts)
    _wording: Wording = attrs.field(init=False, repr=False)

    @_wording.default
    def _read_wording(self) -> Wording:
        return Wording(alternatives(self.pattern, self.words))

    def __attrs_post_init__(self) -> None:
        if not self.rules:
            raise MomError("an override needs at least one entry in 'rules'")
        if self.severity == "off" and is_narrowed(self):
            raise MomError(
                "severity 'off' cannot have a pattern, phrase or setting; use 'kept', which lists what it passes"
            )
        if self.severity == "kept" and not self.reason:
            raise MomError("severity 'kept' needs a reason")


def is_narrowed(override: Override) -> bool:
    """Whether it applies to only some of a rule's matches."""
    return bool(override.pattern or override.match or override.where or override.not_in)
