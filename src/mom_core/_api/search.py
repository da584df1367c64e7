"""A search of text for phrases, for a check or a program that wants them as data."""

import os
from collections.abc import Iterable, Mapping

from mom_core._base.arguments import listed
from mom_core._base.errors import located, unknown
from mom_core._base.toml import TABLE, TEXTS, check_keys, read_toml
from mom_core._engine.plugins import load_plugins
from mom_core._model.language import english
from mom_core._rules.linker import Linker
from mom_core._rules.pack import Pack
from mom_core._rules.pack_file import checked_lists
from mom_core._rules.rule import phrases
from mom_core._rules.scanner import Scanner
from mom_core._rules.topics import PhraseMatch, Topics


class PhraseSearch:
    """Finds topics in text. Each topic is a name and some phrases, as packs write them.

    The phrases can use `lists`, and those of the installed packs. `settings` names settings of the
    installed packs, each of which becomes a topic too.
    """

    def __init__(
        self,
        topics: Mapping[str, str | Iterable[str]],
        *,
        lists: Mapping[str, Iterable[str]] | None = None,
        settings: Iterable[str] = (),
    ) -> None:
        own_lists = {name: listed(entries) for name, entries in (lists or {}).items()}
        self._topics = Topics(
            {name: phrases(written) for name, written in topics.items()},
            listed(settings),
            Pack("search", lists=own_lists),
            Scanner(Linker(lambda: load_plugins().packs), english()),
        )
        self._names = frozenset(self._topics.names)

    @classmethod
    def from_toml(cls, path: str | os.PathLike[str]) -> "PhraseSearch":
        """From a file with the table `topics`, and perhaps the table `lists` and `settings`."""
        with located(path):
            table = read_toml(path)
            keys = {"topics": TABLE, "lists": TABLE, "settings": TEXTS}
            check_keys(table, keys, required=("topics",))
            return cls(
                checked_lists(table["topics"]),
                lists=checked_lists(table.get("lists", {})),
                settings=table.get("settings", ()),
            )

    def find(self, text: str) -> list[PhraseMatch]:
        """Every match, by span and then by topic. Those of one topic never overlap."""
        return self._topics.find(text)

    def topics_in(self, text: str, among: Iterable[str] | None = None) -> set[str]:
        """The names of the topics that the text has. With `among`, only those are looked for."""
        wanted = self._names if among is None else frozenset(listed(among))
        if not wanted <= self._names:
            raise unknown("topic", min(wanted - self._names), self._names)
        return self._topics.present(text, wanted)
