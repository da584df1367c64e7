"""Rules, overrides and packs as values. Each checks itself when it is made."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

import attrs

from mom_core._errors import MomError, unknown
from mom_core._matching.patterns import Pattern, Words, alternatives, compile_pattern, word_lists

_T = TypeVar("_T")
KINDS = ("compliment", "fluff", "fact", "commitment")
DETAILS = ("money", "time", "workaround")
ASKS_FOR_SPECIFICS, ASKS_FOR_COMMITMENT = "asks-for-specifics", "asks-for-commitment"
SIGNAL_CATEGORIES = (*KINDS, *DETAILS, ASKS_FOR_SPECIFICS, ASKS_FOR_COMMITMENT)
_KEBAB = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def listed(value: Iterable[_T]) -> tuple[_T, ...]:
    """A lone string means a list of one, never a list of letters."""
    return cast(tuple[_T, ...], (value,)) if isinstance(value, str) else tuple(value)


def texts(value: str | Iterable[str]) -> tuple[str, ...]:
    return listed(value)


def _kebab(_: object, field: "attrs.Attribute[str]", value: object) -> None:
    if not (isinstance(value, str) and _KEBAB.fullmatch(value)):
        raise MomError(f"the {field.name} {value!r} must be lower-case words joined by hyphens")


def _line(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not (isinstance(value, str) and value.strip()) and not (value is None and field.default is None):
        raise MomError(f"the {field.name} must be a line of text, not {value!r}")


def _one_of(*choices: str) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    def check(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in choices and not (value is None and field.default is None):
            raise unknown("severity", str(value), choices)

    return check


@attrs.frozen(eq=False)
class Rule:
    """One kind of bad question: a pattern, a function that returns spans, or a function behind a pattern."""

    name: str = attrs.field(validator=_kebab)
    category: str = attrs.field(validator=_kebab, kw_only=True)
    explanation: str = attrs.field(validator=_line, kw_only=True)
    _pattern: str | re.Pattern[str] | Sequence[str] | None = attrs.field(default=None, kw_only=True)
    suggestion: str | None = attrs.field(default=None, validator=_line, kw_only=True)
    severity: str = attrs.field(default="error", validator=_one_of("error", "warning", "off"), kw_only=True)
    bad: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    good: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    unless: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    """A match that overlaps a match of one of these is no match."""
    words: Words = attrs.field(factory=lambda: Words({}), converter=word_lists, repr=False, kw_only=True)
    find: Callable[[str], Iterable[tuple[int, int]]] | None = attrs.field(default=None, repr=False, kw_only=True)
    _patterns: tuple[Pattern, ...] = attrs.field(init=False, repr=False)
    _exceptions: tuple[Pattern, ...] = attrs.field(init=False, repr=False)

    @_patterns.default
    def _read_patterns(self) -> tuple[Pattern, ...]:
        if not self._pattern and not callable(self.find):
            raise MomError("a rule needs a pattern")
        return alternatives(self._pattern, self.words)

    @_exceptions.default
    def _read_exceptions(self) -> tuple[Pattern, ...]:
        return alternatives(self.unless, self.words)

    @property
    def pattern(self) -> re.Pattern[str] | None:
        """The compiled form, with word lists filled in. None for a rule that is only a function."""
        sources = [r"\b" * each.anchored + each.expanded for each in self._patterns]
        if len(sources) > 1:  # A flag for a whole pattern cannot stand in the middle of the joined one.
            sources = [re.sub(r"(?s)^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", source) for source in sources]
        return compile_pattern("|".join(sources)) if sources else None


@attrs.frozen(eq=False, kw_only=True)
class Override:
    """Changes the severity of some rules' violations, everywhere or where they overlap a pattern."""

    rules: tuple[str, ...] = attrs.field(converter=texts)
    severity: str = attrs.field(validator=_one_of("error", "warning", "kept", "off"))
    pattern: str | Sequence[str] | None = None
    reason: str | None = attrs.field(default=None, validator=_line)
    from_: str | None = attrs.field(default=None, validator=_one_of("error", "warning", "kept"))
    words: Words = attrs.field(factory=lambda: Words({}), converter=word_lists, repr=False)
    _patterns: tuple[Pattern, ...] = attrs.field(init=False, repr=False)

    @_patterns.default
    def _read_patterns(self) -> tuple[Pattern, ...]:
        return alternatives(self.pattern, self.words)

    def __attrs_post_init__(self) -> None:
        if not self.rules:
            raise MomError("an override needs at least one entry in 'rules'")
        if self.severity == "off" and self.pattern:
            raise MomError("severity 'off' cannot have a pattern; use 'kept', which lists what it lets through")
        if self.severity == "kept" and not self.reason:
            raise MomError("severity 'kept' needs a reason")


def _rules(value: Iterable[Rule]) -> tuple[Rule, ...]:
    return _all_of(Rule, value)


def _overrides(value: Iterable[Override]) -> tuple[Override, ...]:
    return _all_of(Override, value)


def _all_of(kind: type[_T], value: Iterable[_T]) -> tuple[_T, ...]:
    items = listed(value)
    for item in items:
        if not isinstance(item, kind):
            raise MomError(f"a pack holds a {type(item).__name__} where a {kind.__name__} belongs")
    return items


@attrs.frozen(eq=False)
class Pack:
    """A named set of rules and overrides, on by default or opt-in."""

    name: str = attrs.field(validator=_line)
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, repr=False)
    overrides: tuple[Override, ...] = attrs.field(default=(), converter=_overrides, repr=False, kw_only=True)
    signals: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, repr=False, kw_only=True)
    """Rules for answers, which only `mom review` runs. The category of each is its kind."""
    default: bool = attrs.field(default=True, kw_only=True)
    description: str = attrs.field(default="", kw_only=True)
    defer: bool = attrs.field(default=False, kw_only=True)
    """Words that an earlier rule of the same category matches are no match for this pack's rules."""
    languages: tuple[str, ...] = attrs.field(default=(), converter=texts, kw_only=True)
    source: str = attrs.field(default="", kw_only=True)
    """The distribution or the file that it came from. The loader fills this in."""

    def __attrs_post_init__(self) -> None:
        for signal in self.signals:
            if signal.category not in SIGNAL_CATEGORIES:
                raise MomError(
                    f"the signal '{signal.name}' has an {unknown('category', signal.category, SIGNAL_CATEGORIES)}"
                )

    @classmethod
    def from_toml(cls, path: str | os.PathLike[str]) -> "Pack":
        from mom_core._packs.toml import read_pack

        return read_pack(path)

    @property
    def _is_file(self) -> bool:
        return self.source.endswith(".toml")

    @property
    def _where(self) -> str:
        return f"the pack '{self.name}'" + (f" from {self.source}" if self.source else "")

    @property
    def _remedy(self) -> str:
        installed = self.source and not self._is_file
        return switch_off(self.source) if installed else "correct or remove it"


def switch_off(distribution: str) -> str:
    return f"switch it off with MOM_DISABLE_PLUGINS={distribution}"
