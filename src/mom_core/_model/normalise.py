"""The text that patterns see, and the way from a span in it back to the original."""

import re
import unicodedata
from functools import cache, lru_cache

from mom_core._model.text import MappedText

# This is a backtick, or any character that is not printable ASCII.
_ODD_CHARACTER = re.compile(r"[^ -_a-~]")
# What becomes of an emphasis mark or a separate accent depends on what stands beside it.
_NEEDS_CONTEXT = re.compile(r"[*_\u0300-\u036f]")
_EXTRA_SPACES = re.compile("(?<= ) +")

_INVISIBLE_CATEGORY = "Cf"
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("`´‘’‚‛ʹʻʼʽˈ′‵＇｀ꞌ", "'"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‐‑", "-"),
        # These are emphasis marks, and the invisible characters that are not in that category.
        **dict.fromkeys("*_\u034f\ufe0e\ufe0f", ""),
        # These match "i" when case is ignored, so the index of words has to see them as "i" too.
        "İ": "I",
        "ı": "i",
    }
)


def normalise(text: str) -> str:
    """Single spaces, straight quotes, plain letters, and no emphasis or invisible characters."""
    if not _is_plain(text):
        text = _odd_parts(text).sub(_replacement, text)
    if "  " in text:
        text = _EXTRA_SPACES.sub("", text)
    return text.strip()


def normalise_mapped(text: str) -> MappedText:
    """The same text as `normalise` gives, with an origin that leads back to the text passed in."""
    result = MappedText.source(text)
    if not _is_plain(text):
        result = result.substitute(_odd_parts(text), _replacement)
    if "  " in result:
        result = result.substitute(_EXTRA_SPACES, "")
    return result.stripped()


@lru_cache(maxsize=4096)
def fold(odd: str) -> str:
    """What a character, or a letter with its accents, looks like to a pattern."""
    # NFKC would split "´" into a space and an accent, and it makes new characters that need
    # translating, so the table is applied both before and after it.
    plain = unicodedata.normalize("NFKC", odd.translate(_PLAIN)).translate(_PLAIN)
    visible = [char for char in plain if unicodedata.category(char) != _INVISIBLE_CATEGORY]
    return "".join(" " if char.isspace() else char for char in visible)


def _is_plain(text: str) -> bool:
    """Whether no character needs replacing. This is far quicker than a regex."""
    if not (text.isascii() and text.isprintable()):
        return False
    return "*" not in text and "_" not in text and "`" not in text


def _odd_parts(text: str) -> re.Pattern[str]:
    """The pattern for what to replace. Most texts can do with the simple one, which is quicker."""
    return _odd_in_context() if _NEEDS_CONTEXT.search(text) else _ODD_CHARACTER


@cache
def _odd_in_context() -> re.Pattern[str]:
    return re.compile(
        rf"""
        [^\W\d_][\u0300-\u036f]{{1,8}}  # a letter with its accents, to be composed
        | \*+ | (?<!\w)_+ | _++(?!\w)   # emphasis marks
        | (?P<inside_a_word>_+)         # the underscores of snake_case, which stay
        | {_ODD_CHARACTER.pattern}
        """,
        re.VERBOSE,
    )


def _replacement(odd: re.Match[str]) -> str:
    if odd.lastgroup == "inside_a_word":
        return odd[0]
    return fold(odd[0])
