"""Finds and loads plugins one at a time, so that a bad one costs only itself."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import Distribution, distributions
from typing import Any

import attrs
import pluggy

from mom_core._base.errors import MomError, describe, switch_off, unknown
from mom_core._checks.check import Check
from mom_core._checks.judge.check import JUDGE
from mom_core._engine import hooks
from mom_core._engine.hooks import Command, hookimpl
from mom_core._engine.selection import check_names
from mom_core._readers.builtin import READERS
from mom_core._readers.model import Reader
from mom_core._rules.linker import Linker
from mom_core._rules.pack import BUILT_IN, Pack

_HOOKS = {"mom_packs": Pack, "mom_readers": Reader, "mom_commands": Command, "mom_checks": Check}
_OUR_GROUP = re.compile(r"^\s*\[mom\]", re.MULTILINE)
CORE_CHECKS = (JUDGE,)


class _Core:
    """The core registers its readers and checks as any plugin would."""

    @hookimpl
    def mom_readers(self) -> Iterable[Reader]:
        return READERS

    @hookimpl
    def mom_checks(self) -> Iterable[Check]:
        return CORE_CHECKS


@attrs.frozen(eq=False)
class Plugins:
    """What the installed plugins provide, and one line for each that could not be loaded."""

    packs: tuple[Pack, ...] = ()
    readers: tuple[Reader, ...] = ()
    commands: tuple[Command, ...] = ()
    problems: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()


@cache
def load_plugins() -> Plugins:
    """Load every installed plugin that MOM_DISABLE_PLUGINS does not name. Loading happens once in a process."""
    disabled = os.environ.get("MOM_DISABLE_PLUGINS", "")
    manager = pluggy.PluginManager("mom")
    manager.add_hookspecs(hooks)
    loaded = _add(Plugins(), manager, _Core(), "mom-core")
    for distribution, installed in _find({_canonical(name) for name in disabled.split(",")}):
        try:
            for entry in sorted(
                installed.entry_points.select(group="mom"), key=lambda each: each.name
            ):
                loaded = _add(loaded, manager, entry.load(), distribution)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            problem = f"the plugin {distribution} is broken: {describe(error)}; {switch_off(distribution)}"
            loaded = attrs.evolve(loaded, problems=(*loaded.problems, problem))
    return loaded


def working_plugins() -> Plugins:
    plugins = load_plugins()
    if plugins.problems:
        raise MomError(plugins.problems[0])
    return plugins


def _canonical(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution.strip()).lower()


def _find(disabled: set[str]) -> list[tuple[str, Distribution]]:
    """Each is looked at alone, so that a damaged list of entry points in another package is no concern of ours."""
    found: dict[str, Distribution] = {}
    for each in distributions():
        with suppress(OSError, ValueError):
            if _OUR_GROUP.search(each.read_text("entry_points.txt") or ""):
                found.setdefault(_canonical(each.metadata["Name"] or "unnamed"), each)
    return sorted(
        (pair for pair in found.items() if pair[0] not in disabled),
        key=lambda e: (e[0] != BUILT_IN, e[0]),
    )


def _add(
    loaded: Plugins, manager: pluggy.PluginManager, plugin: object, distribution: str
) -> Plugins:
    """All that one plugin provides joins what is loaded, or none of it does."""
    others = manager.get_plugins()
    if plugin in others:
        return loaded
    manager.register(plugin, name=f"{distribution} {id(plugin)}")
    for caller in manager.get_hookcallers(plugin) or ():
        is_optional = all(
            each.optionalhook for each in caller.get_hookimpls() if each.plugin is plugin
        )
        if caller.name not in _HOOKS and not is_optional:
            raise unknown("hook", caller.name, _HOOKS)
    packs, readers, commands, checks = (_call(manager, hook, others) for hook in _HOOKS)
    joined = Plugins(
        packs=(*loaded.packs, *(attrs.evolve(pack, source=distribution) for pack in packs)),
        readers=(
            *loaded.readers,
            *(attrs.evolve(reader, source=distribution) for reader in readers),
        ),
        commands=(
            *loaded.commands,
            *(attrs.evolve(command, source=distribution) for command in commands),
        ),
        checks=(*loaded.checks, *(attrs.evolve(check, source=distribution) for check in checks)),
        problems=loaded.problems,
    )
    check_names(joined.packs, joined.checks)
    for pack in joined.packs[len(loaded.packs) :] if distribution != BUILT_IN else ():
        Linker(lambda: joined.packs).check(pack)
    for kind, items in (
        ("pack", joined.packs),
        ("reader", joined.readers),
        ("command", joined.commands),
    ):
        names = [item.name for item in items]
        if taken := [name for name in names if names.count(name) > 1]:
            raise MomError(f"the {kind} name '{taken[0]}' is taken")
    return joined


def _call(manager: pluggy.PluginManager, hook: str, others: set[Any]) -> list[Any]:
    kind, items = _HOOKS[hook], []
    for returned in manager.subset_hook_caller(hook, remove_plugins=others)():
        if isinstance(returned, str | dict) or not hasattr(returned, "__iter__"):
            raise MomError(
                f"{hook} returned a {type(returned).__name__}, not a list of {kind.__name__}"
            )
        items += returned
    for item in items:
        if not isinstance(item, kind):
            raise MomError(
                f"{hook} returned a list with a {type(item).__name__} in it, not a {kind.__name__}"
            )
    return items
