"""mom.toml, or [tool.mom] in pyproject.toml."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import attrs

from mom_core._base.errors import MomError, located
from mom_core._base.files import decode, read_bytes
from mom_core._base.toml import TEXT, TEXTS, Table, check_keys, read_toml
from mom_core._model.options import Options
from mom_core._rules.pack import Pack
from mom_core._rules.pack_file import CONTENT_KEYS, fields_in_tables
from mom_core._rules.subject import Subject

_OPTION_KEYS = {
    "packs": TEXTS,
    "no-packs": TEXTS,
    "select": TEXTS,
    "ignore": TEXTS,
    "include": TEXTS,
    "exclude": TEXTS,
    "fail-on": TEXT,
    "about": TEXT,
}
_KEYS = {**_OPTION_KEYS, **CONTENT_KEYS}
_MENTION_OF_MOM = rb"""(?mx)
      tool\. \W? mom \b         # [tool.mom] or [tool."mom"]
    | ^ \W* mom \W? \s* [.=]    # mom.select = [] or mom = {}, under [tool]
"""


@attrs.frozen
class Config:
    path: Path | None = None
    options: Options = attrs.field(factory=Options)
    pack: Pack | None = None
    """The rules and overrides that are written in the configuration file itself."""


def config_in(folder: Path) -> Path | None:
    """The configuration file in this very folder, if it has one."""
    mom_toml = folder / "mom.toml"
    if mom_toml.is_file():
        return mom_toml
    pyproject = folder / "pyproject.toml"
    if pyproject.is_file() and _configures_mom(pyproject):
        return pyproject
    return None


def _configures_mom(pyproject: Path) -> bool:
    with located(pyproject):
        # The file is parsed only if it mentions mom, so a fault in it otherwise stops no run.
        if not re.search(_MENTION_OF_MOM, read_bytes(pyproject)):
            return False
        return _read_settings(pyproject) is not None


def _read_settings(path: Path) -> object:
    """All of a mom.toml, or whatever a pyproject.toml has under `tool.mom`."""
    table = read_toml(path)
    if path.name != "pyproject.toml":
        return table
    tools = table.get("tool")
    return tools.get("mom") if isinstance(tools, dict) else None


def read_config(path: Path) -> Config:
    with located(path):
        settings = _read_settings(path)
        if not isinstance(settings, dict):
            raise MomError("there is no [tool.mom] table")
    for key, value in settings.items():
        with at_key(path, key):
            _check_setting(key, value)
    return Config(path, _options(settings), _own_pack(path, settings))


def _check_setting(key: str, value: Any) -> None:
    if key == "tool":
        raise MomError("[tool.mom] belongs in pyproject.toml; here, write the keys with no header")
    check_keys({key: value}, _KEYS)
    if key == "fail-on":
        # Options refuses an unknown value. Asking it now gives the error this key's line.
        Options(fail_on=value)
    if key == "about":
        Subject.of(value)


def _options(settings: Table) -> Options:
    fields = {key.replace("-", "_"): settings[key] for key in _OPTION_KEYS if key in settings}
    return Options(**fields)


def _own_pack(path: Path, settings: Table) -> Pack | None:
    content = {key: settings[key] for key in CONTENT_KEYS if key in settings}
    if not content:
        return None
    fields = fields_in_tables({str(path): {"name": path.name, **content}})
    with located(path):
        return Pack(**fields)


@contextmanager
def at_key(path: Path | None, key: str) -> Iterator[None]:
    """Put the file and the key's line in front of the message of any MomError raised inside."""
    try:
        yield
    except MomError as error:
        line = _line_of(key, path) if path else None
        raise MomError(f"{path}:{line or key}: {error}") from None


def _line_of(key: str, path: Path) -> int | None:
    """tomli gives no positions, so this searches the text for the line that sets the key."""
    text = decode(read_bytes(path)).text
    line_with_key = re.compile(
        rf"""
        ^ [ \t\["']*        # an indent, the brackets of a header, or an opening quote
        (?:tool\.mom\.)?
        {re.escape(key)}
        ["'\]=. ]           # whatever may end a key
        """,
        re.MULTILINE | re.VERBOSE,
    )
    # In a pyproject.toml, a tool further up may have a key of the same name.
    section_start = max(text.find("[tool.mom"), 0)
    match = line_with_key.search(text, section_start)
    if not match:
        return None
    return text.count("\n", 0, match.start()) + 1
