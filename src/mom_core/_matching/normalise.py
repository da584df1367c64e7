"""The text that patterns see, and the way from a span in it back to the original."""

import re
import unicodedata
from functools import lru_cache

Span = tuple[int, int]

_ODD = re.compile(
    r"[^\W\d_][\u0300-\u036f]{1,8}"  # a letter with its accents, to be composed
    r"|\*+|(?<!\w)_+|_++(?!\w)"  # emphasis marks
    r"|(?P<snake>_+)"
    r"|[^ -_a-~]"
)
_SPACES = re.compile(" {2,}")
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
    return "".join(" " if each.isspace() else each for each in plain if unicodedata.category(each) != "Cf")


def _replacement(match: re.Match[str]) -> str:
    return match["snake"] or fold(match[0])


def normalise(text: str) -> str:
    """Single spaces, straight quotes, plain letters, and no emphasis marks or invisible characters."""
    if not (text.isascii() and text.isprintable()) or "*" in text or "_" in text or "`" in text:
        text = _ODD.sub(_replacement, text)
    return (_SPACES.sub(" ", text) if "  " in text else text).strip()


class Origins:
    """For each character of `normalise(text)`, the span of `text` that it came from."""

    def __init__(self, text: str) -> None:
        folded, starts, ends, done = [], [], [], 0
        for match in [*_ODD.finditer(text), None]:
            start, end = match.span() if match else (len(text), len(text))
            new = _replacement(match) if match else ""
            folded += [text[done:start], new]
            starts += [*range(done, start), *[start] * len(new)]
            ends += [*range(done + 1, start + 1), *[end] * len(new)]
            done = end
        self._starts, self._ends = starts, ends
        if "  " in (joined := "".join(folded)) or joined.startswith(" "):
            # Each word survives with the first of the spaces after it.
            kept = [at for word in re.finditer("[^ ]+ ?", joined) for at in range(*word.span())]
            self._starts, self._ends = [starts[at] for at in kept], [ends[at] for at in kept]

    def __call__(self, span: Span) -> Span:
        return self._starts[span[0]], self._ends[span[1] - 1]
