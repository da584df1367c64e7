"""The bullet or the number that a new question gets from its neighbour."""

import re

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


def marker_beside(line: str, taken: str, *, is_after: bool, may_repeat: bool) -> str:
    """`line` is the neighbour's, and `taken` is the rest of the file, or of the list.

    The user's numbers never change, since "skip to question 6" may point at one. So a new question
    gets the next number only at the end of a list, and otherwise one such as "5a.". With
    `may_repeat`, the format numbers its lists itself, and the number is just repeated.
    """
    marker = _MARKER.match(line)
    assert marker, "every part of the pattern is optional"
    if not marker["number"]:
        return marker[0].replace("[x]", "[ ]").replace("[X]", "[ ]")
    number = int(marker["number"])

    def numbered(label: object) -> str:
        return f"{marker['indent']}{marker['before']}{label}{marker['after']}"

    if is_after and f"\n{numbered(number + 1).rstrip()}" not in taken:
        return numbered(number + 1)
    if may_repeat and not marker["before"]:
        return marker[0]
    return numbered(f"{number if is_after else number - 1}a")


def is_only_a_marker(text: str) -> bool:
    """Whether what is left of a line is no more than a bullet, a number and some markup."""
    marker = _MARKER.match(text)
    rest = text[marker.end() if marker else 0 :]
    lettered = _LETTERED.match(rest)
    return not _LETTER.search(rest, lettered.end() if lettered else 0)
