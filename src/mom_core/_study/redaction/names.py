"""Learns people's names from labels and file names, and finds where a text uses them."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import permutations

import attrs

from mom_core._model.language import english
from mom_core._rules.speech import common_words
from mom_core._study.redaction.words import (
    EVERYDAY_NAMES,
    GENERIC_WORDS,
    LETTERS,
    MONTHS,
    STARTS_AN_OBJECT,
    is_ordinary,
)
from mom_core._study.search import folded

SOMEBODY = "[name]"
"""It replaces a name that has no stand-in, or that several people share."""

_BEFORE_A_MONTH = re.compile(
    r"(?:\b(?:in|since|until|till|last|next|this|early|late|mid|of|during|every)|\d\w{0,2})[ -]$",
    re.IGNORECASE,
)
_SENTENCE_START = re.compile(r"""(?:^|[.?!:…\n"“])[\s'‘(]*$""")
_NEXT_WORD = re.compile(r" (\w+)")
_REST_OF_A_QUESTION = re.compile(r" [^.!?,]{1,200}\?")
_INSIDE_A_NAME = re.compile(r"[ \xa0\n_.'’-]?|[.,] ")
_SMALL_LETTER = re.compile("[a-z]")
_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])")
_LABEL_PARTS = re.compile(r"[()\[\]|:@]| [-–—] ")
_SPELT_OUT_ACCENTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_CONTEXT = 12
_MOST_PARTS = 4


class _Evidence(IntEnum):
    """What it takes for a word of a text to count as a name, from most to least."""

    REST_OF_THE_NAME = 0
    WRITTEN_AS_A_NAME = 1
    A_CAPITAL = 2
    NOTHING = 3


@attrs.frozen
class _Part:
    """A word that is part of the names of these people."""

    stand_ins: frozenset[str]
    needs: _Evidence


def _name_words(label: str) -> tuple[list[str], bool]:
    """The words that may be a name, and whether they stand before a role, as "Bakery" may."""
    words = LETTERS.findall(label)
    is_generic = [folded(word) in GENERIC_WORDS for word in words]
    kept = [word for word, generic in zip(words, is_generic, strict=True) if not generic]
    describes_role = any(is_generic[-1:]) or "of" in words
    return kept, describes_role


def _needs(key: str, at_best: _Evidence) -> _Evidence:
    if len(key) == 1:
        return _Evidence.REST_OF_THE_NAME
    if key in EVERYDAY_NAMES or key in common_words() or english().name_particle.fullmatch(key):
        return _Evidence.WRITTEN_AS_A_NAME
    return at_best


def _is_written_as_a_name(word: re.Match[str]) -> bool:
    text = word.string
    before = text[max(0, word.start() - _CONTEXT) : word.start()]
    after = text[word.end() : word.end() + _CONTEXT]
    key = folded(word[0])
    if word[0].isupper():
        # Capitals may only stress a common word: "I WILL pay".
        return key not in common_words() or after.startswith(":") or word[0] == text
    if not word[0].istitle():
        return False
    next_word = _NEXT_WORD.match(after)
    following = next_word[1].lower() if next_word else ""
    if key in MONTHS and (following[:1].isdigit() or _BEFORE_A_MONTH.search(before)):
        return after.startswith(("'s", "’s"))
    if not _SENTENCE_START.search(before):
        return True
    # Any word has a capital here, so what follows decides: "Mark said", but "Mark the date".
    if key in common_words() or key == "may":
        asks = _REST_OF_A_QUESTION.match(text, word.end())
        if asks or key not in ("will", "may"):
            return after.startswith(":")
    return following not in STARTS_AN_OBJECT


class Names:
    """The words of people's names, and where a text uses them."""

    def __init__(self) -> None:
        self._parts: dict[str, _Part] = {}

    def add_label(self, label: str, stand_in: str) -> None:
        has_name = False
        for piece in _LABEL_PARTS.split(label):
            words, describes_role = _name_words(piece)
            if has_name:
                # What follows a name is mostly a firm, which is nobody's stand-in.
                self._add_unknown(words, SOMEBODY)
            else:
                at_best = _Evidence.A_CAPITAL if describes_role else _Evidence.NOTHING
                self._add(words, stand_in, at_best)
                has_name = any(len(word) > 1 for word in words) and not describes_role

    def add_file(self, stem: str, stand_in: str) -> None:
        words, _ = _name_words(_HUMP.sub(" ", stem))
        if all(folded(word) in MONTHS for word in words):
            return
        self._add_unknown([word for word in words if not is_ordinary(word)], stand_in)

    def _add_unknown(self, words: list[str], stand_in: str) -> None:
        """Adds words that may be no name. Those that a known name has are left as they are."""
        known = [self._parts[key] for key in map(folded, words) if key in self._parts]
        unknown = [word for word in words if folded(word) not in self._parts]
        self._add(unknown, stand_in, _Evidence.A_CAPITAL)
        owners = {owner for part in known for owner in part.stand_ins}
        for key in map(folded, unknown):
            if key in self._parts:
                # So "Dana Moss" is one name, though only the file gave "Moss".
                part = self._parts[key]
                self._parts[key] = attrs.evolve(part, stand_ins=part.stand_ins | owners)

    def _add(self, words: list[str], stand_in: str, at_best: _Evidence) -> None:
        if all(len(word) == 1 and word.isascii() for word in words):
            return
        long_words = [word for word in words if len(word) > 2]
        run_together = ["".join(pair) for pair in permutations(long_words[:_MOST_PARTS], 2)]
        spelt_out = [word.lower().translate(_SPELT_OUT_ACCENTS) for word in words]
        for key in map(folded, [*words, *run_together, *spelt_out]):
            needs = _needs(key, at_best)
            earlier = self._parts.get(key, _Part(frozenset(), needs))
            self._parts[key] = _Part(earlier.stand_ins | {stand_in}, max(needs, earlier.needs))

    def found_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the stand-in of each name."""
        has_capitals = not text.islower()
        for run, owners in self._runs(text):
            long_parts = {folded(word[0]) for word in run if len(word[0]) > 2}
            is_whole = len(long_parts) > 1 or (len(run) > 1 and _has_no_lower_case_start(run))
            if is_whole or any(self._is_name(word, has_capitals) for word in run):
                people = owners - {SOMEBODY}
                stand_in = min(people) if len(people) == 1 else SOMEBODY
                yield run[0].start(), run[-1].end(), stand_in

    def _runs(self, text: str) -> Iterator[tuple[list[re.Match[str]], frozenset[str]]]:
        """Neighbouring words that are all in one person's name, with whose it may be."""
        run: list[re.Match[str]] = []
        owners: frozenset[str] = frozenset()
        for word in LETTERS.finditer(text):
            part = self._parts.get(folded(word[0]))
            if part is None or text.startswith(("'t", "’t"), word.end()):
                continue
            if run and owners & part.stand_ins and self._goes_on(run[-1], word):
                run.append(word)
                owners &= part.stand_ins
                continue
            if run:
                yield run, owners
            run = [word]
            owners = part.stand_ins
        if run:
            yield run, owners

    def _goes_on(self, last: re.Match[str], word: re.Match[str]) -> bool:
        gap = word.string[last.end() : word.start()]
        if not _INSIDE_A_NAME.fullmatch(gap) or folded(last[0]) == folded(word[0]):
            return False
        # A small letter by itself is no initial: "a Dana" and "Dana's" keep theirs.
        if _SMALL_LETTER.fullmatch(word[0]) or (_SMALL_LETTER.fullmatch(last[0]) and gap == " "):
            return False
        if gap == ", ":
            return last[0].istitle() and word[0].istitle()
        return gap != ". " or len(last[0]) == 1

    def _is_name(self, word: re.Match[str], has_capitals: bool) -> bool:
        match self._parts[folded(word[0])].needs:
            case _Evidence.NOTHING:
                return True
            case _Evidence.A_CAPITAL:
                return not word[0].islower() or not has_capitals
            case _Evidence.WRITTEN_AS_A_NAME:
                return _is_written_as_a_name(word)
            case _Evidence.REST_OF_THE_NAME:
                return False


def _has_no_lower_case_start(run: Sequence[re.Match[str]]) -> bool:
    return not any(word[0][0].islower() for word in run)
