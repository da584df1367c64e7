"""Rewords a flagged sentence in its own words, by a frame: a phrase with captures, and a template for them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from mom_core._model.language import language_data
from mom_core._model.text import Span
from mom_core._rules.index import Index
from mom_core._rules.linker import Linker
from mom_core._rules.pack import Pack
from mom_core._rules.phrase_matching import Finder
from mom_core._rules.rule import SLOT
from mom_core._rules.scan import Scan
from mom_core._rules.sentences import Sentence

_ACROSS_CLAUSES = re.compile(r'[,;:()?"—–]')
_CUT_SHORT = re.compile(
    r'["#+/]| "|\.\w|\. [a-z]|,(?! (?:or|and|but|if|would|like|such|for|e\.g)\b)'
)
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?] ))[a-z]")


@cache
def _unportable() -> frozenset[str]:
    return frozenset(language_data("en")["speech"]["unportable"].split())


class Tailor:
    """A frame serves the rules of its own pack, and those of the default packs that came with it."""

    def __init__(
        self, packs: Iterable[Pack], linker: Linker, is_clean: Callable[[str], bool]
    ) -> None:
        packs, self._is_clean = list(packs), is_clean
        self._templates: dict[Finder, list[str]] = {}
        for pack in packs:
            for frame in pack.frames:
                self._templates.setdefault(linker.finder(frame, pack), []).append(
                    frame.suggestion or ""
                )
        self._index = Index(self._templates)
        self._served = defaultdict[str, int](int)
        """For each rule, the index's bits of the frames that serve it."""
        for pack in packs:
            kin = [
                each
                for each in packs
                if each is pack or (each.source == pack.source != "" and each.default)
            ]
            frames = self._index.group(linker.finder(frame, pack) for frame in pack.frames)
            for rule in (rule for each in kin for rule in each.rules):
                self._served[rule.name] |= frames

    def suggestion(self, rule: str, span: Span, scan: Scan) -> str | None:
        """`span` is in the text as it was written."""
        if not ((frames := self._served.get(rule)) and scan.sentences):
            return None
        at = scan.sentence_at(scan.as_normalised(span))
        if (at, frames) not in scan.rewordings:
            scan.rewordings[at, frames] = next(
                self._rewordings(scan.sentences[at], scan.text, frames), None
            )
        return scan.rewordings[at, frames]

    def _rewordings(self, sentence: Sentence, text: str, frames: int) -> Iterator[str]:
        for finder in reversed(self._index.members(self._index.allowed_by(sentence.at) & frames)):
            for start, _ in finder.stretches(sentence):
                captures = finder.captures(sentence, start)
                for template in self._templates[finder]:
                    if (filled := _filled(template, captures, sentence, text)) and self._is_clean(
                        filled
                    ):
                        yield filled


def _filled(template: str, captures: dict[str, Span], sentence: Sentence, text: str) -> str | None:
    words = {}
    for name, (first, after) in captures.items():
        if first == after or not _unportable().isdisjoint(sentence.words[first:after]):
            return None
        start, end = sentence.span_of(first, after)
        words[name] = text[start:end]
        if _ACROSS_CLAUSES.search(words[name]) or _CUT_SHORT.match(text, end):
            return None
    filled = SLOT.sub(lambda slot: words[slot[1]], template)
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), filled)
