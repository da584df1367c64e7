"""Rewords a flagged sentence in its own words, by a frame: a phrase and a template."""

import re
from collections.abc import Callable, Mapping, Sequence

from mom_core._rules.finder import Finder, Stretch
from mom_core._rules.index import Group, Index
from mom_core._rules.linker import Linker
from mom_core._rules.pack import Pack
from mom_core._rules.rule import SLOT, Rule
from mom_core._rules.sentences import Sentence
from mom_core._rules.speech import speech_words

_CLAUSE_BREAK = re.compile(r'[,;:()?"—–]')
# What follows a capture and shows that it stopped in the middle of a name or a list.
_MORE_OF_THE_SAME = re.compile(
    r"""
      ["#+/] | [ ]"
    | \.\w | \.[ ][a-z]
    | , (?! [ ] (?:or|and|but|if|would|like|such|for|e\.g) \b )
    """,
    re.VERBOSE,
)
_TWO_BARE_VERBS = re.compile(r"\w+ (?:and|or) \w+")
_MOST_WORDS_TO_REWORD = 24
"""In a longer sentence, a frame mostly catches words that are beside its point."""
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?] ))[a-z]")


class Tailor:
    """A frame serves the rules of its own pack, and of the default packs that came with it."""

    def __init__(
        self, packs: Sequence[Pack], linker: Linker, is_clean: Callable[[str], bool]
    ) -> None:
        self._is_clean = is_clean
        self._index: Index[Finder] = Index()
        self._templates: dict[Finder, list[str]] = {}
        self._frames_of_rule: dict[str, Group] = {}
        for pack in packs:
            finders = linker.finders(pack.frames, pack)
            for finder, frame in zip(finders, pack.frames, strict=True):
                self._templates.setdefault(finder, []).append(frame.suggestion or "")
            frames = self._index.add(finders)
            for rule in rules_served_by(pack, packs):
                self._frames_of_rule[rule.name] = self.frames_for(rule.name) | frames

    def frames_for(self, rule: str) -> Group:
        return self._frames_of_rule.get(rule, 0)

    def rewording(self, sentence: Sentence, text: str, frames: Group) -> str | None:
        """What the first frame that fits makes of the sentence, if that is itself clean."""
        if sentence.stumbles or len(sentence.words) > _MOST_WORDS_TO_REWORD:
            return None
        for finder in self._index.members(self._index.allowed_by(sentence.word_set) & frames):
            for stretch in finder.stretches(sentence):
                captured = _captured_words(finder.captures(sentence, stretch.first), sentence, text)
                if captured is None:
                    continue
                for template in self._templates[finder]:
                    filled = _filled(template, captured)
                    if filled and self._is_clean(filled):
                        return filled
        return None


def rules_served_by(owner: Pack, packs: Sequence[Pack]) -> list[Rule]:
    rules: list[Rule] = []
    for pack in packs:
        came_with_it = bool(pack.source) and pack.source == owner.source
        if pack is owner or (came_with_it and pack.default):
            rules += pack.rules
    return rules


def _captured_words(
    captures: Mapping[str, Stretch], sentence: Sentence, text: str
) -> dict[str, str] | None:
    """The words of each capture, or None if any would make no sense in another sentence."""
    captured = {}
    for name, (first, after) in captures.items():
        if first == after or not speech_words("unportable").isdisjoint(sentence.words[first:after]):
            return None
        start, end = sentence.span_of(first, after)
        if _CLAUSE_BREAK.search(text, start, end) or _MORE_OF_THE_SAME.match(text, end):
            return None
        # "See or compare" has lost its object, and a capital is from a line in title case.
        if name == "act" and (text[start].isupper() or _TWO_BARE_VERBS.fullmatch(text, start, end)):
            return None
        captured[name] = text[start:end]
    return captured


def _filled(template: str, captured: Mapping[str, str]) -> str:
    filled = SLOT.sub(lambda slot: captured[slot[1]], template)
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), filled)
