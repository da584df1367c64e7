"""The phrase notation: from its text to a tree of parts. docs/phrases.md describes it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.normalise import normalise
from mom_core._rules.sentences import Sentence
from mom_core._rules.speech import plain_words

WORD, WILD, CHOICE, LIST, GAP, CAPTURE, NOT, PLACE = (
    "word",
    "wild",
    "choice",
    "list",
    "gap",
    "capture",
    "not",
    "place",
)
PLACES = ("START", "END", "?")
NAME = "NAME"
USUAL_GAP, LONGEST_GAP, DEEPEST = 8, 30, 20

_TOKEN = re.compile(
    r"(?P<gap>(?:\.\.\.|…)\d*)|\{(?P<list>[\w-]+)\}|<(?P<capture>[a-z]+)(?P<inner>:)?"
    r"|\^(?P<fewest>\d{1,9})(?:-(?P<most>\d{1,9}))?"
    r"|(?P<word>\d+(?:[.:]\d+)*|\*?'?[^\W\d_]\w*(?:'[^\W\d_]+)*\*?|[$£€₹¥%#])|(?<=\w)-(?=\w)|(?P<mark>\S)"
)
_CLOSING = {"[": "]", "(": ")"}


class Part(NamedTuple):
    kind: str
    name: str = ""
    """The word, the list, the capture or the place."""
    options: tuple[tuple["Part", ...], ...] = ()
    """The alternatives of a choice, where an empty one makes it optional. A capture and a NOT have one."""
    size: tuple[int, int] = (0, 0)
    """The fewest and the most words in a gap."""


Row = tuple[Part, ...]
Step = Callable[[Sentence, int], int]
"""A part at work: from the positions at which it may start to those at which it then ends."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Row:
    if not isinstance(text, str):
        raise MomError("a phrase must be text")
    if text.isalpha() and text.islower():
        return _word(text)
    # Normalising drops the stars and the underscores, which mean something here.
    plain = (
        re.sub(r"[^*_]+", lambda found: normalise(f"a{found[0]}a")[1:-1], text)
        if not text.isascii()
        else text
    )
    [row] = _rows(_TOKEN.finditer(plain), "", 0)
    if not row:
        raise MomError("it has no words")
    return row


def _rows(tokens: Iterator[re.Match[str]], closing: str, depth: int) -> list[Row]:
    """The alternatives up to the closing mark."""
    if depth > DEEPEST:
        raise MomError(f"its brackets are nested more than {DEEPEST} deep")
    rows, row, negate = list[Row](), list[Part](), False
    for token in tokens:
        mark = token["mark"]
        if mark and (mark == closing or (mark == "," and closing in ("]", ")"))):
            if not row or negate:
                raise MomError(f"words are missing before '{mark}'")
            rows.append(tuple(row))
            row = []
            if mark == closing:
                return rows
        elif token["fewest"]:
            row[-1:] = _repeated(
                row[-1:], int(token["fewest"]), int(token["most"] or token["fewest"])
            )
        elif (word := token["word"]) == "NOT":
            negate = True
        elif parts := _word(word) if word else _parts(token, tokens, depth):
            row += [Part(NOT, options=(tuple(parts),))] if negate else parts
            negate = False
    if closing or negate:
        raise MomError(f"a '{closing}' is missing" if closing else "words are missing after NOT")
    return [tuple(row)]


@lru_cache(maxsize=4096)
def _word(word: str) -> Row:
    if word in PLACES:
        return (Part(PLACE, word),)
    if word == NAME or word == "#" or "*" in word:
        return (Part(WILD, word if word == NAME else word.lower()),)
    return tuple([Part(WORD, each) for each in plain_words(word.lower())])


def _parts(token: re.Match[str], tokens: Iterator[re.Match[str]], depth: int) -> Sequence[Part]:
    if (mark := token["mark"]) in PLACES:
        return [Part(PLACE, mark)]
    if token["list"]:
        return [Part(LIST, token["list"])]
    if token["gap"]:
        if not 0 < (most := int(token["gap"].lstrip(".…")[:9] or USUAL_GAP)) <= LONGEST_GAP:
            raise MomError(f"a gap is from 1 to {LONGEST_GAP} words")
        return [Part(GAP, size=(0, most))]
    if token["capture"]:
        if depth:
            raise MomError("a capture cannot stand inside brackets")
        if not token["inner"] and [each[0] for each in [next(tokens, None)] if each] != [">"]:
            raise MomError("a '>' is missing")
        inner = (
            _rows(tokens, ">", depth + 1) if token["inner"] else [(Part(GAP, size=(1, USUAL_GAP)),)]
        )
        return [Part(CAPTURE, token["capture"], tuple(inner))]
    if mark == "_":
        return [Part(GAP, size=(1, 1))]
    if mark in _CLOSING:
        options = _rows(tokens, _CLOSING[mark], depth + 1)
        return [Part(CHOICE, options=(*options, *[()] * (mark == "(")))]
    if mark == ",":
        raise MomError(
            "a comma only separates the alternatives in [ ] or ( ); punctuation is never matched"
        )
    if mark:
        raise MomError(f"'{mark}' means nothing here; for a regular expression, use `pattern`")
    return []


def _repeated(parts: list[Part], fewest: int, most: int) -> list[Part]:
    if not parts or not fewest <= most <= LONGEST_GAP or not most:
        raise MomError("bad repeat")
    if parts[0].kind == GAP:
        return [Part(GAP, size=(parts[0].size[0] * fewest, parts[0].size[1] * most))]
    return parts * fewest + [Part(CHOICE, options=(tuple(parts), ()))] * (most - fewest)
