"""Whether a hyphen at the end of a PDF's line only broke a word, or belongs to the text."""

import re
from collections.abc import Iterable

from mom_core._readers.pdf.lines import BREAK

_WORD = re.compile(rf"[\w{BREAK}]+(?:-\w+)*")
_BROKEN = re.compile(rf"(?<![\w-])([\w-]*+){BREAK}(?=([\w-]*))")
# A short document has too few words of its own to tell a compound by.
_OPENS_COMPOUND = re.compile(
    r"self|well|non|must|user|follow|time|long|short|high|low|full|real|game|third|cost|day"
)
_ENDING = re.compile(r"(?:ing|ed|er|est|ly|ish|less|ness|ity|i[sz]e|line|en)s?")
_ALWAYS_A_WORD = re.compile(r"would|could|should|will|you|what|how|why|up|off|based|friendly|free")


class Hyphens:
    def __init__(self, lines: Iterable[str]) -> None:
        self._words = {word for line in lines for word in _WORD.findall(line.lower())}

    def mended(self, text: str) -> str:
        if BREAK not in text:
            return text
        return _BROKEN.sub(
            lambda found: found[1] + "-" * self._belongs(found[1], found[2]), text
        ).replace(BREAK, "")

    def _belongs(self, head: str, tail: str) -> bool:
        """The rest of the document is the best evidence."""
        starts_afresh = not tail[:1].isalpha() or (tail[0].isupper() and not head.isupper())
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words or head + tail in self._words:
            return f"{head}-{tail}" in self._words
        if _ENDING.fullmatch(tail):
            return False
        is_compound = (
            "-" in head + tail or _OPENS_COMPOUND.fullmatch(head) or {head, tail} <= self._words
        )
        return bool(starts_afresh or is_compound or _ALWAYS_A_WORD.fullmatch(tail))
