"""Finds phrases and settings in a text, for code that wants them as data and not as findings."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from mom_core._model.text import Span
from mom_core._rules.finder import Finder
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Phrase
from mom_core._rules.scan import Scan
from mom_core._rules.scanner import AnySetting, Scanner
from mom_core._rules.spans import tidied


class PhraseMatch(NamedTuple):
    """`span` is in the text as it was passed in. That of a setting is a whole sentence."""

    topic: str
    span: Span


class Topics:
    """The lists and settings that the phrases name are those of `pack`, or else of another."""

    def __init__(
        self,
        phrases: Mapping[str, Iterable[Phrase]],
        settings: Iterable[str],
        pack: Pack,
        scanner: Scanner,
    ) -> None:
        self._scanner = scanner
        self._topics_of: dict[Finder, list[str]] = {}
        self._groups = {}
        for topic, its_phrases in phrases.items():
            finders = scanner.linker.finders(its_phrases, pack)
            self._groups[topic] = scanner.phrases.add(finders)
            for finder in finders:
                self._topics_of.setdefault(finder, []).append(topic)
        self._all_phrases = scanner.phrases.add(self._topics_of)
        self._settings: dict[str, AnySetting] = {}
        for name in settings:
            if setting := scanner.add_settings((name,), pack):
                self._settings[name] = setting

    @property
    def names(self) -> list[str]:
        return [*self._groups, *self._settings]

    def find(self, text: str) -> list[PhraseMatch]:
        scan = Scan(text, self._scanner)
        spans_by_topic: dict[str, list[Span]] = {}
        for finder, span in scan.phrase_matches(self._all_phrases):
            for topic in self._topics_of[finder]:
                spans_by_topic.setdefault(topic, []).append(span)
        for name, setting in self._settings.items():
            spans_by_topic.setdefault(name, []).extend(scan.sentences_in(setting))
        matches = [
            PhraseMatch(topic, scan.as_written(span))
            for topic, spans in spans_by_topic.items()
            for span in tidied(spans, scan.text)
        ]
        return sorted(matches, key=lambda match: (match.span, match.topic))

    def present(self, text: str, among: Collection[str]) -> set[str]:
        """This is quicker than `find`, because it does not work out where each match is."""
        scan = Scan(text, self._scanner)
        found = set()
        for topic in among:
            phrases = self._groups.get(topic, 0)
            setting = self._settings.get(topic)
            has_phrase = phrases & scan.open_phrases and scan.has_any(phrases)
            if has_phrase or (setting and scan.sentences_in(setting)):
                found.add(topic)
        return found
