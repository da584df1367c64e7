"""Knows a report that an earlier review wrote. It quotes the calls, so it would pass for one."""

import re

_START_OF_A_REPORT = re.compile(
    rb"""(?sx)
      <!doctype[ ]html> .* <title>Interview[ ]review
    | (?:\#[ ])? Interview[ ]review:[ ]
    | (?:\xef\xbb\xbf)? "path","part","place",
    | \{ \s* "version": [ ]* \d+ , \s* "interviews":
    """
)
_BYTES_TO_INSPECT = 512


def is_own_report(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return bool(_START_OF_A_REPORT.match(file.read(_BYTES_TO_INSPECT)))
    except OSError:
        return False
