"""Runs a pack's own examples, for pytest and for `mom packs test`."""

import os
import re
from collections.abc import Iterator
from typing import Any

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.pipeline import Pipeline
from mom_core._engine.plugins import load_plugins
from mom_core._engine.rule_set import Choice, RuleSet
from mom_core._engine.selection import Selectors, check_names
from mom_core._model.language import english
from mom_core._rules.linker import AFTER_PITCH, OF_CALLS, Linker
from mom_core._rules.matcher import Matcher, probe
from mom_core._rules.pack import Pack, is_local
from mom_core._rules.rule import SLOT, Rule, Setting

__all__ = ["assert_pack", "pack_failures"]


def pack_failures(pack: Pack | str | os.PathLike[str]) -> list[str]:
    """One line for each thing that is wrong with a pack, given as a `Pack` or as the path of its TOML file."""
    pack = pack if isinstance(pack, Pack) else Pack.from_toml(pack)
    installed = [each for each in load_plugins().packs if each.name != pack.name or is_local(pack)]
    checks = load_plugins().checks
    linker = Linker(lambda: installed)
    held = (pack.rules, pack.overrides, pack.signals, pack.language, pack.lists, pack.settings)
    failures = [] if any(held) else ["the pack is empty"]
    try:
        linker.check(pack)
    except MomError as error:
        return [str(error)]
    try:
        check_names([pack, *(each for each in installed if each.name != pack.name)][::-1], checks)
        for override in pack.overrides:
            Selectors([*installed, pack], checks).resolve(override.rules)
    except MomError as error:
        failures.append(str(error))
    for rule in (*pack.rules, *pack.signals):
        failures += _rule_failures(rule, pack, linker)
    failures += _frame_failures(pack, installed) if pack.frames else ()
    for setting in pack.settings:
        failures += _setting_failures(setting, pack, linker)
    return failures


def _found(rule: Rule, pack: Pack, linker: Linker, text: str) -> tuple[str, ...]:
    """The worst severity that it finds at each point of a call, since an example stands alone."""
    matcher = Matcher([(rule, pack)], {rule.name}, linker, english())
    points = (
        [(), *((AFTER_PITCH, each) for each in OF_CALLS)]
        if rule.name in {e.name for e in pack.signals}
        else [()]
    )
    return tuple(
        min((hit.severity for hit in matcher.find(text, point)), default="") for point in points
    )


def _rule_failures(rule: Rule, pack: Pack, linker: Linker) -> Iterator[str]:
    yield from (
        f"{rule.name} has no {kind} example" for kind in ("bad", "good") if not getattr(rule, kind)
    )
    for text in rule.bad:
        if not any(_found(rule, pack, linker, text)):
            yield f"{rule.name} misses its bad example: {text}"
    for text in rule.good:
        if any(_found(rule, pack, linker, text)[:2]):  # No particular question went before.
            yield f"{rule.name} flags its good example: {text}"
    for phrase in (*rule.match, *rule.spare) if rule.match else ():
        match, spare = (
            [each for each in group if each is not phrase] for group in (rule.match, rule.spare)
        )
        if phrase.example and match:
            kept: dict[str, Any] = {
                key: getattr(rule, key)
                for key in ("category", "explanation", "severity", "where", "not_in")
            }
            without = Rule(rule.name, match=match, spare=spare, **kept)
            if len({_found(each, pack, linker, phrase.example) for each in (rule, without)}) == 1:
                yield f"{rule.name} does not need the phrase '{phrase.phrase}' for its example: {phrase.example}"


def _frame_failures(pack: Pack, installed: list[Pack]) -> Iterator[str]:
    packs = [*(each for each in installed if each.default and each.name != pack.name), pack]
    pipeline = Pipeline(RuleSet(Choice(packs, packs, ())))
    for frame in pack.frames:
        wanted = ".+".join(map(re.escape, SLOT.split(frame.suggestion or "")[::2]))
        found = pipeline.lint_questions([frame.example])[0].violations if frame.example else ()
        if not any(re.fullmatch(wanted, each.suggestion or "") for each in found):
            yield f"the frame '{frame.phrase}' has no example that is flagged and gets its suggestion, clean"


def _setting_failures(setting: Setting, pack: Pack, linker: Linker) -> Iterator[str]:
    def holds(tried: Setting, text: str) -> bool:
        settings = [tried, *(each for each in pack.settings if each is not setting)]
        return bool(
            probe(tried.name, attrs.evolve(pack, settings=settings), linker, english()).find(text)
        )

    for wanted, phrases in ((True, setting.match), (False, setting.spare)):
        for phrase in phrases:
            match, spare = (
                [each for each in group if each is not phrase]
                for group in (setting.match, setting.spare)
            )
            if phrase.example and holds(setting, phrase.example) != wanted:
                yield f"the setting {setting.name} is wrong about its example: {phrase.example}"
            elif (
                phrase.example
                and holds(Setting(setting.name, match, spare=spare), phrase.example) == wanted
            ):
                yield f"the setting {setting.name} does not need '{phrase.phrase}' for its example: {phrase.example}"


def assert_pack(pack: Pack | str | os.PathLike[str]) -> None:
    """Fail a test unless every rule has a bad and a good example, and holds to them all."""
    __tracebackhide__ = True
    if failures := pack_failures(pack):
        raise AssertionError("\n".join(failures))
