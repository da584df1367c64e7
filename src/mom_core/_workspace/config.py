"""mom.toml, or [tool.mom] in pyproject.toml."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs

from mom_core._base.errors import MomError, located
from mom_core._base.files import decode, read_bytes
from mom_core._base.toml import TEXT, TEXTS, Table, check_keys, read_toml
from mom_core._model.options import Options
from mom_core._rules.pack import Pack
from mom_core._rules.pack_file import CONTENT_KEYS, fields_in_tables

_LISTS = ("packs", "no-packs", "select", "ignore", "include", "exclude")
_KEYS = {**dict.fromkeys(_LISTS, TEXTS), "fail-on": TEXT, **CONTENT_KEYS}


@attrs.frozen
class Config:
    path: Path | None = None
    options: Options = attrs.field(factory=Options)
    pack: Pack | None = None
    """Its own rules and overrides."""


def config_in(folder: Path) -> Path | None:
    if (own := folder / "mom.toml").is_file():
        return own
    if (shared := folder / "pyproject.toml").is_file():
        with located(shared):
            # Somebody else's broken file is not our problem unless it mentions us.
            mentioned = re.search(rb"tool\.\W?mom\b|(?m:^\W*mom\W?\s*[.=])", read_bytes(shared))
            return shared if mentioned and _ours(shared, read_toml(shared)) is not None else None
    return None


def _ours(path: Path, table: Table) -> object:
    if path.name != "pyproject.toml":
        return table
    return table["tool"].get("mom") if isinstance(table.get("tool"), dict) else None


def read_config(path: Path) -> Config:
    with located(path):
        table = _ours(path, read_toml(path))
        if not isinstance(table, dict):
            raise MomError("there is no [tool.mom] table")
    for key, value in table.items():
        with at_key(path, key):
            if key == "tool":
                raise MomError(
                    "[tool.mom] belongs in pyproject.toml; here, write the keys with no header"
                )
            check_keys({key: value}, _KEYS)
            Options(fail_on=value if key == "fail-on" else None)
    content = {key: table[key] for key in CONTENT_KEYS if key in table}
    fields = fields_in_tables({str(path): {"name": path.name, **content}})
    with located(path):
        pack = Pack(**fields) if content else None
    return Config(
        path,
        Options(**{key.replace("-", "_"): table[key] for key in table if key not in content}),
        pack,
    )


@contextmanager
def at_key(path: Path | None, key: str) -> Iterator[None]:
    """Say where in the file a MomError belongs. tomllib gives no positions, so this looks for the key's line."""
    try:
        yield
    except MomError as error:
        text = decode(read_bytes(path))[0] if path else ""
        found = re.compile(rf"^[ \t\[\"']*(?:tool\.mom\.)?{re.escape(key)}[\"'\]=. ]", re.MULTILINE)
        line = found.search(text, max(text.find("[tool.mom"), 0))
        raise MomError(
            f"{path}:{text.count(chr(10), 0, line.start()) + 1 if line else key}: {error}"
        ) from None
