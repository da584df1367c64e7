"""One text, and what has been worked out about it. Rules and overrides share that work."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from mom_core._model.language import Language
from mom_core._model.normalise import normalise, normalise_mapped
from mom_core._model.text import Origin, Span
from mom_core._rules import linker
from mom_core._rules.index import Index, words_in
from mom_core._rules.linker import LinkedSetting
from mom_core._rules.patterns import Pattern
from mom_core._rules.phrase_matching import Finder
from mom_core._rules.sentences import MOODS, PLACEHOLDER, sentences_of
from mom_core._rules.spans import overlap_test


class Scan:
    """Every span here is in the normalised text. `of_call` names the settings that come from the call around it."""

    def __init__(
        self,
        written: str,
        of_call: Collection[str],
        patterns: Index[Pattern],
        phrases: Index[Finder],
        words: Language,
    ) -> None:
        self.written, self.text = written, normalise(written)
        self._of_call, self._patterns, self._phrases, self._language = (
            of_call,
            patterns,
            phrases,
            words,
        )
        self.open_patterns = patterns.allowed_by(words_in(self.text)) if patterns else 0
        self.sentences = sentences_of(self.text, words)
        self.open_phrases = [phrases.allowed_by(each.at) for each in self.sentences]
        """For each sentence, the phrases that its words allow."""
        self._found: dict[Pattern, list[Span]] = {}
        self.rewordings: dict[tuple[int, int], str | None] = {}
        self._holding: dict[int, list[bool]] = {}
        self._overlaps: dict[object, Callable[[Span], bool]] = {}

    def pattern_spans(self, group: int, *, timed: bool) -> list[Span]:
        spans = []
        for pattern in self._patterns.members(group & self.open_patterns):
            if (found := self._found.get(pattern)) is None:
                found = self._found[pattern] = pattern.spans(self.text, timed=timed)
            spans += found
        return spans

    def phrase_spans(self, finders: Iterable[Finder], *, longest: bool = False) -> list[Span]:
        return [
            sentence.span_of(first, after)
            for finder in finders
            for sentence, allowed in zip(self.sentences, self.open_phrases, strict=True)
            if self._phrases.bits[finder] & allowed
            for first, after in finder.stretches(sentence, longest=longest)
        ]

    def overlaps(self, span: Span, key: object, spans: Callable[[], Iterable[Span]]) -> bool:
        """Whether the span overlaps any of those that the function gives. It is called once for each key."""
        if key not in self._overlaps:
            self._overlaps[key] = overlap_test(list(spans()))
        return self._overlaps[key](span)

    def sentence_at(self, span: Span) -> int:
        if len(self.sentences) == 1:
            return 0
        return max(bisect_right(self.sentences, span[0], key=lambda each: each.span[0]) - 1, 0)

    def is_in(self, span: Span, settings: Sequence[LinkedSetting | str]) -> bool:
        """Whether any of the settings holds where the span starts."""
        if not (settings and self.sentences):
            return False
        at = self.sentence_at(span)
        for each in settings:
            if not isinstance(each, str):
                holds = self._holds(each)[at]
            elif each in linker.OF_SPANS:
                # A filler inside a phrase is only passed over. At the end of a match, it was taken for a word.
                edge = (span[1] - 1, span[1]) if each == linker.FILLER else (span[0], span[0] + 1)
                holds = self.overlaps(edge, each, lambda: self._marked(each))  # noqa: B023
            else:
                holds = self.sentences[at].mood == each if each in MOODS else each in self._of_call
            if holds:
                return True
        return False

    def _holds(self, setting: LinkedSetting) -> list[bool]:
        if (holding := self._holding.get(id(setting))) is None:
            holding, lasting = [], False
            bits, spares = self._phrases.bits, setting.exceptions
            for sentence, allowed in zip(self.sentences, self.open_phrases, strict=True):
                found = [
                    lasts
                    for each, lasts in setting.matches
                    if bits[each] & allowed and each.occurs(sentence)
                ]
                spared = (found or lasting) and any(
                    bits[each] & allowed and each.occurs(sentence) for each in spares
                )
                holding.append(bool(found or lasting) and not spared)
                lasting = lasting or (any(found) and not spared)
            self._holding[id(setting)] = holding  # Only when whole, since threads share a scan.
        return holding

    def _marked(self, setting: str) -> list[Span]:
        if setting == linker.FILLER:
            return [span for sentence in self.sentences for span in sentence.fillers]
        if setting == linker.QUOTED:
            has_quotes = '"' in self.text or " '" in self.text
            return (
                [found.span("quote") for found in self._language.quotation.finditer(self.text)]
                if has_quotes
                else []
            )
        assert setting == linker.IN_PLACEHOLDER
        return [
            found.span()
            for found in PLACEHOLDER.finditer(self.text)
            if not found[0][:-1].endswith("?")
        ]

    def as_written(self, span: Span) -> Span:
        return span if self.text == self.written else self._origin.source_span(span) or span

    def as_normalised(self, span: Span) -> Span:
        return span if self.text == self.written else self._inverse.source_span(span) or span

    @cached_property
    def _origin(self) -> Origin:
        return normalise_mapped(self.written).origin

    @cached_property
    def _inverse(self) -> Origin:
        return Origin(
            tuple((first, last, start, end) for start, end, first, last in self._origin.runs)
        )
