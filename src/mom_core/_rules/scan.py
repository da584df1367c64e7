"""One text, and what has been worked out about it. Rules, overrides and frames share that work."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from mom_core._model.normalise import normalise, normalise_mapped
from mom_core._model.text import Origin, Span
from mom_core._rules.finder import Finder
from mom_core._rules.index import Group
from mom_core._rules.linker import FILLER, QUOTED
from mom_core._rules.patterns import Pattern
from mom_core._rules.required_words import words_in
from mom_core._rules.scanner import AnySetting, IndexedSetting, Scanner
from mom_core._rules.sentences import PLACEHOLDER, Sentence, sentences_of
from mom_core._rules.spans import SpanSet


class Scan:
    """Every span here is in `text`, the normalised form of what was written.

    `of_call` names the settings that come from the call around the text.
    """

    def __init__(self, written: str, scanner: Scanner, of_call: Collection[str] = ()) -> None:
        self.written = written
        self.text = normalise(written)
        self._scanner = scanner
        self._of_call = of_call
        self.open_patterns: Group = 0
        """The patterns that its words allow."""
        if scanner.patterns:
            self.open_patterns = scanner.patterns.allowed_by(words_in(self.text))
        self.open_phrases: Group = 0
        """The phrases that the words of any one sentence allow."""
        self._open_by_sentence: list[tuple[Sentence, Group]] = []
        self._sentences: list[Sentence] | None = None
        if scanner.phrases:
            for sentence in self.sentences:
                allowed = scanner.phrases.allowed_by(sentence.word_set)
                self._open_by_sentence.append((sentence, allowed))
                self.open_phrases |= allowed
        self._pattern_spans: dict[Pattern, list[Span]] = {}
        self._holds_by_sentence: dict[IndexedSetting, list[bool]] = {}
        self._span_sets: dict[object, SpanSet] = {}

    @property
    def sentences(self) -> list[Sentence]:
        if self._sentences is None:
            self._sentences = sentences_of(self.text, self._scanner.language)
        return self._sentences

    def pattern_spans(self, group: Group, *, timed: bool) -> list[Span]:
        """Every match of these patterns."""
        spans = []
        for pattern in self._scanner.patterns.members(group & self.open_patterns):
            if pattern not in self._pattern_spans:
                self._pattern_spans[pattern] = pattern.spans(self.text, timed=timed)
            spans += self._pattern_spans[pattern]
        return spans

    def phrase_matches(self, group: Group, *, longest: bool = False) -> list[tuple[Finder, Span]]:
        """Every match of these phrases."""
        matches = []
        for sentence, allowed in self._open_by_sentence:
            for finder in self._scanner.phrases.members(group & allowed):
                for first, after in finder.stretches(sentence, longest=longest):
                    matches.append((finder, sentence.span_of(first, after)))
        return matches

    def has_any(self, group: Group) -> bool:
        """Whether any of these phrases matches."""
        by_sentence = self._open_by_sentence
        return any(self._has_any(sentence, group & allowed) for sentence, allowed in by_sentence)

    def spans_of(self, patterns: Group, phrases: Group, *, timed: bool) -> list[Span]:
        """All the words that some patterns and phrases cover."""
        spans = self.pattern_spans(patterns, timed=timed) if patterns else []
        if phrases & self.open_phrases:
            spans += [span for _, span in self.phrase_matches(phrases, longest=True)]
        return spans

    def span_set(self, key: object, find: Callable[[], Sequence[Span]]) -> SpanSet:
        """The spans that the function finds. It is called only once for each key."""
        if key not in self._span_sets:
            self._span_sets[key] = SpanSet(find())
        return self._span_sets[key]

    def sentence_number(self, span: Span) -> int:
        """The sentence in which a span starts."""
        sentences = self.sentences
        if len(sentences) == 1:
            return 0
        following = bisect_right(sentences, span[0], key=lambda sentence: sentence.span[0])
        return max(following - 1, 0)

    def is_in(self, span: Span, settings: AnySetting) -> bool:
        """Whether any of the settings holds where the span starts."""
        if not self.sentences:
            return False
        number = self.sentence_number(span)
        if settings.moods and self.sentences[number].mood in settings.moods:
            return True
        for setting in settings.by_phrases:
            if setting.matches & self.open_phrases and self._holds(setting)[number]:
                return True
        for name in settings.of_spans:
            if self._is_marked(span, name):
                return True
        return not settings.of_call.isdisjoint(self._of_call)

    def sentences_in(self, settings: AnySetting) -> list[Span]:
        """The spans of the sentences in which any of the settings holds."""
        return [
            sentence.span
            for sentence in self.sentences
            if sentence.words and self.is_in(sentence.span, settings)
        ]

    def _holds(self, setting: IndexedSetting) -> list[bool]:
        """For each sentence, whether the setting holds in it."""
        if setting in self._holds_by_sentence:
            return self._holds_by_sentence[setting]
        holds_by_sentence = []
        lasts = False
        for sentence, allowed in self._open_by_sentence:
            holds = lasts or self._has_any(sentence, setting.matches & allowed)
            if holds and self._has_any(sentence, setting.exceptions & allowed):
                holds = False
            if holds and not lasts:
                lasts = self._has_any(sentence, setting.lasting & allowed)
            holds_by_sentence.append(holds)
        self._holds_by_sentence[setting] = holds_by_sentence
        return holds_by_sentence

    def _has_any(self, sentence: Sentence, phrases: Group) -> bool:
        if phrases:
            for finder in self._scanner.phrases.members(phrases):
                if finder.occurs(sentence):
                    return True
        return False

    def _is_marked(self, span: Span, setting: str) -> bool:
        """Whether the span is quoted, is in a placeholder or ends on a filler."""
        start, end = span
        if setting == FILLER:
            # A filler inside a phrase is only passed over. At the end, it was taken for a word.
            return self.span_set(setting, self._fillers).overlaps((end - 1, end))
        if setting == QUOTED:
            if '"' not in self.text and " '" not in self.text:
                return False
            return self.span_set(setting, self._quotations).overlaps((start, start + 1))
        if not PLACEHOLDER.search(self.text):
            return False
        return self.span_set(setting, self._placeholders).overlaps((start, start + 1))

    def _fillers(self) -> list[Span]:
        return [span for sentence in self.sentences for span in sentence.filler_spans()]

    def _quotations(self) -> list[Span]:
        quotation = self._scanner.language.quotation
        return [match.span("quote") for match in quotation.finditer(self.text)]

    def _placeholders(self) -> list[Span]:
        """A whole question in brackets is a probe that will be asked, and no placeholder."""
        matches = PLACEHOLDER.finditer(self.text)
        return [match.span() for match in matches if not match[0][:-1].endswith("?")]

    def as_written(self, span: Span) -> Span:
        if self.text == self.written:
            return span
        return self._to_written.source_span(span) or span

    def as_normalised(self, span: Span) -> Span:
        if self.text == self.written:
            return span
        return self._to_normalised.source_span(span) or span

    @cached_property
    def _to_written(self) -> Origin:
        return normalise_mapped(self.written).origin

    @cached_property
    def _to_normalised(self) -> Origin:
        runs = self._to_written.runs
        return Origin(tuple((first, last, start, end) for start, end, first, last in runs))
