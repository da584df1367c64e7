"""The text that patterns see, and the way from a span in it back to the original."""

import re
import unicodedata
from functools import lru_cache

from mom_core._model.text import MappedText

_ODD = re.compile(
    r"[^\W\d_][\u0300-\u036f]{1,8}"  # a letter with its accents, to be composed
    r"|\*+|(?<!\w)_+|_++(?!\w)"  # emphasis marks
    r"|(?P<snake>_+)"
    r"|[^ -_a-~]"
)
_EXTRA_SPACES = re.compile("(?<= ) +")
_PLAIN = str.maketrans(
    dict.fromkeys("`´‘’‚‛ʹʻʼʽˈ′‵＇｀ꞌ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("*_\u034f\ufe0e\ufe0f", "")
    # These match "i" when case is ignored, so the index of words has to see them as "i" too.
    | {"İ": "I", "ı": "i"}
)


@lru_cache(maxsize=4096)
def fold(odd: str) -> str:
    """What a character, or a letter with its accents, looks like to a pattern."""
    plain = unicodedata.normalize("NFKC", odd.translate(_PLAIN)).translate(_PLAIN)
    return "".join(
        " " if each.isspace() else each for each in plain if unicodedata.category(each) != "Cf"
    )


def _replacement(match: re.Match[str]) -> str:
    return match["snake"] or fold(match[0])


def normalise(text: str) -> str:
    """Single spaces, straight quotes, plain letters, and no emphasis marks or invisible characters."""
    if not (text.isascii() and text.isprintable()) or "*" in text or "_" in text or "`" in text:
        text = _ODD.sub(_replacement, text)
    return (_EXTRA_SPACES.sub("", text) if "  " in text else text).strip()


def normalise_mapped(text: str) -> MappedText:
    """The same text as `normalise` gives, whose origin leads to spans of the text that was passed in."""
    return (
        MappedText.source(text)
        .substitute(_ODD, _replacement)
        .substitute(_EXTRA_SPACES, "")
        .stripped()
    )
