"""Tells when a text is clearly not English. It needs evidence of another language, so jargon is never refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache

from mom_core._model.language import language_data

_WORD = re.compile(r"[^\W\d_]+")
_UNNAMED = {"name": "another language", "codes": ""}
_SAMPLE = 12_000

# Shares of the words that are among the commonest English ones. Ordinary questions have about a half.
_PLAINLY_ENGLISH, _LITTLE_ENGLISH, _NO_ENGLISH = 0.3, 0.15, 0.06
# A share of the letters. One Chinese or Korean letter says about as much as two or three Latin ones.
_OTHER_SCRIPT = 0.35
# Shares of the words: a language's common ones, accented ones, and those that end as few English words do.
_MARKED, _ACCENTED, _OPEN_ENDED = 0.12, 0.15, 0.45
_FEWEST_WORDS = 20  # To call a text foreign with no language to name.


def unsupported(text: str, declared: Collection[str]) -> str | None:
    """Why the text cannot be checked, or None. `declared` holds the language codes of the active packs."""
    if not (found := _language(text[:_SAMPLE])):
        return None
    codes = set(found["codes"].split())
    offered = {code.lower().split("-")[0] for code in declared} - {"en"}
    if offered & codes or (offered and not codes):
        return None
    return f"not checked: this looks like {found['name']}, and the rules are for English"


@cache
def _english() -> frozenset[str]:
    return frozenset(language_data("others")["english"].split())


def _language(text: str) -> dict[str, str] | None:
    words = _WORD.findall(
        text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).lower()
    )
    english = sum(map(_english().__contains__, words))
    if not words or english >= _PLAINLY_ENGLISH * len(words):
        return None
    data, letters = language_data("others"), "".join(words)
    scripts = Counter(
        unicodedata.name(letter, "LATIN").split()[0] for letter in letters if letter > "\u036f"
    )
    del scripts["LATIN"]
    if scripts.total() > _OTHER_SCRIPT * len(letters) and english < _LITTLE_ENGLISH * len(words):
        return dict(data["scripts"].get(scripts.most_common(1)[0][0], _UNNAMED))
    counts = Counter(words)
    scored = [
        ([counts[word] for word in each["words"].split() if word in counts], each)
        for each in data["languages"]
    ]
    hits, best = max(scored, key=lambda pair: sum(pair[0]))
    accented = sum(not word.isascii() for word in words)
    enough = len(hits) >= (3 if english or not accented else 2) or (
        text.startswith("¿") and not english
    )
    if enough and sum(hits) >= _MARKED * len(words) and sum(hits) > 1.5 * english:
        return dict(best)
    open_ended = sum(word[-1] in "aiou" for word in words)
    unlike = accented > _ACCENTED * len(words) or open_ended > _OPEN_ENDED * len(words)
    return (
        _UNNAMED
        if len(words) >= _FEWEST_WORDS and english < _NO_ENGLISH * len(words) and unlike
        else None
    )
