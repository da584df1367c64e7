"""The patterns, phrases and settings that are looked for together, in indexes that they share."""

from collections.abc import Iterable, Sequence

from mom_core._model.language import Language
from mom_core._rules.finder import Finder
from mom_core._rules.index import Group, Index
from mom_core._rules.linker import CORE_SETTINGS, OF_CALLS, OF_SPANS, FoundSetting, Linker
from mom_core._rules.pack import Pack
from mom_core._rules.patterns import Pattern
from mom_core._rules.rule import Phrase
from mom_core._rules.sentences import MOODS


class IndexedSetting:
    """A setting that a pack defines, as groups of the index of phrases."""

    def __init__(self, matches: Group, lasting: Group, exceptions: Group) -> None:
        self.matches = matches
        self.lasting = lasting
        """Those of `matches` that hold for the rest of the turn."""
        self.exceptions = exceptions


class AnySetting:
    """Some settings, of which any one may hold. They are sorted by how each is worked out."""

    def __init__(self, names: Sequence[str], by_phrases: Sequence[IndexedSetting]) -> None:
        self.moods = [name for name in names if name in MOODS]
        self.of_spans = [name for name in names if name in OF_SPANS]
        self.of_call = frozenset(names).intersection(OF_CALLS)
        self.by_phrases = by_phrases


class Scanner:
    """Each text's words are looked up once in its indexes, whatever then asks about the text."""

    def __init__(self, linker: Linker, language: Language) -> None:
        self.linker = linker
        self.language = language
        self.patterns: Index[Pattern] = Index()
        self.phrases: Index[Finder] = Index()
        self._settings: dict[FoundSetting, IndexedSetting] = {}
        self._choices: dict[tuple[Pack, tuple[str, ...]], AnySetting] = {}

    def add_phrases(self, phrases: Iterable[Phrase], pack: Pack) -> Group:
        return self.phrases.add(self.linker.finders(phrases, pack))

    def add_settings(self, names: tuple[str, ...], pack: Pack) -> AnySetting | None:
        """None if there are no names."""
        if not names:
            return None
        key = (pack, names)
        if key not in self._choices:
            defined = [name for name in names if name not in CORE_SETTINGS]
            by_phrases = [self._add_setting(self.linker.setting(name, pack)) for name in defined]
            self._choices[key] = AnySetting(names, by_phrases)
        return self._choices[key]

    def _add_setting(self, found: FoundSetting) -> IndexedSetting:
        if found not in self._settings:
            setting, pack = found
            lasting = [phrase for phrase in setting.match if phrase.lasts]
            self._settings[found] = IndexedSetting(
                matches=self.add_phrases(setting.match, pack),
                lasting=self.add_phrases(lasting, pack),
                exceptions=self.add_phrases(setting.spare, pack),
            )
        return self._settings[found]
