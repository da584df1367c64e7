"""The bullet or the number that a new question gets from its neighbour."""

import re
from collections import Counter
from string import ascii_lowercase

_MARKER = re.compile(
    r"""
    (?P<indent> [\s>]*+ )
    (?: (?P<bullet> [-*+•◦▪–—] \s+ (?: \[[ xX]\] \s+ )? | \#{1,6} \s+ | Q:\s+ )
      | (?P<before> \(? (?:Q|Question\ )? ) (?P<number> \d{1,3} ) (?P<after> [.):] \s+ )
    )?
    """,
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")
_LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]+)[.)]\s", re.IGNORECASE)


class Markers:
    """The user's numbers never change, since "skip to question 6" may point at one.

    So a new question gets the next number only at the end of a list, and otherwise one such as
    "5a.". With `may_repeat`, the format numbers its lists itself, and the number is just repeated.
    """

    def __init__(self, *, may_repeat: bool) -> None:
        self._may_repeat = may_repeat
        self._added_beside = Counter[tuple[str, int, bool]]()

    def beside(self, line: str, text_below: str, *, is_after: bool) -> str:
        """`line` is the neighbour's."""
        marker = _MARKER.match(line)
        assert marker, "every part of the pattern is optional"
        if not marker["number"]:
            return marker[0].replace("[x]", "[ ]").replace("[X]", "[ ]")
        number = int(marker["number"])
        place = (line, len(text_below), is_after)
        earlier = self._added_beside[place]
        self._added_beside[place] += 1

        def numbered(label: object) -> str:
            return f"{marker['indent']}{marker['before']}{label}{marker['after']}"

        if is_after and f"\n{numbered(number + 1).rstrip()}" not in text_below:
            return numbered(number + 1 + earlier)
        if self._may_repeat and not marker["before"]:
            return marker[0]
        letter = ascii_lowercase[earlier % len(ascii_lowercase)]
        return numbered(f"{number if is_after else number - 1}{letter}")


def is_only_a_marker(text: str) -> bool:
    """Whether what is left of a line is no more than a bullet, a number and some markup."""
    marker = _MARKER.match(text)
    rest = text[marker.end() if marker else 0 :]
    lettered = _LETTERED.match(rest)
    return not _LETTER.search(rest, lettered.end() if lettered else 0)
