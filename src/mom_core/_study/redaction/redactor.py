"""Replaces what is private in a text, and counts what it replaced."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PureWindowsPath

from mom_core._study.redaction.contacts import ADDRESS, DOMAIN, EMAIL, PHONE, URL
from mom_core._study.redaction.names import SOMEBODY, Names
from mom_core._study.redaction.words import (
    LETTERS,
    is_ordinary,
)


def _ways_to_write(file_name: str) -> Iterator[str]:
    path = PureWindowsPath(file_name)  # It takes both kinds of slash.
    words = LETTERS.findall(path.stem)
    is_prose = all(character.isalpha() or character in " -" for character in path.stem)
    is_hyphenated_name = "-" in path.stem and not all(map(is_ordinary, words))
    is_telling = bool(words) and (is_hyphenated_name or not is_prose)
    if is_telling:
        yield path.stem
    if is_telling or path.suffix:
        yield from (file_name, path.name)


_Finder = Callable[[str], Iterable[tuple[int, int, str]]]


def _finder(source: str, stand_in: str) -> _Finder:
    """If the pattern's group `detail` matches, the rest of the match is only its context."""
    pattern = re.compile(source, re.IGNORECASE | re.VERBOSE)

    def find(text: str) -> Iterator[tuple[int, int, str]]:
        for found in pattern.finditer(text):
            start, end = found.span(found.lastgroup or 0)
            yield start, end, stand_in

    return find


class Redactor:
    """`names` gives the stand-in for each label or name.

    If `file_names` is a mapping, it gives the stand-in for a name that is inside a file's name.
    """

    def __init__(self, names: Mapping[str, str], file_names: Iterable[str]) -> None:
        self.replaced: Counter[tuple[str, str]] = Counter()
        """How often each original was replaced, and by what."""
        known = Names()
        for label, stand_in in names.items():
            known.add_label(label, stand_in)
        files = file_names if isinstance(file_names, Mapping) else dict.fromkeys(file_names)
        for file_name, owner in files.items():
            known.add_file(PureWindowsPath(file_name).stem, owner or SOMEBODY)
        spellings = {way for name in files for way in _ways_to_write(name)} - set(names.values())
        any_file = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
        # Each looks only at what those before it left, so a name in an address goes with it.
        self._finders = [
            _finder(URL, "[link]"),
            _finder(EMAIL, "[email]"),
            _finder(rf"(?<!\w) (?:{any_file}) (?!\w)", "[file]"),
            _finder(DOMAIN, "[link]"),
            _finder(PHONE, "[phone]"),
            _finder(ADDRESS, "[address]"),
            known.found_in,
        ]

    def redact(self, text: str) -> str:
        # What was found is blanked out, so the places stay true and no stand-in is replaced again.
        remaining = text
        found: list[tuple[int, int, str]] = []
        for finder in self._finders:
            more = list(finder(remaining))
            blanks = [(start, end, "\t" * (end - start)) for start, end, _ in more]
            remaining = _spliced(remaining, blanks)
            found += more
        found.sort()
        self.replaced.update((text[start:end], stand_in) for start, end, stand_in in found)
        return _spliced(text, found)


def _spliced(text: str, replacements: list[tuple[int, int, str]]) -> str:
    pieces = []
    done = 0
    for start, end, replacement in replacements:
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])
