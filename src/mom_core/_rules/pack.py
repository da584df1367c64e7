"""A pack as a value, and what follows from where it came from."""

import os
from collections.abc import Iterable
from typing import TypeVar

import attrs

from mom_core._base.arguments import listed, texts
from mom_core._base.errors import MomError, located, switch_off, unknown
from mom_core._model.language import WordLists, check_list_names
from mom_core._rules.pack_file import fields_in_file
from mom_core._rules.rule import SLOT, Override, Phrase, Rule, Setting
from mom_core._rules.signal_kinds import SIGNAL_CATEGORIES
from mom_core._rules.subject import Subject
from mom_core._rules.validators import one_line

_T = TypeVar("_T")
BUILT_IN = "mom-rules-builtin"


def _rules(value: Iterable[Rule]) -> tuple[Rule, ...]:
    return _all_of(Rule, value)


def _overrides(value: Iterable[Override]) -> tuple[Override, ...]:
    return _all_of(Override, value)


def _settings(value: Iterable[Setting]) -> tuple[Setting, ...]:
    return _all_of(Setting, value)


def _frames(value: Iterable[Phrase]) -> tuple[Phrase, ...]:
    frames = _all_of(Phrase, value)
    for frame in frames:
        if not frame.suggestion:
            raise MomError(f"the frame '{frame.phrase}' needs a suggestion")
    return frames


def _all_of(kind: type[_T], value: Iterable[_T]) -> tuple[_T, ...]:
    items = listed(value)
    for item in items:
        if not isinstance(item, kind):
            raise MomError(f"a pack holds a {type(item).__name__} where a {kind.__name__} belongs")
    return items


@attrs.frozen(eq=False)
class Pack:
    """A named set of rules and overrides, on by default or opt-in."""

    name: str = attrs.field(validator=one_line)
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, repr=False)
    overrides: tuple[Override, ...] = attrs.field(
        default=(), converter=_overrides, repr=False, kw_only=True
    )
    signals: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, repr=False, kw_only=True)
    """Rules for answers, which only `mom review` runs. The category of each is its kind."""
    default: bool = attrs.field(default=True, kw_only=True)
    description: str = attrs.field(default="", kw_only=True)
    defer: bool = attrs.field(default=False, kw_only=True)
    """Words that an earlier rule of the same category matches are no match for its rules."""
    languages: tuple[str, ...] = attrs.field(default=(), converter=texts, kw_only=True)
    source: str = attrs.field(default="", kw_only=True)
    """The distribution or the file that it came from. The loader fills this in."""
    language: WordLists = attrs.field(factory=dict, repr=False, kw_only=True)
    """Words of another language, by which files in it are read."""
    lists: WordLists = attrs.field(factory=dict, repr=False, kw_only=True)
    """Phrases by name, which its own phrases and those of other packs can use."""
    settings: tuple[Setting, ...] = attrs.field(
        default=(), converter=_settings, repr=False, kw_only=True
    )
    frames: tuple[Phrase, ...] = attrs.field(
        default=(), converter=_frames, repr=False, kw_only=True
    )
    """Phrases with a suggestion, which reword a flagged sentence in its own words."""
    suggestions: WordLists = attrs.field(factory=dict, repr=False, kw_only=True)
    """By rule, check or category: what to ask instead, with <topic> or <do> for the subject."""
    exclusive: bool = attrs.field(default=False, kw_only=True)
    """Where matches of its rules overlap, only the most severe is a finding."""
    suggested_in: str | None = attrs.field(default=None, kw_only=True)
    """A setting. While the pack is off, a guide with many such questions is told of the pack."""

    def __attrs_post_init__(self) -> None:
        check_list_names(self.language)
        for name, templates in self.suggestions.items():
            for slot in SLOT.findall(" ".join(templates)):
                if slot not in attrs.fields_dict(Subject):
                    raise MomError(f"a suggestion for '{name}' has <{slot}>; use <topic> or <do>")
        for signal in self.signals:
            if signal.category not in SIGNAL_CATEGORIES:
                fault = unknown("category", signal.category, SIGNAL_CATEGORIES)
                raise MomError(f"the signal '{signal.name}' has an {fault}")

    @classmethod
    def from_toml(cls, path: str | os.PathLike[str]) -> "Pack":
        fields = fields_in_file(path)
        with located(path):
            return cls(**fields)


def is_timed(pack: Pack) -> bool:
    """Whether its patterns run under the time limit. The built-in ones are tested, and exempt."""
    return pack.source != BUILT_IN


def is_local(pack: Pack) -> bool:
    """Whether it is one of the user's own files, and no installed distribution."""
    return pack.source.endswith(".toml")


def described(pack: Pack) -> str:
    return f"the pack '{pack.name}'" + (f" from {pack.source}" if pack.source else "")


def remedy(pack: Pack) -> str:
    return switch_off(pack.source) if pack.source and not is_local(pack) else "correct or remove it"
