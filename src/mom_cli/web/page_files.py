"""The files that make up the page."""

from functools import cache
from pathlib import Path

_STATIC = Path(__file__).with_name("static")
_STYLES_OF_REPORTS = Path(__file__).parent.parent / "templates" / "html" / "page.css"


@cache
def page_files() -> dict[str, Path]:
    """Each by its address below the page's own."""
    files = [file for file in _STATIC.rglob("*") if file.suffix in (".html", ".css", ".js")]
    by_address = {file.relative_to(_STATIC).as_posix(): file for file in files}
    return by_address | {"page.css": _STYLES_OF_REPORTS}
