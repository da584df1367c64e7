"""Tells when a text is clearly not English.

It needs evidence of another language, so English that is full of jargon is never refused.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from mom_core._model.definitions import language_data

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 12_000
_SAMPLED_TEXTS = 40
_SAMPLED_START = 300
_LAST_LATIN_CHARACTER = "\u036f"

# These are shares of the words that are among the commonest English ones. In ordinary questions,
# about half of the words are.
_PLAINLY_ENGLISH = 0.3
_LITTLE_ENGLISH = 0.15
_NO_ENGLISH = 0.06

# This share of the letters is low, because one Chinese or Korean letter says about as much as two
# or three Latin ones.
_OTHER_SCRIPT = 0.35

# To name a language, its common words must be this share of all, and outnumber the English ones.
_COMMON_WORDS = 0.12
_LEAD_OVER_ENGLISH = 1.5
_FEWEST_DIFFERENT_WORDS = 3
_FEWEST_DIFFERENT_WORDS_WITH_ACCENTS = 2

# To call a text foreign without naming its language, it must be this long, and have one of these
# shares of words with accents, or of words that end in a vowel as few English words do.
_FEWEST_WORDS = 20
_ACCENTED = 0.15
_ENDING_IN_A_VOWEL = 0.45


class _Foreign:
    """A language other than English, from its entry in others.toml."""

    def __init__(self, name: str, codes: str = "", words: str = "") -> None:
        self.name = name
        self.codes = frozenset(codes.split())
        self.common_words = words.split()


_UNNAMED = _Foreign("another language")


def sample_of(texts: Sequence[str]) -> str:
    """The starts of some of the texts, spread evenly over them."""
    step = len(texts) // _SAMPLED_TEXTS + 1
    return " ".join([text[:_SAMPLED_START] for text in texts[::step]])


def unsupported(text: str, declared: Collection[str]) -> str | None:
    """Why the text cannot be checked, or None. `declared` has the active packs' language codes."""
    name = unsupported_language(text, declared)
    return only_english(name) if name else None


def foreign_language(text: str) -> str | None:
    """The name of the text's language, if that is clearly not English."""
    return unsupported_language(text, ())


def only_english(language: str) -> str:
    return f"not checked: this looks like {language}, and the rules are for English"


def unsupported_language(text: str, declared: Collection[str]) -> str | None:
    """The name of the text's language, if it is neither English nor one that a pack is for."""
    language = _foreign_language(text[:_SAMPLE_CHARACTERS])
    if language is None:
        return None
    offered = {code.lower().split("-")[0] for code in declared} - {"en"}
    if offered & language.codes:
        return None
    if offered and language is _UNNAMED:
        # It may well be the language that a pack is for.
        return None
    return language.name


@cache
def _common_english() -> frozenset[str]:
    return frozenset(language_data("en")["commonest"].split())


def _foreign_language(text: str) -> _Foreign | None:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text)
    words = _WORD.findall(plain.lower())
    english_count = sum(map(_common_english().__contains__, words))
    if english_count >= _PLAINLY_ENGLISH * len(words):
        return None
    return (
        _by_script(words, english_count)
        or _by_common_words(words, english_count, opens_as_spanish=text.startswith("¿"))
        or _by_spelling(words, english_count)
    )


def _by_script(words: Sequence[str], english_count: int) -> _Foreign | None:
    if english_count >= _LITTLE_ENGLISH * len(words):
        return None
    letters = "".join(words)
    scripts = Counter(_script_of(letter) for letter in letters if letter > _LAST_LATIN_CHARACTER)
    del scripts["LATIN"]
    if scripts.total() <= _OTHER_SCRIPT * len(letters):
        return None
    commonest = max(scripts, key=scripts.__getitem__)
    entry = language_data("others")["scripts"].get(commonest)
    return _Foreign(**entry) if entry else _UNNAMED


def _script_of(letter: str) -> str:
    """The first word of its Unicode name, such as "GREEK"."""
    return unicodedata.name(letter, "LATIN").split()[0]


def _by_common_words(
    words: Sequence[str], english_count: int, *, opens_as_spanish: bool
) -> _Foreign | None:
    counts = Counter(words)

    def uses(language: _Foreign) -> int:
        return sum(counts.get(word, 0) for word in language.common_words)

    languages = [_Foreign(**entry) for entry in language_data("others")["languages"]]
    best = max(languages, key=uses)
    if uses(best) < _COMMON_WORDS * len(words) or uses(best) <= _LEAD_OVER_ENGLISH * english_count:
        return None

    # One word that happens to be foreign, such as a name, proves nothing however often it is used.
    # Fewer will do when there is another sign, and no English at all.
    if not english_count and opens_as_spanish:
        return best
    fewest = _FEWEST_DIFFERENT_WORDS
    if not english_count and _accented_count(words):
        fewest = _FEWEST_DIFFERENT_WORDS_WITH_ACCENTS
    different = sum(word in counts for word in best.common_words)
    return best if different >= fewest else None


def _by_spelling(words: Sequence[str], english_count: int) -> _Foreign | None:
    if len(words) < _FEWEST_WORDS or english_count >= _NO_ENGLISH * len(words):
        return None
    has_many_accents = _accented_count(words) > _ACCENTED * len(words)
    vowel_endings = sum(word[-1] in "aiou" for word in words)
    has_many_vowel_endings = vowel_endings > _ENDING_IN_A_VOWEL * len(words)
    return _UNNAMED if has_many_accents or has_many_vowel_endings else None


def _accented_count(words: Sequence[str]) -> int:
    return sum(not word.isascii() for word in words)
