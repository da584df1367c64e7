"""Applies the keeps to findings, and reports those that are wrong or of no use."""

import os
from collections.abc import Callable, Collection, Iterable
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
    """What a run learned of the entries of one mom-keep.toml. An entry is named by its place."""

    rules_of_entry: dict[str, set[str]]
    """The rules that must have run before each entry can be called stale."""
    used: set[str]
    seen: set[str]
    """The entries whose question or file was in the run."""
    rules_that_ran: set[str]
    faults: list[str]

    def joined(self, other: "Audit") -> "Audit":
        return self._replace(
            used=self.used | other.used,
            seen=self.seen | other.seen,
            rules_that_ran=self.rules_that_ran | other.rules_that_ran,
        )

    def stale(self, *, everything: bool) -> list[str]:
        """An entry may be for a file outside the run, unless the run covered `everything`."""
        notices = []
        for place, rules in self.rules_of_entry.items():
            is_unused = place not in self.used and rules <= self.rules_that_ran
            if is_unused and (everything or place in self.seen):
                notices.append(f"{place}: {_STALE}")
        return notices


class Keeper:
    """Serves one project in one run, and remembers which keeps were of use."""

    def __init__(self, stored: StoredKeeps | None, selectors: Callable[[], Selectors]) -> None:
        self.stored = stored if stored and stored.seen_in else None
        self._make_selectors = selectors
        self._used: set[Keep] = set()
        self._whose_question_was_seen: set[Keep] = set()
        self._rules_that_ran: set[str] = set()

    @cached_property
    def _selectors(self) -> Selectors:
        return self._make_selectors()

    def apply(
        self, reading: Reading, findings: list[Finding], rules_that_ran: set[str]
    ) -> tuple[Script, list[Finding]]:
        """The script with what is wrong with its directives, and the findings, some now kept."""
        script = reading.document.script
        self._rules_that_ran |= rules_that_ran
        if self.stored:
            for question in script.questions:
                self._whose_question_was_seen.update(self._stored_for(question.text))
        faults = self._faults(reading.directives)
        findings = [self._marked_if_kept(finding, reading, faults) for finding in findings]
        problems = list(script.problems)
        notices = list(script.notices)
        for keep in reading.directives:
            if keep in faults:
                problems.append(f"at {keep.place}: {faults[keep]}")
            elif self._is_stale(keep, rules_that_ran):
                notices.append(f"at {keep.place}: {_STALE}")
        return attrs.evolve(script, problems=tuple(problems), notices=tuple(notices)), findings

    def _stored_for(self, question: str) -> list[Keep]:
        return self.stored.by_question.get(key(question), []) if self.stored else []

    def _keeps_for(self, finding: Finding, reading: Reading) -> list[Keep]:
        if finding.at:
            return [*reading.keeps.get(finding.at, ()), *self._stored_for(finding.text)]
        # What a file lacks has no place, so any directive that names the check keeps it.
        keeps = [keep for keep in reading.directives if keep.rules]
        if self.stored:
            relative = os.path.relpath(reading.document.path, self.stored.path.parent)
            path = Path(relative).as_posix()
            keeps += [keep for keep in self._stored_for("") if self.stored.seen_in[keep] == path]
        return keeps

    def _marked_if_kept(
        self, finding: Finding, reading: Reading, faulty: Collection[Keep]
    ) -> Finding:
        for keep in self._keeps_for(finding, reading):
            if keep in faulty or not self._is_for_rule(keep, finding.rule):
                continue
            self._used.add(keep)
            if finding.severity != "kept":
                finding = attrs.evolve(finding, severity="kept", reason=keep.reason)
        return finding

    def _is_for_rule(self, keep: Keep, rule: str) -> bool:
        if not keep.rules:
            return True
        return any(rule in self._selectors.matching(selector) for selector in keep.rules)

    def _faults(self, keeps: Iterable[Keep]) -> dict[Keep, MomError]:
        """The keeps that name a rule that does not exist."""
        faults = {}
        for keep in keeps:
            try:
                self._selectors.resolve(keep.rules)
            except MomError as error:
                faults[keep] = error
        return faults

    def _is_stale(self, keep: Keep, rules_that_ran: set[str]) -> bool:
        """A rule that did not run here may run for a teammate."""
        return keep not in self._used and self._selectors.resolve(keep.rules) <= rules_that_ran

    def audit(self, linted: set[str]) -> Audit:
        """`linted` holds the files of this run, as mom-keep.toml names them."""
        entries = self.stored.seen_in if self.stored else {}
        faults = self._faults(entries)
        audit = Audit({}, set(), set(), self._rules_that_ran, [])
        for keep, path in entries.items():
            if keep in faults:
                audit.faults.append(f"{keep.place}: {faults[keep]}")
            else:
                audit.rules_of_entry[keep.place] = self._selectors.resolve(keep.rules)
            if keep in self._used:
                audit.used.add(keep.place)
            if keep in self._whose_question_was_seen or path in linted:
                audit.seen.add(keep.place)
        return audit
