"""Whether a hyphen at the end of a PDF's line only broke a word, or belongs to the text."""

import re
from collections.abc import Iterable

from mom_core._readers.pdf.lines import BREAK

_WORD = re.compile(rf"[\w{BREAK}]+(?:-\w+)*")
_BROKEN_WORD = re.compile(
    rf"""
    (?<![\w-]) (?P<head>[\w-]*+)
    {BREAK}
    (?=(?P<tail>[\w-]*))    # The tail is not consumed, because it may be broken again.
    """,
    re.VERBOSE,
)
# A short document has too few words of its own to tell a compound by, so these lists help.
_OPENS_COMPOUND = re.compile(
    r"self|well|non|must|user|follow|time|long|short|high|low|full|real|game|third|cost|day"
)
_WORD_ENDING = re.compile(r"(?:ing|ed|er|est|ly|ish|less|ness|ity|i[sz]e|line|en)s?")
_ALWAYS_A_WORD = re.compile(r"would|could|should|will|you|what|how|why|up|off|based|friendly|free")


class Hyphens:
    """Mends the broken words of one document, with its other words as evidence."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._vocabulary: set[str] = set()
        for line in lines:
            self._vocabulary.update(_WORD.findall(line.lower()))

    def mended(self, text: str) -> str:
        """The text with each `BREAK` turned into a hyphen or removed."""
        if BREAK not in text:
            return text
        return _BROKEN_WORD.sub(self._mended_head, text).replace(BREAK, "")

    def _mended_head(self, broken: re.Match[str]) -> str:
        head = broken["head"]
        if self._hyphen_belongs(head, broken["tail"]):
            return f"{head}-"
        return head

    def _hyphen_belongs(self, written_head: str, written_tail: str) -> bool:
        head = written_head.lower()
        tail = written_tail.lower()
        # How the rest of the document spells the word is the best evidence.
        if f"{head}-{tail}" in self._vocabulary:
            return True
        if head + tail in self._vocabulary:
            return False
        if _WORD_ENDING.fullmatch(tail):
            return False
        return _starts_new_word(written_head, written_tail) or self._is_compound(head, tail)

    def _is_compound(self, head: str, tail: str) -> bool:
        if "-" in head or "-" in tail:
            return True
        if _OPENS_COMPOUND.fullmatch(head) or _ALWAYS_A_WORD.fullmatch(tail):
            return True
        return head in self._vocabulary and tail in self._vocabulary


def _starts_new_word(head: str, tail: str) -> bool:
    """The rest of a word starts with a letter, which is a capital only in a word of capitals."""
    if not tail[:1].isalpha():
        return True
    return tail[0].isupper() and not head.isupper()
