"""Where a report goes: standard output, or the file of --output."""

import os
import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from mom_cli.console.terminal import write
from mom_core import MomError, save_text

if TYPE_CHECKING:
    from mom_core import FileReport, Message, Review

_FORMATS = {
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".md": "markdown",
    ".sarif": "sarif",
    ".csv": "csv",
}
_STATE = re.compile(rb'\s*\{\s*"version": *\d+,\s*"source": *"(?:[^"\\]|\\.)*",\s*"plan":')
_NOT_TEXT = (".pdf", ".docx", ".xlsx", ".csv", ".xml", ".sarif")


def format_of(output: str | None, offered: Collection[str]) -> str | None:
    """The format that the name given to --output implies, among those that this command offers."""
    suffix = os.path.splitext(output or "")[1].lower()
    implied = _FORMATS.get(suffix)
    if suffix in _NOT_TEXT and implied not in offered:
        raise MomError(
            f"this report cannot be written as {suffix}; end the name with .html, .md, .json or .txt"
        )
    return implied


def deliver(
    text: str | None,
    output: str | None,
    named: Iterable[str | None],
    reported: Iterable["FileReport | Review | Message"],
) -> None:
    """Write a report to standard output, or to a file without its colours. It never replaces an input.

    With no text there is nothing to report, and an earlier report stays.
    """
    if not output or output in ("-", "/dev/stdout"):
        write(text or "")
        return
    # A script may have been refused, or have come through standard input, and must still be safe.
    guarded_files = [
        *filter(None, named),
        *(each.path for each in reported if each.path),
        "/dev/stdin",
    ]
    if os.path.isfile(output) and (
        _is_stored_data(output)
        or any(os.path.exists(path) and os.path.samefile(path, output) for path in guarded_files)
    ):
        raise MomError(
            f"--output {output} would overwrite a file that mom reads; choose another name, or --exclude that file"
        )
    mark = "\ufeff" * output.lower().endswith(".csv")  # Without it, Excel does not read UTF-8.
    if text is not None:
        save_text(output, mark + re.sub(r"\x1b\[[\d;]*m", "", text))


def _is_stored_data(path: str) -> bool:
    """A configuration, a pack, keeps, or an interview in progress. No report is TOML, and none has a plan."""
    if os.path.realpath(path).lower().endswith(".toml"):
        return True
    try:
        with open(path, "rb") as file:
            return bool(_STATE.match(file.read(4096)))
    except OSError:
        return False
