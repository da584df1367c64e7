"""Runs a pack's own examples, for pytest and for `mom packs test`."""

import os
import re
from collections.abc import Iterator, Sequence

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.plugins import load_plugins
from mom_core._engine.rule_set import Choice, RuleSet
from mom_core._engine.selection import Selectors, check_names
from mom_core._model.language import english
from mom_core._rules.linker import AFTER_PITCH, OF_CALLS, Linker
from mom_core._rules.matcher import Matcher
from mom_core._rules.pack import Pack, is_local
from mom_core._rules.rule import SLOT, Phrase, Rule, Setting
from mom_core._rules.scanner import Scanner
from mom_core._rules.topics import Topics

__all__ = ["assert_pack", "pack_failures"]

# An example stands alone, so that of a signal is tried at each point of a call where it could be
# said. At the first two points, no particular question has gone before.
_POINTS_OF_A_CALL = [(), *((AFTER_PITCH, setting) for setting in OF_CALLS)]
_NEUTRAL_POINTS = 2


def assert_pack(pack: Pack | str | os.PathLike[str]) -> None:
    """Fail a test unless every rule has a bad and a good example, and holds to them all."""
    __tracebackhide__ = True
    if failures := pack_failures(pack):
        raise AssertionError("\n".join(failures))


def pack_failures(pack: Pack | str | os.PathLike[str]) -> list[str]:
    """One line for each thing that is wrong with a pack, given as a `Pack` or as its path."""
    if not isinstance(pack, Pack):
        pack = Pack.from_toml(pack)
    installed = list(load_plugins().packs)
    if not is_local(pack):
        # A local pack extends the installed one of its name. Any other stands in for it.
        installed = [other for other in installed if other.name != pack.name]
    linker = Linker(lambda: installed)
    try:
        linker.check(pack)
    except MomError as error:
        return [str(error)]
    failures = []
    if not any(
        [pack.rules, pack.overrides, pack.signals, pack.language, pack.lists, pack.settings]
    ):
        failures.append("the pack is empty")
    failures += _name_failures(pack, installed)
    for rule in (*pack.rules, *pack.signals):
        failures += _rule_failures(rule, pack, linker)
    if pack.frames:
        failures += _frame_failures(pack, installed)
    for setting in pack.settings:
        failures += _setting_failures(setting, pack, linker)
    return failures


def _name_failures(pack: Pack, installed: list[Pack]) -> Iterator[str]:
    checks = load_plugins().checks
    others = [other for other in installed if other.name != pack.name]
    try:
        check_names([*others, pack], checks)
        for override in pack.overrides:
            Selectors([*installed, pack], checks).resolve(override.rules)
    except MomError as error:
        yield str(error)


class _Trial:
    """One rule on its own."""

    def __init__(self, rule: Rule, pack: Pack, linker: Linker) -> None:
        self._matcher = Matcher([(rule, pack)], {rule.name}, Scanner(linker, english()))
        is_signal = any(signal.name == rule.name for signal in pack.signals)
        self._points = _POINTS_OF_A_CALL if is_signal else [()]

    def severities(self, text: str) -> list[str]:
        """The worst severity that it finds at each point of a call, or "" where it finds none."""
        worst = []
        for point in self._points:
            # "error" comes before "warning" in the alphabet too.
            worst.append(min((hit.severity for hit in self._matcher.find(text, point)), default=""))
        return worst


def _rule_failures(rule: Rule, pack: Pack, linker: Linker) -> Iterator[str]:
    if not rule.bad:
        yield f"{rule.name} has no bad example"
    if not rule.good:
        yield f"{rule.name} has no good example"
    trial = _Trial(rule, pack, linker)
    for text in rule.bad:
        if not any(trial.severities(text)):
            yield f"{rule.name} misses its bad example: {text}"
    for text in rule.good:
        if any(trial.severities(text)[:_NEUTRAL_POINTS]):
            yield f"{rule.name} flags its good example: {text}"
    for phrase in (*rule.match, *rule.spare):
        if not (phrase.example and _all_but(phrase, rule.match)):
            continue
        without_it = _Trial(_rule_without(phrase, rule), pack, linker)
        if without_it.severities(phrase.example) == trial.severities(phrase.example):
            yield (
                f"{rule.name} does not need the phrase '{phrase.phrase}' "
                f"for its example: {phrase.example}"
            )


def _rule_without(phrase: Phrase, rule: Rule) -> Rule:
    return Rule(
        rule.name,
        category=rule.category,
        explanation=rule.explanation,
        severity=rule.severity,
        match=_all_but(phrase, rule.match),
        spare=_all_but(phrase, rule.spare),
        where=rule.where,
        not_in=rule.not_in,
    )


def _all_but(left_out: Phrase, phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase is not left_out]


def _frame_failures(pack: Pack, installed: list[Pack]) -> Iterator[str]:
    packs = [other for other in installed if other.default and other.name != pack.name]
    packs.append(pack)
    pipeline = Pipeline(RuleSet(Choice(packs, packs, ())))
    for frame in pack.frames:
        if not _rewords_its_example(frame, pipeline):
            yield (
                f"the frame '{frame.phrase}' has no example that is flagged "
                "and gets its suggestion, clean"
            )


def _rewords_its_example(frame: Phrase, pipeline: Pipeline) -> bool:
    if not frame.example:
        return False
    # Splitting gives the fixed words and the names of the captures by turns.
    fixed_words = SLOT.split(frame.suggestion or "")[::2]
    expected = ".+".join(map(re.escape, fixed_words))
    [result] = pipeline.lint_questions([frame.example])
    return any(re.fullmatch(expected, found.suggestion or "") for found in result.violations)


def _setting_failures(setting: Setting, pack: Pack, linker: Linker) -> Iterator[str]:
    def holds(tried: Setting, text: str) -> bool:
        others = [other for other in pack.settings if other is not setting]
        with_it = attrs.evolve(pack, settings=[tried, *others])
        return bool(Topics({}, [tried.name], with_it, Scanner(linker, english())).find(text))

    for should_hold, phrases in ((True, setting.match), (False, setting.spare)):
        for phrase in phrases:
            if not phrase.example:
                continue
            match = _all_but(phrase, setting.match)
            without_it = Setting(setting.name, match, spare=_all_but(phrase, setting.spare))
            if holds(setting, phrase.example) != should_hold:
                yield f"the setting {setting.name} is wrong about its example: {phrase.example}"
            elif holds(without_it, phrase.example) == should_hold:
                yield (
                    f"the setting {setting.name} does not need '{phrase.phrase}' "
                    f"for its example: {phrase.example}"
                )
