"""Where a report goes: standard output, or the file of --output."""

import os
import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from mom_cli.console.terminal import write
from mom_core import MomError, save_text

if TYPE_CHECKING:
    from mom_core import FileReport, Message, Review

_FORMAT_OF_SUFFIX = {
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".md": "markdown",
    ".sarif": "sarif",
    ".csv": "csv",
}
# Plain text under one of these names would look like a broken file.
_SUFFIXES_NOT_FOR_PLAIN_TEXT = (".pdf", ".docx", ".xlsx", ".csv", ".xml", ".sarif")
_NAMES_OF_STANDARD_OUTPUT = ("-", "/dev/stdout")
_BYTE_ORDER_MARK = "\ufeff"

# These two are compiled on use, because most runs write no file.
_COLOUR_CODE = r"\x1b\[[\d;]*m"
_START_OF_INTERVIEW_STATE = rb"""(?x)
    \s* \{
    \s* "version": [ ]* \d+ ,
    \s* "source": [ ]* "(?:[^"\\]|\\.)*" ,  # The value is any JSON string.
    \s* "plan":                             # No report has this key.
"""
_BYTES_TO_INSPECT = 4096


def format_of(output: str | None, offered: Collection[str]) -> str | None:
    """The format that the name given to --output implies. `offered` are the command's formats."""
    suffix = os.path.splitext(output or "")[1].lower()
    implied = _FORMAT_OF_SUFFIX.get(suffix)
    if suffix in _SUFFIXES_NOT_FOR_PLAIN_TEXT and implied not in offered:
        raise MomError(
            f"this report cannot be written as {suffix}; "
            "end the name with .html, .md, .json or .txt"
        )
    return implied


def deliver(
    text: str | None,
    output: str | None,
    named: Iterable[str | None],
    reported: Iterable["FileReport | Review | Message"],
) -> None:
    """Writes a report to standard output, or to a file without its colours.

    It never replaces an input: a path that the user `named`, or one that is `reported` on.
    With no text there is nothing to report, and an earlier report stays.
    """
    if not output or output in _NAMES_OF_STANDARD_OUTPUT:
        write(text or "")
        return
    # A script that was refused, or that came through standard input, is an input all the same.
    inputs = [*named, *(item.path for item in reported), "/dev/stdin"]
    if os.path.isfile(output) and (_is_stored_data(output) or _is_among(output, inputs)):
        raise MomError(
            f"--output {output} would overwrite a file that mom reads; "
            "choose another name, or --exclude that file"
        )
    if text is None:
        return
    text = re.sub(_COLOUR_CODE, "", text)
    if output.lower().endswith(".csv"):
        text = _BYTE_ORDER_MARK + text  # Without it, Excel does not read UTF-8.
    save_text(output, text)


def _is_among(file: str, paths: Iterable[str | None]) -> bool:
    return any(os.path.samefile(path, file) for path in paths if path and os.path.exists(path))


def _is_stored_data(path: str) -> bool:
    """Whether a file is a configuration, a pack, a list of keeps or an interview in progress.

    The first three are TOML, which no report is.
    """
    if os.path.realpath(path).lower().endswith(".toml"):
        return True
    try:
        with open(path, "rb") as file:
            start = file.read(_BYTES_TO_INSPECT)
    except OSError:
        return False
    return bool(re.match(_START_OF_INTERVIEW_STATE, start))
