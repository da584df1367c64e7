"""Works out, from a pattern's source, which words any match of it must contain.

A stretch of a pattern becomes a set of shapes, one for each way it can match. A shape is a row of slots with a word
boundary between each two. A slot is the set of texts that can stand there, or None if that is unknown. The first and
last slots are still open, because more letters may join them; those between are whole words.

    would (?:you|they)\\b     →    {({"would"}, {"you", "they"}, {""})}

Whatever is not understood only makes the answer weaker, and a pattern with no answer is always run.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

Slot = frozenset[str] | None
Shape = tuple[Slot, ...]
Shapes = frozenset[Shape]
WordSets = tuple[frozenset[str], ...]
"""One way in which a pattern can match: the text then has a word from each of these sets."""

MARKS = ",;:%$£€₹¥—"
"""Punctuation that is rare enough to count as a word."""

_EMPTY = frozenset([""])
_NOTHING: Shapes = frozenset([(_EMPTY,)])
_BOUNDARY: Shapes = frozenset([(_EMPTY, _EMPTY)])
_ANYTHING: Shapes = frozenset([(None,)])
_MOST_SHAPES, _MOST_TEXTS = 240, 400

_QUANTIFIER = r"[?*+]|\{\d*,\d*\}|\{\d+\}"
_TOKEN = re.compile(
    rf"""([^\\\[()|?*+{{.^$]+(?![?*+]|\{{[\d,])  # plain text, less a last letter that has a quantifier
    |\{{[a-z_]+\}}|\(\?<!\\w\)|\(\?!\\w\)|\((?:\?(?:[:>=!]|<[=!]|P<\w+>|[-aims]+:))?
    |\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|.)(?:({_QUANTIFIER})[?+]?)?""",
    re.VERBOSE | re.DOTALL,
)
_BOUNDARIES = {r"\b", r"\s", r"\W", "^", "$", r"(?<!\w)", r"(?!\w)", "{start}"}
_NOT_IN_A_WORD = re.compile(r"([^a-z0-9]+)")


class _NotUnderstood(Exception):
    pass


class RequiredWords:
    """Reads the patterns that share one set of word lists."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self._lists = lists
        self._known: dict[str, Shapes] = {}

    def of(self, source: str, *, anchored: bool) -> list[WordSets]:
        """Each way to match, as sets of words. A match has, for at least one way, a word from each of its sets."""
        try:
            shapes = self._group(iter(_TOKEN.findall(source)))[0]
        except (_NotUnderstood, RecursionError):
            return [()]
        shapes = _then(_BOUNDARY, shapes) if anchored else shapes
        return _simplest({frozenset(slot for slot in shape[1:-1] if slot) for shape in shapes})

    def _group(self, tokens: Iterator[tuple[str, str]]) -> tuple[Shapes, str]:
        """The alternatives up to the closing bracket, and the quantifier after it."""
        options, row, after = [], _NOTHING, ""
        for token, quantifier in tokens:
            if token == ")":
                after = quantifier
                break
            if token == "|":
                options.append(row)
                row = _NOTHING
                continue
            if token[0] == "(" and token[-1] != ")":
                if quantifier:
                    raise _NotUnderstood  # (?x), (?#…), (?P=name) and the like
                inside, quantifier = self._group(tokens)
                shapes = _lookaround(token, inside) if token[-1] in "=!" else inside
            else:
                shapes = (
                    self._list(token[1:-1])
                    if token[0] == "{" and token[1:-1] in self._lists
                    else _atom(token)
                )
            shapes = _repeated(shapes, quantifier) if quantifier else shapes
            row = shapes if row is _NOTHING else _then(row, shapes)
        return _either([*options, row]) if options else row, after

    def _list(self, name: str) -> Shapes:
        if name not in self._known:
            self._known[name] = self._group(iter(_TOKEN.findall("|".join(self._lists[name]))))[0]
        return self._known[name]


def _simplest(ways: set[frozenset[frozenset[str]]]) -> list[WordSets]:
    """The same condition in fewer ways: one that only adds to another goes, and two that differ in one set merge."""
    for _ in range(3):
        siblings: dict[frozenset[frozenset[str]], list[frozenset[str]]] = {}
        for way in ways:
            for words in way:
                siblings.setdefault(way - {words}, []).append(words)
        for shared, differing in sorted(siblings.items(), key=lambda pair: -len(pair[1])):
            left = (
                [words for words in differing if shared | {words} in ways]
                if len(differing) > 1
                else []
            )
            if len(left) > 1:
                ways.difference_update(shared | {words} for words in left)
                ways.add(shared | {frozenset[str]().union(*left)})
    return [tuple(sorted(way, key=len)) for way in ways if not any(other < way for other in ways)]


@lru_cache(maxsize=4096)
def _atom(token: str) -> Shapes:
    if token in _BOUNDARIES:
        return _BOUNDARY
    if token in (r"\w", r"\d", r"\S", r"\D", "."):
        return _ANYTHING
    if (
        token[0] == "{"
        or (token[0] == "\\" and token[1:].isalnum())
        or (token[0] == "[" and "[:" in token[1:])
    ):
        raise _NotUnderstood
    # Where case is ignored, a few letters outside ASCII match letters inside it.
    if not token.isascii() and any(letter in token for letter in "İıſK"):
        return _ANYTHING
    if token[0] == "[":
        inside = "0123456789" if token == "[0-9]" else token[1:-1].lower()
        if inside.isascii() and inside.isalnum():
            return frozenset([(frozenset(inside),)])
        if re.search(r"^\^|\w|.-.", inside):
            return _ANYTHING
        return (
            frozenset([(_EMPTY, frozenset(inside), _EMPTY)])
            if set(inside) <= set(MARKS)
            else _BOUNDARY
        )
    pieces = _NOT_IN_A_WORD.split(token.lower())
    words, marks = (
        pieces[::2],
        [frozenset(mark) for gap in pieces[1::2] for mark in gap if mark in MARKS],
    )
    first, *rest = (frozenset([word]) for word in words)
    return frozenset([(first, *marks, *rest)])


def _lookaround(opening: str, inside: Shapes) -> Shapes:
    """It matches no text, but `(?= )` does show that a word ends here."""
    edge = -1 if "<" in opening else 0
    if opening[-1] == "!" or not all(len(each) > 1 and each[edge] == _EMPTY for each in inside):
        return _NOTHING
    return (
        frozenset((_EMPTY, *each[1:-1], _EMPTY) for each in inside)
        if len(inside) < 9
        else _BOUNDARY
    )


@lru_cache(maxsize=1024)
def _repeated(shapes: Shapes, quantifier: str) -> Shapes:
    """Only the edges of a repeat are kept: its words may be absent, or be there many times."""
    if quantifier == "?" and all(len(each) == 1 for each in shapes):
        return _either([shapes, _NOTHING])
    blurred = _ANYTHING
    if all(len(each) > 1 for each in shapes):
        first, last = (
            _EMPTY if all(each[edge] == _EMPTY for each in shapes) else None for edge in (0, -1)
        )
        blurred = frozenset([(first, last)])
    return (
        _either([blurred, _NOTHING]) if quantifier.startswith(("?", "*", "{0", "{,")) else blurred
    )


def _then(before: Shapes, after: Shapes) -> Shapes:
    shapes = set()
    for left in before:
        for right in after:
            joined = _joined(left[-1], right[0])
            if len(left) > 1 and len(right) > 1 and (joined is None or "" in joined):
                shapes.add(left[:-1] + right[1:])
            else:
                shapes.add((*left[:-1], joined, *right[1:]))
    return _fewer(shapes) if len(shapes) > _MOST_SHAPES else frozenset(shapes)


def _joined(left: Slot, right: Slot) -> Slot:
    if left == _EMPTY:
        return right
    if right == _EMPTY:
        return left
    if left is None or right is None or len(left) * len(right) > _MOST_TEXTS:
        return None
    return frozenset([first + second for first in left for second in right])


def _either(options: list[Shapes]) -> Shapes:
    """Plain words share one slot. Nothing at all stays apart from them, or it would spoil the slot."""
    shapes = set().union(*options)
    words = [each for each in shapes if len(each) == 1 and each[0] and each[0] != _EMPTY]
    if len(words) > 1:
        shapes = shapes.difference(words) | {(_union(each[0] for each in words),)}
    return _fewer(shapes) if len(shapes) > _MOST_SHAPES else frozenset(shapes)


def _fewer(shapes: set[Shape]) -> Shapes:
    """Shapes with the same sort of edges merge, slot by slot."""
    groups: dict[object, list[Shape]] = {}
    for shape in shapes:
        key = (
            min(len(shape), 5),
            *((edge is None, edge == _EMPTY) for edge in (shape[0], shape[-1])),
        )
        groups.setdefault(key, []).append(shape if len(shape) <= 5 else shape[:2] + shape[-3:])
    return frozenset(tuple(map(_union, zip(*group, strict=True))) for group in groups.values())


def _union(slots: Iterable[Slot]) -> Slot:
    known = list(slots)
    return None if None in known else frozenset[str]().union(*known)  # type: ignore[arg-type]
