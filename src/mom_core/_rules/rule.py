"""Rules and overrides as values. Each checks itself when it is made."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from mom_core._base.arguments import texts
from mom_core._base.errors import MomError, unknown
from mom_core._rules.patterns import Pattern, Words, alternatives, compile_pattern, word_lists

KINDS = ("compliment", "fluff", "fact", "commitment")
DETAILS = ("money", "time", "workaround")
ASKS_FOR_SPECIFICS, ASKS_FOR_COMMITMENT = "asks-for-specifics", "asks-for-commitment"
SIGNAL_CATEGORIES = (*KINDS, *DETAILS, ASKS_FOR_SPECIFICS, ASKS_FOR_COMMITMENT)
_KEBAB = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def kebab_case(_: object, field: "attrs.Attribute[str]", value: object) -> None:
    if not (isinstance(value, str) and _KEBAB.fullmatch(value)):
        raise MomError(f"the {field.name} {value!r} must be lower-case words joined by hyphens")


def one_line(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not (isinstance(value, str) and value.strip()) and not (value is None and field.default is None):
        raise MomError(f"the {field.name} must be a line of text, not {value!r}")


def severity_among(*choices: str) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    def check(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in choices and not (value is None and field.default is None):
            raise unknown("severity", str(value), choices)

    return check


class Wording(NamedTuple):
    """What a rule or an override matches, ready to run."""

    patterns: tuple[Pattern, ...]
    exceptions: tuple[Pattern, ...] = ()


def wording_of(owner: "Rule | Override") -> Wording:
    return owner._wording  # noqa: SLF001 (the one way in, which keeps it out of the public names)


@attrs.frozen(eq=False)
class Rule:
    """One kind of bad question: a pattern, a function that returns spans, or a function behind a pattern."""

    name: str = attrs.field(validator=kebab_case)
    category: str = attrs.field(validator=kebab_case, kw_only=True)
    explanation: str = attrs.field(validator=one_line, kw_only=True)
    _pattern: str | re.Pattern[str] | Sequence[str] | None = attrs.field(default=None, kw_only=True)
    suggestion: str | None = attrs.field(default=None, validator=one_line, kw_only=True)
    severity: str = attrs.field(default="error", validator=severity_among("error", "warning", "off"), kw_only=True)
    bad: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    good: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    unless: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """A match that overlaps a match of one of these is no match."""
    words: Words = attrs.field(factory=lambda: Words({}), converter=word_lists, repr=False, kw_only=True)
    find: Callable[[str], Iterable[tuple[int, int]]] | None = attrs.field(default=None, repr=False, kw_only=True)
    _wording: Wording = attrs.field(init=False, repr=False)

    @_wording.default
    def _read_wording(self) -> Wording:
        if not self._pattern and not callable(self.find):
            raise MomError("a rule needs a pattern")
        return Wording(alternatives(self._pattern, self.words), alternatives(self.unless, self.words))

    @property
    def pattern(self) -> re.Pattern[str] | None:
        """The compiled form, with word lists filled in. None for a rule that is only a function."""
        sources = [r"\b" * each.anchored + each.expanded for each in self._wording.patterns]
        if len(sources) > 1:  # A flag for a whole pattern cannot stand in the middle of the joined one.
            sources = [re.sub(r"(?s)^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", source) for source in sources]
        return compile_pattern("|".join(sources)) if sources else None


@attrs.frozen(eq=False, kw_only=True)
class Override:
    """Changes the severity of some rules' violations, everywhere or where they overlap a pattern."""

    rules: tuple[str, ...] = attrs.field(converter=texts)
    severity: str = attrs.field(validator=severity_among("error", "warning", "kept", "off"))
    pattern: str | Sequence[str] | None = None
    reason: str | None = attrs.field(default=None, validator=one_line)
    from_: str | None = attrs.field(default=None, validator=severity_among("error", "warning", "kept"))
    words: Words = attrs.field(factory=lambda: Words({}), converter=word_lists, repr=False)
    _wording: Wording = attrs.field(init=False, repr=False)

    @_wording.default
    def _read_wording(self) -> Wording:
        return Wording(alternatives(self.pattern, self.words))

    def __attrs_post_init__(self) -> None:
        if not self.rules:
            raise MomError("an override needs at least one entry in 'rules'")
        if self.severity == "off" and self.pattern:
            raise MomError("severity 'off' cannot have a pattern; use 'kept', which lists what it lets through")
        if self.severity == "kept" and not self.reason:
            raise MomError("severity 'kept' needs a reason")
