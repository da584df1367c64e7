"""Works out, from a regular expression's source, which whole words a match of it must contain.

The source is read as a few rows, one for each way through its alternatives. A row is made of
letters, word boundaries and parts that are unknown. Letters between two boundaries are a word.

    \\bwould (?:you|they)\\b    →    boundary, {would}, boundary, {you, they}, boundary

Whatever is not understood only makes the answer weaker, and a pattern with no words is always run.
"""

import re
from collections.abc import Iterator
from enum import Enum
from string import ascii_lowercase, digits

from mom_core._rules.index import Way


class _Mark(Enum):
    BOUNDARY = "no letter or digit runs on across this place"
    UNKNOWN = "any text may stand here"


_Letters = frozenset[str]
"""One of these stands here. Each is made of lower-case ASCII letters and digits."""
_Row = tuple[_Letters | _Mark, ...]
_Tokens = Iterator[re.Match[str]]

_NOTHING: list[_Row] = [()]
_BOUNDARY: list[_Row] = [(_Mark.BOUNDARY,)]
_UNKNOWN: list[_Row] = [(_Mark.UNKNOWN,)]
_MOST_ROWS = 64
_MOST_SPELLINGS = 2000

_TOKEN = re.compile(
    r"""
    (?P<atom>
        [a-zA-Z0-9]+ (?! [?*+{] )                    # Letters, less one that has a quantifier.
      | \(\?<!\\w\) | \(\?!\\w\)
      | \( (?: \? (?: [:>=!] | <[=!] | P<\w+> | [-aims]+: ) )?    # The opening of a group.
      | \[ \^? \]? (?: \\. | [^\]\\] )* \]           # A set of characters.
      | \\. | .
    )
    (?: (?P<quantifier> [?*+] | \{ \d*,\d* \} | \{ \d+ \} ) [?+]? )?
    """,
    re.VERBOSE | re.DOTALL,
)
_BOUNDARY_ATOMS = {r"\b", r"\s", r"\W", "^", "$", r"(?<!\w)", r"(?!\w)"}
_UNKNOWN_ATOMS = {r"\w", r"\d", r"\S", r"\D", "."}
_SET_OF_PUNCTUATION = re.compile(r"\[[ '’\".,;:!?]+\]")

_LETTERS = (ascii_lowercase + digits).encode()
_OTHERS_TO_SPACES = bytes(byte if byte in _LETTERS else ord(" ") for byte in range(256))


class _NotUnderstood(Exception):
    pass


def words_in(text: str) -> list[str]:
    """A text's runs of ASCII letters and digits, in lower case. These are the words meant here."""
    # Bytes are translated several times as quickly as a regular expression finds the runs.
    as_bytes = text.lower().encode("ascii", "replace")
    return as_bytes.translate(_OTHERS_TO_SPACES).decode().split()


def ways_of(source: str) -> list[Way]:
    """Each way in which the pattern can match, as the sets of words that it then needs."""
    try:
        rows, _ = _group(_TOKEN.finditer(source))
    except (_NotUnderstood, RecursionError):
        return [()]
    return list(dict.fromkeys(_whole_words(row) for row in rows))


def _group(tokens: _Tokens) -> tuple[list[_Row], str | None]:
    """The rows up to the closing bracket, and the quantifier that follows the bracket."""
    finished: list[_Row] = []
    current = _NOTHING
    for token in tokens:
        if token["atom"] == ")":
            return _with_letters_merged(finished + current), token["quantifier"]
        if token["atom"] == "|":
            finished += current
            current = _NOTHING
            continue
        following = _rows_of(token, tokens)
        if len(current) * len(following) > _MOST_ROWS:
            following = _UNKNOWN
        current = [before + after for before in current for after in following]
    return _with_letters_merged(finished + current), None


def _rows_of(token: re.Match[str], tokens: _Tokens) -> list[_Row]:
    """The rows of one atom with its quantifier. An opening bracket reads on to its end."""
    atom = token["atom"]
    quantifier = token["quantifier"]
    if not atom.startswith("(") or atom.endswith(")"):
        return _repeated(_atom(atom), quantifier)
    if quantifier:
        raise _NotUnderstood  # This is (?x), (?#…), (?P=name) or the like.
    rows, quantifier = _group(tokens)
    is_lookaround = atom.endswith(("=", "!"))
    return _NOTHING if is_lookaround else _repeated(rows, quantifier)


def _atom(atom: str) -> list[_Row]:
    if atom in _BOUNDARY_ATOMS or _SET_OF_PUNCTUATION.fullmatch(atom):
        return _BOUNDARY
    # Where case is ignored, a few letters outside ASCII match letters inside it.
    if atom in _UNKNOWN_ATOMS or not atom.isascii():
        return _UNKNOWN
    if atom.isalnum():
        return [(frozenset([atom.lower()]),)]
    if atom.startswith("[") and "[:" not in atom[1:]:
        return _UNKNOWN
    is_escaped_letter = atom.startswith("\\") and atom[1:].isalnum()
    if is_escaped_letter or atom.startswith(("[", "{")):
        raise _NotUnderstood  # What follows may be part of it, as in \x41 and [[:alpha:]].
    return _BOUNDARY


def _repeated(rows: list[_Row], quantifier: str | None) -> list[_Row]:
    if not quantifier:
        return rows
    if quantifier == "?":
        return rows + _NOTHING
    if rows != _BOUNDARY:
        return _UNKNOWN
    may_be_absent = quantifier.startswith(("*", "{0", "{,"))
    return rows + _NOTHING if may_be_absent else rows


def _with_letters_merged(rows: list[_Row]) -> list[_Row]:
    """Alternatives that are only letters become one row, so that a long list makes few ways."""
    spellings: set[str] = set()
    others = []
    for row in rows:
        if len(row) == 1 and isinstance(row[0], frozenset):
            spellings |= row[0]
        else:
            others.append(row)
    return [(frozenset(spellings),), *others] if spellings else others


def _whole_words(row: _Row) -> Way:
    """The sets of words that stand between two boundaries, with the smallest set first."""
    needed = []
    # The spellings since the last boundary, or None where the start of the word is unknown.
    spellings: frozenset[str] | None = None
    for piece in row:
        if piece is _Mark.BOUNDARY:
            if spellings and "" not in spellings:
                needed.append(spellings)
            spellings = frozenset([""])
        elif (
            isinstance(piece, _Mark)
            or spellings is None
            or len(spellings) * len(piece) > _MOST_SPELLINGS
        ):
            spellings = None
        else:
            spellings = frozenset(start + rest for start in spellings for rest in piece)
    return tuple(sorted(needed, key=len))
