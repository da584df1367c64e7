"""The phrase notation: from its text to a tree of parts. docs/phrases.md describes it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.normalise import normalise
from mom_core._rules.speech import plain_words

USUAL_GAP = 8
LONGEST_GAP = 30
DEEPEST_BRACKETS = 20
_PLACES = ("START", "END", "?")
_CLOSING = {"[": "]", "(": ")"}

_TOKEN = re.compile(
    r"""
      (?P<word>
          \*? '? [^\W\d_] \w* (?: ' [^\W\d_]+ )* \*?    # would, don't, 's, *ing, frustrat*
        | \d+ (?: [.:] \d+ )*
        | [$£€₹¥%\#]
      )
    | (?P<gap> (?: \.\.\. | … ) \d* )
    | \{ (?P<list> [\w-]+ ) \}
    | < (?P<capture> [a-z]+ ) (?P<has_phrase> : )?
    | \^ (?P<fewest> \d{1,9} ) (?: - (?P<most> \d{1,9} ) )?
    | (?<=\w) - (?=\w)                                  # A hyphen only parts two words.
    | (?P<mark> \S )
    """,
    re.VERBOSE,
)
_BETWEEN_STARS_AND_UNDERSCORES = re.compile(r"[^*_]+")
_Tokens = Iterator[re.Match[str]]


class Part(NamedTuple):
    kind: Literal["word", "wildcard", "choice", "list", "gap", "capture", "not", "place"]
    name: str = ""
    """The word, the wildcard, the list, the capture or the place."""
    options: tuple[tuple["Part", ...], ...] = ()
    """The alternatives of a choice. An empty one makes it optional. A capture or a NOT has one."""
    fewest: int = 0
    """The fewest words in a gap."""
    most: int = 0


Row = tuple[Part, ...]
"""Parts that match one after another."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Row:
    if not isinstance(text, str):
        raise MomError("a phrase must be text")
    if text.isalpha() and text.islower():
        # Most entries of lists are one plain word.
        return _word(text)
    if not text.isascii():
        # Normalising would drop the stars and the underscores, which mean something here.
        text = _BETWEEN_STARS_AND_UNDERSCORES.sub(_normalised_with_its_spaces, text)
    [row] = _alternatives(_TOKEN.finditer(text), closing="", depth=0)
    if not row:
        raise MomError("it has no words")
    return row


def _normalised_with_its_spaces(stretch: re.Match[str]) -> str:
    """A letter at each end keeps `normalise` from stripping the spaces there."""
    return normalise(f"a{stretch[0]}a")[1:-1]


def _alternatives(tokens: _Tokens, closing: str, depth: int) -> list[Row]:
    """The rows between commas, up to the closing mark or else the end of the phrase."""
    if depth > DEEPEST_BRACKETS:
        raise MomError(f"its brackets are nested more than {DEEPEST_BRACKETS} deep")
    ends_a_row = (closing, ",") if closing in ("]", ")") else (closing,)
    rows = []
    while True:
        row, ended_by = _row(tokens, ends_a_row, depth)
        if ended_by is None:
            if closing:
                raise MomError(f"a '{closing}' is missing")
            return [row]
        if not row:
            raise MomError(f"words are missing before '{ended_by}'")
        rows.append(row)
        if ended_by == closing:
            return rows


def _row(tokens: _Tokens, ends_a_row: tuple[str, ...], depth: int) -> tuple[Row, str | None]:
    """One row, and the mark that ended it, which is None at the end of the phrase."""
    row: list[Part] = []
    latest: Row = ()
    is_after_not = False
    for token in tokens:
        if token["mark"] in ends_a_row:
            if is_after_not:
                raise MomError(f"words are missing before '{token['mark']}'")
            return tuple(row), token["mark"]
        word = token["word"]
        if word == "NOT":
            is_after_not = True
            latest = ()
        elif token["fewest"]:
            repeats = _repeated(latest, token)
            row[-len(latest) :] = repeats
            latest = ()
        elif parts := _word(word) if word else _parts(token, tokens, depth):
            latest = (Part("not", options=(parts,)),) if is_after_not else parts
            row += latest
            is_after_not = False
    if is_after_not and ends_a_row == ("",):
        raise MomError("words are missing after NOT")
    return tuple(row), None


@lru_cache(maxsize=4096)
def _word(word: str) -> Row:
    """One written word may be two parts, as "don't" is."""
    if word in _PLACES:
        return (Part("place", word),)
    if word == "NAME":
        return (Part("wildcard", word),)
    if word == "#" or "*" in word:
        return (Part("wildcard", word.lower()),)
    return tuple([Part("word", plain) for plain in plain_words(word.lower())])


def _parts(token: re.Match[str], tokens: _Tokens, depth: int) -> Row:
    """What a token other than a word stands for. An opening bracket reads on to its end."""
    if token["list"]:
        return (Part("list", token["list"]),)
    if token["gap"]:
        return (_gap(token["gap"]),)
    if token["capture"]:
        return (_capture(token, tokens, depth),)
    mark = token["mark"]
    if not mark:
        return ()
    if mark in _PLACES:
        return (Part("place", mark),)
    if mark == "_":
        return (Part("gap", fewest=1, most=1),)
    if mark in _CLOSING:
        options = _alternatives(tokens, _CLOSING[mark], depth + 1)
        if mark == "(":
            options.append(())
        return (Part("choice", options=tuple(options)),)
    if mark == ",":
        raise MomError(
            "a comma only separates the alternatives in [ ] or ( ); punctuation is never matched"
        )
    raise MomError(f"'{mark}' means nothing here; for a regular expression, use `pattern`")


def _gap(written: str) -> Part:
    # Only nine digits are read, because Python refuses to convert a very long number.
    digits = written.lstrip(".…")[:9]
    most = int(digits or USUAL_GAP)
    if not 0 < most <= LONGEST_GAP:
        raise MomError(f"a gap is from 1 to {LONGEST_GAP} words")
    return Part("gap", most=most)


def _capture(token: re.Match[str], tokens: _Tokens, depth: int) -> Part:
    if depth:
        raise MomError("a capture cannot stand inside brackets")
    if token["has_phrase"]:
        return Part("capture", token["capture"], tuple(_alternatives(tokens, ">", depth + 1)))
    following = next(tokens, None)
    if following is None or following[0] != ">":
        raise MomError("a '>' is missing")
    any_words = Part("gap", fewest=1, most=USUAL_GAP)
    return Part("capture", token["capture"], ((any_words,),))


def _repeated(parts: Row, token: re.Match[str]) -> Row:
    """The parts that `^3` or `^1-3` makes of those before it."""
    fewest = int(token["fewest"])
    most = int(token["most"] or fewest)
    if not (fewest <= most and 0 < most <= LONGEST_GAP):
        raise MomError(f"a repeat is from 1 to {LONGEST_GAP} times, with the smaller number first")
    if not parts or parts[0].kind in ("capture", "not", "place"):
        raise MomError("a '^' must follow a word, a '_', a list or a bracket")
    if parts[0].kind == "gap":
        if parts[0].most > 1:
            raise MomError("a gap cannot be repeated; write its length after it, as in ...12")
        return (Part("gap", fewest=fewest, most=most),)
    if any(_holds_repeat(part) for part in parts):
        # Each level would multiply the work.
        raise MomError("a repeat cannot hold another; make the inner one a list")
    once = Part("choice", _REPEAT, (parts,))
    perhaps = Part("choice", _REPEAT, (parts, ()))
    return (once,) * fewest + (perhaps,) * (most - fewest)


_REPEAT = "^"
"""The name of a choice that a repeat made."""


def _holds_repeat(part: Part) -> bool:
    inside = (inner for option in part.options for inner in option)
    return part.name == _REPEAT or any(_holds_repeat(inner) for inner in inside)
