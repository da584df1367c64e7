"""Runs a pack's own examples, for pytest and for `mom packs test`."""

import os

from mom_core._base.errors import MomError
from mom_core._engine.plugins import load_plugins
from mom_core._engine.selection import Selectors, check_names
from mom_core._rules.matcher import Matcher
from mom_core._rules.pack import Pack, is_local

__all__ = ["assert_pack", "pack_failures"]


def pack_failures(pack: Pack | str | os.PathLike[str]) -> list[str]:
    """One line for each thing that is wrong with a pack, given as a `Pack` or as the path of its TOML file."""
    pack = pack if isinstance(pack, Pack) else Pack.from_toml(pack)
    installed = [each for each in load_plugins().packs if each.name != pack.name or is_local(pack)]
    checks = load_plugins().checks
    failures = [] if pack.rules or pack.overrides or pack.signals or pack.language else ["the pack is empty"]
    try:
        check_names([pack, *(each for each in installed if each.name != pack.name)][::-1], checks)
        for override in pack.overrides:
            Selectors([*installed, pack], checks).resolve(override.rules)
    except MomError as error:
        failures.append(str(error))
    for rule in (*pack.rules, *pack.signals):
        matcher = Matcher([(rule, pack)], {rule.name})
        for kind, examples, fault in (("bad", rule.bad, "misses"), ("good", rule.good, "flags")):
            if not examples:
                failures.append(f"{rule.name} has no {kind} example")
            wrong = [text for text in examples if bool(matcher.find(text)) != (kind == "bad")]
            failures += [f"{rule.name} {fault} its {kind} example: {text}" for text in wrong]
    return failures


def assert_pack(pack: Pack | str | os.PathLike[str]) -> None:
    """Fail a test unless every rule has a bad and a good example, and holds to them all."""
    __tracebackhide__ = True
    if failures := pack_failures(pack):
        raise AssertionError("\n".join(failures))
