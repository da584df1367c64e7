"""The hooks that a plugin can implement. Each only registers things."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs
import pluggy

from mom_core._checks.check import Check
from mom_core._model.listening import Listener
from mom_core._model.report import Report
from mom_core._readers.model import Reader
from mom_core._rules.pack import Pack

hookimpl = pluggy.HookimplMarker("mom")
_hookspec = pluggy.HookspecMarker("mom")


@attrs.frozen
class Output:
    """What a command can return in place of an exit code, to have `mom lint` show its report."""

    report: Report
    summary: str
    """The closing line."""
    format: str | None = attrs.field(default=None, kw_only=True)
    path: str | None = attrs.field(default=None, kw_only=True)
    """A file to write, as with --output."""
    quiet: bool = attrs.field(default=False, kw_only=True)
    details: Sequence[str] = attrs.field(default=(), kw_only=True)
    """Lines of plain text to follow the findings, in the formats that are for people."""
    amend_json: Callable[[dict[str, Any]], None] | None = attrs.field(default=None, kw_only=True)
    """Adds the command's own keys to the JSON."""


@attrs.frozen
class Command:
    """A subcommand of `mom`. `run` gets the arguments after the name and returns the exit code."""

    name: str = attrs.field(validator=attrs.validators.matches_re(r"[a-z][a-z0-9-]*"))
    help: str = attrs.field(validator=attrs.validators.instance_of(str))
    run: Callable[[list[str]], int | Output] = attrs.field(validator=attrs.validators.is_callable())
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


@_hookspec
def mom_listeners() -> Iterable[Listener] | None:
    """Return the plugin's listeners, which say what kind of answer each sentence is."""
