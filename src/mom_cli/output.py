"""Where a report goes: standard output, or the file of --output."""

import os
import re
from collections.abc import Iterable

from mom_cli.terminal import write
from mom_core import MomError, save_text


def format_of(output: str | None) -> str | None:
    """The format that the name given to --output implies."""
    return {".html": "html", ".json": "json", ".md": "markdown", ".sarif": "sarif"}.get(
        os.path.splitext(output or "")[1]
    )


def deliver(text: str, output: str | None, inputs: Iterable[str | None]) -> None:
    """Write a report to standard output, or to a file without its colours."""
    if not output or output == "-":
        write(text)
        return
    # A script may have been refused, or have come through standard input, and must still be safe.
    guarded_files = [*(path for path in inputs if path), "/dev/stdin"]
    ours = os.path.basename(output) in ("mom.toml", "mom-keep.toml", "pyproject.toml")
    if os.path.isfile(output) and (
        ours or any(os.path.exists(path) and os.path.samefile(path, output) for path in guarded_files)
    ):
        raise MomError(
            f"--output {output} would overwrite a file that mom reads; write it outside the folder, or use --exclude"
        )
    save_text(output, re.sub(r"\x1b\[[\d;]*m", "", text))
