"""Applies the keeps to findings, and reports those that are wrong or of no use."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.selection import Selectors
from mom_core._model.document import Reading
from mom_core._model.findings import Finding
from mom_core._model.keeps import Keep, StoredKeeps, key
from mom_core._model.script import Script

_STALE = "this keep no longer matches a finding; remove it"


class Audit(NamedTuple):
    """What a run learned of the entries of one mom-keep.toml, by their places."""

    needs: dict[str, set[str]]
    """The rules that must have run before each can be called stale. One that names an unknown rule is left out."""
    used: set[str]
    seen: set[str]
    ran: set[str]
    faults: list[str]

    def joined(self, other: "Audit") -> "Audit":
        return self._replace(
            used=self.used | other.used, seen=self.seen | other.seen, ran=self.ran | other.ran
        )

    def stale(self, *, everything: bool) -> list[str]:
        """An entry may be for a file outside this run, so it is stale only if its question or its file was seen."""
        unused = [
            place
            for place, rules in self.needs.items()
            if place not in self.used and rules <= self.ran
        ]
        return [f"{place}: {_STALE}" for place in unused if everything or place in self.seen]


class Keeper:
    """Serves one project in one run, and remembers which keeps were of use."""

    def __init__(self, stored: StoredKeeps | None, selectors: Callable[[], Selectors]) -> None:
        self.stored = stored if stored and stored.seen_in else None
        self._make_selectors = selectors
        self._used: set[Keep] = set()
        self._met: set[Keep] = set()
        self._ran: set[str] = set()

    @cached_property
    def _selectors(self) -> Selectors:
        return self._make_selectors()

    def apply(
        self, reading: Reading, findings: list[Finding], ran: set[str]
    ) -> tuple[Script, list[Finding]]:
        """The script with what is wrong with its directives, and the findings with the kept ones marked."""
        script = reading.document.script
        self._ran |= ran
        if self.stored:
            self._met.update(
                keep for each in script.questions for keep in self._stored_for(each.text)
            )
        faults = dict(self._faults(reading.directives))
        findings = [self._kept(each, self._keeps_for(each, reading), faults) for each in findings]
        problems = [f"at {keep.place}: {why}" for keep, why in faults.items()]
        stale = [
            keep for keep in reading.directives if keep not in faults and self._is_stale(keep, ran)
        ]
        notices = [f"at {keep.place}: {_STALE}" for keep in stale]
        script = attrs.evolve(
            script, problems=(*script.problems, *problems), notices=(*script.notices, *notices)
        )
        return script, findings

    def _stored_for(self, text: str) -> list[Keep]:
        return self.stored.by_question.get(key(text), []) if self.stored else []

    def _keeps_for(self, finding: Finding, reading: Reading) -> list[Keep]:
        if finding.at:
            return [*reading.keeps.get(finding.at, ()), *self._stored_for(finding.text)]
        # What a file lacks has no place, so any directive that names the check keeps it.
        named = [keep for keep in reading.directives if keep.rules]
        if not (stored := self.stored):
            return named
        path = Path(os.path.relpath(reading.document.path, stored.path.parent)).as_posix()
        return [*named, *(keep for keep in self._stored_for("") if stored.seen_in[keep] == path)]

    def _kept(self, finding: Finding, keeps: list[Keep], faulty: Collection[Keep]) -> Finding:
        for keep in keeps:
            names = (name for selector in keep.rules for name in self._selectors.matching(selector))
            if keep not in faulty and (not keep.rules or finding.rule in names):
                self._used.add(keep)
                if finding.severity != "kept":
                    finding = attrs.evolve(finding, severity="kept", reason=keep.reason)
        return finding

    def _faults(self, keeps: Iterable[Keep]) -> Iterator[tuple[Keep, MomError]]:
        for keep in keeps:
            try:
                self._selectors.resolve(keep.rules)
            except MomError as error:
                yield keep, error

    def audit(self, linted: set[str]) -> Audit:
        """`linted` holds the files of this run, as mom-keep.toml names them."""
        entries = self.stored.seen_in if self.stored else {}
        return Audit(
            {keep.place: rules for keep in entries if (rules := self._meant(keep)) is not None},
            {keep.place for keep in entries if keep in self._used},
            {keep.place for keep, path in entries.items() if keep in self._met or path in linted},
            self._ran,
            [f"{keep.place}: {why}" for keep, why in self._faults(entries)],
        )

    def _is_stale(self, keep: Keep, ran: set[str]) -> bool:
        """A rule that did not run here may run for a teammate."""
        return keep not in self._used and (rules := self._meant(keep)) is not None and rules <= ran

    def _meant(self, keep: Keep) -> set[str] | None:
        meant = [self._selectors.matching(rule) for rule in keep.rules]
        return set().union(*meant) if all(meant) else None
