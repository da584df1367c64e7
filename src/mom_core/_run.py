"""Lints many files. Whatever goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections.abc import Iterable

from mom_core._errors import MomError
from mom_core._linter import Linter, assemble
from mom_core._matching.matcher import RuleFailure
from mom_core._options import Options
from mom_core._packs.selection import choose
from mom_core._plugins import load_plugins
from mom_core._report import FileReport, Message, Report
from mom_core._results import LintResult
from mom_core._script.reading import read_script, shown_path


class Run:
    """One use of the command, with the plugins that work."""

    def __init__(self, options: Options | None = None, *, linter: Linter | None = None) -> None:
        self._options = options or Options()
        self._plugins = load_plugins()
        self.problems = [Message(None, problem) for problem in self._plugins.problems if linter is None]
        self.notices: list[Message] = []
        self._linter = linter

    def linter(self) -> Linter:
        if self._linter is None:
            chosen = choose(self._plugins.packs, self._options.packs, self._options.no_packs)
            self._linter = assemble(chosen, self._plugins.packs, self._options.select, self._options.ignore)
        return self._linter

    def lint(self, paths: Iterable[str | os.PathLike[str]]) -> Report:
        self.linter()._require_rules()
        files = []
        for path in paths:
            try:
                script = read_script(path)
            except MomError as error:
                self.problems.append(Message(shown_path(path), str(error)))
                continue
            self.notices += [Message(script.path, notice) for notice in script.notices]
            if not script.questions:
                self.notices.append(Message(script.path, "no questions found"))
            results = tuple(self._match(question.text) for question in script.questions)
            files.append(FileReport(script, results, self._options.fail_on or "warning"))
        if not (any(file.results for file in files) or self.problems or self._options.allow_empty):
            self.problems.append(
                Message(None, "no questions were found, so nothing was checked (--allow-empty accepts that)")
            )
        return Report(tuple(files), tuple(self.problems), tuple(self.notices))

    def _match(self, question: str) -> LintResult:
        while True:
            try:
                return self.linter()._match(question)
            except RuleFailure as failure:
                self.problems.append(Message(None, str(failure)))
                self._linter = self.linter()._without(failure.culprit)
