"""Joins each pack's phrases to the lists and settings that they name, in that pack or another."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from threading import RLock
from typing import NamedTuple

from mom_core._base.errors import MomError, located, unknown
from mom_core._base.limits import LIST_USES
from mom_core._rules.finder import Finder
from mom_core._rules.pack import Pack, described, is_timed
from mom_core._rules.phrase import parse
from mom_core._rules.rule import Override, Phrase, Rule, Setting
from mom_core._rules.sentences import MOODS
from mom_core._rules.vocabulary import Vocabulary

# The core works these settings out itself, as it does the moods. These hold for some words.
QUOTED = "quoted"
IN_PLACEHOLDER = "placeholder"
FILLER = "filler"
OF_SPANS = (QUOTED, IN_PLACEHOLDER, FILLER)

# These come from what was said earlier in a call.
AFTER_PITCH = "after-pitch"
REACTING = "reacting"
ASKED_ABOUT_PAST = "asked-about-the-past"
ASKED_ABOUT_NOW = "asked-about-now"
AFTER_ASK = "after-ask"
ASKED_FOR_VERDICT = "asked-for-a-verdict"
OF_CALLS = (AFTER_PITCH, REACTING, ASKED_ABOUT_PAST, ASKED_ABOUT_NOW, AFTER_ASK, ASKED_FOR_VERDICT)
OF_OPENINGS = (AFTER_ASK, ASKED_FOR_VERDICT)
"""These hold only as an answer opens, where a bare yes or no is the reply."""

CORE_SETTINGS = (*MOODS, *OF_SPANS, *OF_CALLS)


class FoundSetting(NamedTuple):
    setting: Setting
    pack: Pack
    """The pack that defines it, whose lists its phrases use."""


class Linker:
    """`others` gives the packs in which to look for what a pack does not define itself.

    It is called only then, so a pack that stands alone loads no plugin.
    """

    def __init__(self, others: Callable[[], Sequence[Pack]]) -> None:
        self._others = others
        self._vocabularies: dict[Pack, Vocabulary] = {}
        self._finders: dict[tuple[Pack, str], Finder] = {}
        self._settings: dict[tuple[Pack, str], FoundSetting] = {}
        # Signals and frames are linked on first use, which may come in two threads at once.
        self._lock = RLock()

    def finders(self, phrases: Iterable[Phrase], pack: Pack) -> list[Finder]:
        return [self.finder(phrase, pack) for phrase in phrases]

    def finder(self, phrase: Phrase, pack: Pack) -> Finder:
        key = (pack, phrase.phrase)
        with self._lock:
            if key not in self._finders:
                self._finders[key] = self._new_finder(phrase, pack)
            return self._finders[key]

    def _new_finder(self, phrase: Phrase, pack: Pack) -> Finder:
        try:
            vocabulary = self._vocabulary(pack)
            finder = Finder(phrase.phrase, vocabulary)
            # Lists that each name the one before twice would double the work at every step.
            if is_timed(pack) and vocabulary.uses_of_lists(parse(phrase.phrase)) > LIST_USES:
                raise MomError(
                    f"through its lists, it uses more than the limit of {LIST_USES:,} lists"
                )
            return finder
        except MomError as error:
            cause = str(error)
        except RecursionError:
            cause = "its lists are nested too deeply"
        raise MomError(f"{phrase.source or described(pack)}: the phrase '{phrase.phrase}': {cause}")

    def _vocabulary(self, pack: Pack) -> Vocabulary:
        if pack not in self._vocabularies:
            self._vocabularies[pack] = Vocabulary(pack.lists, partial(self._owner_of_list, pack))
        return self._vocabularies[pack]

    def _owner_of_list(self, asker: Pack, name: str) -> Vocabulary:
        others = self._others()
        for pack in others:
            if name in pack.lists:
                return self._vocabulary(pack)
        raise unknown("list", name, [known for pack in (asker, *others) for known in pack.lists])

    def setting(self, name: str, asker: Pack) -> FoundSetting:
        """The setting that a pack means by a name: its own, or else that of the first other."""
        key = (asker, name)
        if key not in self._settings:
            self._settings[key] = self._look_for_setting(name, asker)
        return self._settings[key]

    def _look_for_setting(self, name: str, asker: Pack) -> FoundSetting:
        is_own = any(setting.name == name for setting in asker.settings)
        packs = [asker] if is_own else [asker, *self._others()]
        for pack in packs:
            by_name = {setting.name: setting for setting in pack.settings}
            if name in by_name:
                return FoundSetting(by_name[name], pack)
        known = [setting.name for pack in packs for setting in pack.settings]
        with located(described(asker)):
            raise unknown("setting", name, [*known, *CORE_SETTINGS])

    def check(self, pack: Pack) -> None:
        """Raise for the first list or setting that the pack names and that cannot be found."""
        self._check_settings([setting.name for setting in pack.settings], pack)
        if pack.suggested_in:
            self._check_settings([pack.suggested_in], pack)
        self.finders(pack.frames, pack)
        owners: list[Rule | Override] = [*pack.rules, *pack.signals, *pack.overrides]
        for owner in owners:
            self._check_settings([*owner.where, *owner.not_in], pack)
            exceptions = owner.spare if isinstance(owner, Rule) else ()
            for phrase in (*owner.match, *exceptions):
                self.finder(phrase, pack)
                self._check_settings([*phrase.where, *phrase.not_in], pack)

    def _check_settings(self, names: Iterable[str], asker: Pack) -> None:
        for name in names:
            if name not in CORE_SETTINGS:
                setting, pack = self.setting(name, asker)
                self.finders([*setting.match, *setting.spare], pack)
