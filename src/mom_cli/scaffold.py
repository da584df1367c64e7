"""Copies the starter files of `mom init` and `mom packs new`."""

import re
from pathlib import Path
from string import Template
from typing import NamedTuple

from mom_core import MomError

_TEMPLATES = Path(__file__).with_name("templates")
_KEBAB_CASE = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_RESERVED_NAMES = ("mom", "mom-keep", "pyproject")


class NewPack(NamedTuple):
    folder: Path
    rules_file: Path


def new_project() -> list[str]:
    """Writes the starter files here, and returns a line on what became of each."""
    if _has_settings_in_pyproject():
        settings = "Wrote no mom.toml, because it would hide [tool.mom] in pyproject.toml."
    else:
        settings = _write_starter("mom.toml")
    guide = _write_starter("interview-guide.md")
    return [settings, guide]


def _has_settings_in_pyproject() -> bool:
    pyproject = Path("pyproject.toml")
    return pyproject.is_file() and bool(re.search(rb"\[tool\.mom\b", pyproject.read_bytes()))


def _write_starter(name: str) -> str:
    was_written = _create(Path(name), f"project/{name}.in")
    return f"Wrote {name}." if was_written else f"Left {name} as it is."


def new_pack(name: str) -> NewPack:
    _check_pack_name(name)
    folder = Path(f"mom-pack-{name}")
    if folder.exists():
        raise MomError(f"{folder} exists already; choose another name")
    module = f"mom_pack_{name.replace('-', '_')}"
    rules_file = folder / module / f"{name}.toml"
    path_of_template = {
        "pack/pyproject.toml.in": folder / "pyproject.toml",
        "pack/module.py.in": folder / module / "__init__.py",
        "pack/test.py.in": folder / "test_pack.py",
        "pack/rules.toml.in": rules_file,
    }
    for template, path in path_of_template.items():
        _create(path, template, name=name, module=module)
    return NewPack(folder, rules_file)


def _check_pack_name(name: str) -> None:
    if not _KEBAB_CASE.fullmatch(name):
        raise MomError(
            f"'{name}' will not do as a name; "
            "use lower-case words joined by hyphens, such as acme-sales"
        )
    if name in _RESERVED_NAMES:
        raise MomError(
            f"{name}.toml is the name of a file that mom reads for itself; choose another name"
        )


def _create(path: Path, template: str, **values: str) -> bool:
    """Writes a file from a template. Returns False, and writes nothing, if the file exists."""
    source = (_TEMPLATES / template).read_text(encoding="utf-8")
    text = Template(source).safe_substitute(values)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True
