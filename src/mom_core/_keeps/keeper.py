"""Applies the keeps to the results of a script, and reports those that are wrong or of no use."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from mom_core._errors import MomError
from mom_core._keeps.file import KeepFile, key
from mom_core._keeps.model import Keep, apply
from mom_core._packs.selection import JUDGE, Selectors
from mom_core._results import LintResult
from mom_core._script.model import Script

_STALE = "this keep no longer matches a finding; remove it"


@attrs.define
class Keeper:
    """Applies keeps to scripts, and remembers which of them were of use."""

    selectors: Selectors
    active: set[str]
    file: KeepFile | None = None
    used: set[Keep] = attrs.field(factory=set)
    met: set[Keep] = attrs.field(factory=set)

    def keep(self, result: LintResult, inline: Sequence[Keep] = ()) -> LintResult:
        stored = self.file.by_question.get(key(result.question), ()) if self.file else ()
        self.met.update(stored)
        return apply([*inline, *stored], result, self.selectors, self.used) if inline or stored else result

    def check(self, script: Script, results: Sequence[LintResult]) -> tuple[Script, tuple[LintResult, ...]]:
        """The script with what is wrong with its directives, and the results with the kept findings set apart."""
        if not (script._keeps or (self.file and self.file.seen_in)):
            return script, tuple(results)
        faults = dict(self._faults(script._keeps))
        problems = [f"at {keep.place}: {why}" for keep, why in faults.items()]
        valid = set(script._keeps) - faults.keys()
        kept = [
            self.keep(result, [keep for keep in question._keeps if keep in valid])
            for question, result in zip(script.questions, results, strict=True)
        ]
        unused = [f"at {keep.place}: {_STALE}" for keep in script._keeps if keep in valid and self._is_stale(keep)]
        script = attrs.evolve(script, problems=(*script.problems, *problems), notices=(*script.notices, *unused))
        return script, tuple(kept)

    def faults_in_file(self) -> list[str]:
        return [f"{keep.place}: {why}" for keep, why in self._faults(self.file.seen_in if self.file else ())]

    def _faults(self, keeps: Iterable[Keep]) -> Iterator[tuple[Keep, MomError]]:
        for keep in keeps:
            try:
                self.selectors.resolve(keep.rules)
            except MomError as error:
                yield keep, error

    def stale_in_file(self, linted: set[str], *, everything: bool) -> Iterator[str]:
        """An entry may be for a file outside this run, so it is stale only if its question or its file was seen."""
        for keep, path in self.file.seen_in.items() if self.file else ():
            if (everything or keep in self.met or path in linted) and self._is_stale(keep):
                yield f"{keep.place}: {_STALE}"

    def _is_stale(self, keep: Keep) -> bool:
        """A rule that is off here may be on for a teammate."""
        meant = (self.selectors.matching(rule) for rule in keep.rules)
        return keep not in self.used and all(names and names <= self.active - {JUDGE} for names in meant)
