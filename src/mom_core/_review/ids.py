"""Gives each sentence a short id that does not depend on where it stands."""

import base64
import hashlib
import re
import unicodedata
from collections import Counter

_HALF = 5
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> str:
    """The words alone, so that mending a comma or a capital leaves a sentence the same one."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return " ".join(words) or text


class Ids:
    """The ids of one file. The first half of each is for the file, and the second for the words."""

    def __init__(self, file: str) -> None:
        self._of_file = _code(file)
        self._uses = Counter[str]()

    def next(self, text: str) -> str:
        of_words = _code(words_of(text))
        self._uses[of_words] += 1
        use = self._uses[of_words]
        return self._of_file + of_words + (str(use) if use > 1 else "")


def without_file(sentence_id: str) -> str:
    """What stays of an id when its file is renamed, or is seen from another folder."""
    return sentence_id[_HALF:]


def _code(text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return base64.b32encode(digest).decode()[:_HALF].lower()
