"""Finds and loads plugins one at a time, so that a bad one costs only itself."""

import os
import re
from collections import Counter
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
from mom_core._checks.judge.listener import LLM
from mom_core._engine import hooks
from mom_core._engine.hooks import Command, hookimpl
from mom_core._engine.selection import check_names
from mom_core._model.listening import PHRASES, Listener
from mom_core._readers.builtin import READERS
from mom_core._readers.model import Reader
from mom_core._rules.linker import Linker
from mom_core._rules.pack import BUILT_IN, Pack

_CLASS_OF_HOOK = {
    "mom_packs": Pack,
    "mom_readers": Reader,
    "mom_commands": Command,
    "mom_checks": Check,
    "mom_listeners": Listener,
}
_OUR_GROUP = re.compile(r"^\s*\[mom\]", re.MULTILINE)
CORE_CHECKS = (JUDGE,)


class _Core:
    """The core registers its readers, checks and listeners as any plugin would."""

    @hookimpl
    def mom_readers(self) -> Iterable[Reader]:
        return READERS

    @hookimpl
    def mom_checks(self) -> Iterable[Check]:
        return CORE_CHECKS

    @hookimpl
    def mom_listeners(self) -> Iterable[Listener]:
        return (PHRASES, LLM)


@attrs.frozen(eq=False)
class Plugins:
    """What the installed plugins provide, and one line for each that could not be loaded."""

    packs: tuple[Pack, ...] = ()
    readers: tuple[Reader, ...] = ()
    commands: tuple[Command, ...] = ()
    problems: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()
    listeners: tuple[Listener, ...] = ()
    readers_of_kinds: tuple[Reader, ...] = ()
    """The readers that have a `kind`. They are not among `readers`."""


def readers_for(kind: str | None) -> tuple[Reader, ...]:
    """A kind's own readers come last, so that they take over their suffixes."""
    plugins = load_plugins()
    its_own = [reader for reader in plugins.readers_of_kinds if reader.kind == kind]
    return (*plugins.readers, *its_own)


@cache
def load_plugins() -> Plugins:
    """Load every installed plugin that MOM_DISABLE_PLUGINS does not name, once in a process."""
    disabled = {_canonical(name) for name in os.environ.get("MOM_DISABLE_PLUGINS", "").split(",")}
    manager = pluggy.PluginManager("mom")
    manager.add_hookspecs(hooks)
    loaded = _with_plugin(Plugins(), manager, _Core(), "mom-core")
    for name, distribution in _distributions_with_plugins().items():
        if name in disabled:
            continue
        try:
            entry_points = distribution.entry_points.select(group="mom")
            for entry_point in sorted(entry_points, key=lambda entry_point: entry_point.name):
                loaded = _with_plugin(loaded, manager, entry_point.load(), name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            problem = f"the plugin {name} is broken: {describe(error)}; {switch_off(name)}"
            loaded = attrs.evolve(loaded, problems=(*loaded.problems, problem))
    return loaded


def working_plugins() -> Plugins:
    plugins = load_plugins()
    if plugins.problems:
        raise MomError(plugins.problems[0])
    return plugins


def _canonical(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution.strip()).lower()


def _distributions_with_plugins() -> dict[str, Distribution]:
    """By name, with the built-in rules first, so that a clash of names blames the newcomer.

    Each is looked at alone, so that another package's damaged entry points do no harm.
    """
    found: dict[str, Distribution] = {}
    for distribution in distributions():
        with suppress(OSError, ValueError):
            if _OUR_GROUP.search(distribution.read_text("entry_points.txt") or ""):
                name = _canonical(distribution.metadata["Name"] or "unnamed")
                found.setdefault(name, distribution)
    return {name: found[name] for name in sorted(found, key=lambda name: (name != BUILT_IN, name))}


def _with_plugin(
    loaded: Plugins, manager: pluggy.PluginManager, plugin: object, distribution: str
) -> Plugins:
    """All that one plugin provides joins what is loaded, or it raises and none of it does."""
    others = manager.get_plugins()
    if plugin in others:
        return loaded
    manager.register(plugin, name=f"{distribution} {id(plugin)}")
    _refuse_unknown_hooks(manager, plugin)

    def provided(hook: str) -> tuple[Any, ...]:
        items = _call(manager, hook, others)
        return tuple(attrs.evolve(item, source=distribution) for item in items)

    new_packs = provided("mom_packs")
    new_readers = provided("mom_readers")
    joined = Plugins(
        packs=loaded.packs + new_packs,
        readers=loaded.readers + tuple(reader for reader in new_readers if not reader.kind),
        readers_of_kinds=loaded.readers_of_kinds
        + tuple(reader for reader in new_readers if reader.kind),
        commands=loaded.commands + provided("mom_commands"),
        checks=loaded.checks + provided("mom_checks"),
        listeners=loaded.listeners + provided("mom_listeners"),
        problems=loaded.problems,
    )
    check_names(joined.packs, joined.checks)
    # The built-in packs are tested, and checking them on every start would only cost time.
    if distribution != BUILT_IN:
        for pack in new_packs:
            Linker(lambda: joined.packs).check(pack)
    _refuse_repeated_names("pack", joined.packs)
    _refuse_repeated_names("reader", joined.readers)
    _refuse_repeated_names("command", joined.commands)
    _refuse_repeated_names("listener", joined.listeners)
    return joined


def _refuse_unknown_hooks(manager: pluggy.PluginManager, plugin: object) -> None:
    """A misspelt hook would never be called. One marked optional may be for a later release."""
    for caller in manager.get_hookcallers(plugin) or ():
        its_own = [hook for hook in caller.get_hookimpls() if hook.plugin is plugin]
        if caller.name not in _CLASS_OF_HOOK and not all(hook.optionalhook for hook in its_own):
            raise unknown("hook", caller.name, _CLASS_OF_HOOK)


def _refuse_repeated_names(kind: str, items: Iterable[Pack | Reader | Command | Listener]) -> None:
    for name, count in Counter(item.name for item in items).items():
        if count > 1:
            raise MomError(f"the {kind} name '{name}' is taken")


def _call(manager: pluggy.PluginManager, hook: str, others: set[Any]) -> list[Any]:
    """What the newest plugin returns for a hook."""
    expected = _CLASS_OF_HOOK[hook]
    items = []
    for returned in manager.subset_hook_caller(hook, remove_plugins=others)():
        if isinstance(returned, str | dict) or not hasattr(returned, "__iter__"):
            actual = type(returned).__name__
            raise MomError(f"{hook} returned a {actual}, not a list of {expected.__name__}")
        items += returned
    for item in items:
        if not isinstance(item, expected):
            actual = type(item).__name__
            raise MomError(
                f"{hook} returned a list with a {actual} in it, not a {expected.__name__}"
            )
    return items
