"""Copies the starter files of `mom init` and `mom packs new`."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from mom_core import MomError

_TEMPLATES = Path(__file__).with_name("templates")


def _create(path: Path, template: str, **values: str) -> bool:
    """Write a file unless it exists."""
    text = Template((_TEMPLATES / template).read_text(encoding="utf-8")).safe_substitute(values)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def new_project() -> Iterator[str]:
    shared = Path("pyproject.toml")
    for name in ("mom.toml", "interview-guide.md"):
        if (
            name == "mom.toml"
            and shared.is_file()
            and re.search(rb"\[tool\.mom\b", shared.read_bytes())
        ):
            yield "Wrote no mom.toml, because it would hide [tool.mom] in pyproject.toml."
        else:
            yield (
                f"Wrote {name}."
                if _create(Path(name), f"project/{name}.in")
                else f"Left {name} as it is."
            )


def new_pack(name: str) -> tuple[Path, Path]:
    """The new folder, and the file of rules in it."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise MomError(
            f"'{name}' will not do as a name; use lower-case words joined by hyphens, such as acme-sales"
        )
    if name in ("mom", "mom-keep", "pyproject"):
        raise MomError(
            f"{name}.toml is the name of a file that mom reads for itself; choose another name"
        )
    folder, module = Path(f"mom-pack-{name}"), f"mom_pack_{name.replace('-', '_')}"
    if folder.exists():
        raise MomError(f"{folder} exists already; choose another name")
    rules = folder / module / f"{name}.toml"
    for path, template in (
        (folder / "pyproject.toml", "pyproject.toml"),
        (folder / module / "__init__.py", "module.py"),
        (folder / "test_pack.py", "test.py"),
        (rules, "rules.toml"),
    ):
        _create(path, f"pack/{template}.in", name=name, module=module)
    return folder, rules
