"""Sizes past which input is refused. docs/command.md lists them for users."""

from mom_core._base.errors import MomError

MB = 1_000_000
FILE_BYTES = 50 * MB
"""For a file of text."""
PACKED_BYTES = 500 * MB
"""For a PDF or an office file, whose size is mostly pictures that are never unpacked."""
UNPACKED_BYTES = 50 * MB
"""For all the parts of an office file that are unpacked to get at its text."""
XML_ELEMENTS = 3_000_000
"""For one part of an office file."""
QUESTION_CHARACTERS = 100_000
NESTING = 100
"""How many levels deep markup or data may go."""
SPANNED_COLUMNS = 1_000
"""How many columns of a table may be taken by cells that reach down from above."""
LIST_USES = 10_000
"""How many lists a phrase may use, with those that they use in turn."""
PATTERN_SECONDS = 1.0
"""How long a pattern from a pack that is not built in may run."""


def too_long(what: str) -> MomError:
    return MomError(
        f"{what} is longer than the limit of {QUESTION_CHARACTERS:,} characters for one question"
    )


def too_deep(line: int) -> MomError:
    return MomError(f"nested deeper than the limit of {NESTING} levels, at line {line}")
