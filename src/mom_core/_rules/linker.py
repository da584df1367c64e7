"""Joins the phrases of each pack to the lists and settings that they name, in that pack or in another."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from threading import RLock
from typing import NamedTuple

from mom_core._base.errors import MomError, located, unknown
from mom_core._rules.pack import Pack, described
from mom_core._rules.phrase_matching import Finder
from mom_core._rules.rule import Override, Phrase, Rule, Setting
from mom_core._rules.sentences import MOODS
from mom_core._rules.vocabulary import Vocabulary

QUOTED, IN_PLACEHOLDER, FILLER = OF_SPANS = "quoted", "placeholder", "filler"
AFTER_PITCH, REACTING, ASKED_ABOUT_PAST, ASKED_ABOUT_NOW, AFTER_ASK, ASKED_FOR_VERDICT = (
    OF_CALLS
) = (
    "after-pitch",
    "reacting",
    "asked-about-the-past",
    "asked-about-now",
    "after-ask",
    "asked-for-a-verdict",
)
OF_OPENINGS = (AFTER_ASK, ASKED_FOR_VERDICT)
"""These hold only as an answer opens, where a bare yes or no is the reply."""


class LinkedSetting(NamedTuple):
    matches: list[tuple[Finder, bool]]
    """Each phrase, and whether it holds for the rest of the turn."""
    exceptions: list[Finder]


class Linker:
    """`others` gives the packs to look in for what a pack does not define itself. It is called only then."""

    def __init__(self, others: Callable[[], Sequence[Pack]]) -> None:
        self._others = others
        self._vocabularies: dict[Pack, Vocabulary] = {}
        self._finders: dict[tuple[Pack, str], Finder] = {}
        self._settings: dict[Setting, LinkedSetting] = {}
        self._lock = (
            RLock()
        )  # Signals and frames are joined on first use, which may come in two threads at once.

    def _vocabulary(self, pack: Pack) -> Vocabulary:
        if pack not in self._vocabularies:
            self._vocabularies[pack] = Vocabulary(pack.lists, partial(self._owner_of_list, pack))
        return self._vocabularies[pack]

    def _owner_of_list(self, asker: Pack, name: str) -> Vocabulary:
        if owner := next((pack for pack in self._others() if name in pack.lists), None):
            return self._vocabulary(owner)
        raise unknown(
            "list", name, [each for pack in (asker, *self._others()) for each in pack.lists]
        )

    def finder(self, phrase: Phrase, pack: Pack) -> Finder:
        with self._lock:
            if (key := (pack, phrase.phrase)) not in self._finders:
                self._finders[key] = self._new_finder(phrase, pack)
            return self._finders[key]

    def _new_finder(self, phrase: Phrase, pack: Pack) -> Finder:
        try:
            return Finder(phrase.phrase, self._vocabulary(pack))
        except (MomError, RecursionError) as error:
            cause = error if isinstance(error, MomError) else "its lists are nested too deeply"
            raise MomError(
                f"{phrase.source or described(pack)}: the phrase '{phrase.phrase}': {cause}"
            ) from None

    def settings(self, names: Iterable[str], pack: Pack) -> list[LinkedSetting | str]:
        """Those that the core works out itself stay as names."""
        return [
            name if name in (*MOODS, *OF_SPANS, *OF_CALLS) else self._setting(name, pack)
            for name in names
        ]

    def _setting(self, name: str, asker: Pack) -> LinkedSetting:
        packs = (
            [asker]
            if any(each.name == name for each in asker.settings)
            else [asker, *self._others()]
        )
        known = {
            setting.name: (setting, pack) for pack in reversed(packs) for setting in pack.settings
        }
        if name not in known:
            with located(described(asker)):
                raise unknown("setting", name, [*known, *MOODS, *OF_SPANS, *OF_CALLS])
        setting, pack = known[name]
        if setting not in self._settings:
            matches = [(self.finder(each, pack), each.lasts) for each in setting.match]
            self._settings[setting] = LinkedSetting(
                matches, [self.finder(each, pack) for each in setting.spare]
            )
        return self._settings[setting]

    def check(self, pack: Pack) -> None:
        """Raise for the first list or setting that the pack names and that cannot be found."""
        self.settings(
            [*(each.name for each in pack.settings), *filter(None, [pack.suggested_in])], pack
        )
        for frame in pack.frames:
            self.finder(frame, pack)
        owners: list[Rule | Override] = [*pack.rules, *pack.signals, *pack.overrides]
        for owner in owners:
            self.settings([*owner.where, *owner.not_in], pack)
            for phrase in (*owner.match, *(owner.spare if isinstance(owner, Rule) else ())):
                self.finder(phrase, pack)
                self.settings([*phrase.where, *phrase.not_in], pack)
