"""The hooks that a plugin can implement. Each only registers things."""

from collections.abc import Callable, Iterable

import attrs
import pluggy

from mom_core._checks.check import Check
from mom_core._readers.model import Reader
from mom_core._rules.pack import Pack

hookimpl = pluggy.HookimplMarker("mom")
_hookspec = pluggy.HookspecMarker("mom")


@attrs.frozen
class Command:
    """A subcommand of `mom`. `run` gets the arguments after the name and returns the exit code."""

    name: str = attrs.field(validator=attrs.validators.matches_re(r"[a-z][a-z0-9-]*"))
    help: str = attrs.field(validator=attrs.validators.instance_of(str))
    run: Callable[[list[str]], int] = attrs.field(validator=attrs.validators.is_callable())
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""


@_hookspec
def mom_packs() -> Iterable[Pack] | None:
    """Return the plugin's rule packs."""


@_hookspec
def mom_readers() -> Iterable[Reader] | None:
    """Return the plugin's readers of file formats."""


@_hookspec
def mom_commands() -> Iterable[Command] | None:
    """Return the plugin's subcommands."""


@_hookspec
def mom_checks() -> Iterable[Check] | None:
    """Return the plugin's checks of whole documents."""
