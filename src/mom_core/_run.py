"""Lints many files. Whatever goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from mom_core._errors import MomError, unknown
from mom_core._linter import Linter, assemble
from mom_core._matching.matcher import RuleFailure
from mom_core._options import Options
from mom_core._packs.selection import choose
from mom_core._plugins import load_plugins
from mom_core._readers.choice import named
from mom_core._report import FileReport, Message, Report
from mom_core._results import LintResult
from mom_core._script.model import Script
from mom_core._script.reading import STDIN, read_script, shown_path
from mom_core._script.speakers import answers_to
from mom_core._walk import Globs, Walk

Paths = Iterable[str | os.PathLike[str]]
Progress = Callable[[str, int, int], None]


class Run:
    """One use of the command, with the plugins that work. `progress` is told (what, done, total)."""

    def __init__(
        self, options: Options | None = None, *, linter: Linter | None = None, progress: Progress | None = None
    ) -> None:
        self._options = options or Options()
        self._plugins = load_plugins()
        self._progress = progress or (lambda *_: None)
        self._linter = linter
        self.problems = [Message(None, problem) for problem in self._plugins.problems if linter is None]
        self.notices: list[Message] = []

    def linter(self) -> Linter:
        if self._linter is None:
            chosen = choose(self._plugins.packs, self._options.packs, self._options.no_packs)
            self._linter = assemble(chosen, self._plugins.packs, self._options.select, self._options.ignore)
        return self._linter

    def read(self, paths: Paths) -> Iterator[Script]:
        """Each file that can be read, folders walked."""
        options, readers = self._options, self._plugins.readers
        if options.as_format:
            named(options.as_format, readers)
        files, speakers = self._files(paths), set()
        for done, path in enumerate(files):
            self._progress("Reading", done, len(files))
            try:
                script = read_script(path, readers, options.as_format, options.interviewers, self.linter()._languages)
            except MomError as error:
                self.problems.append(Message(shown_path(path), str(error)))
                continue
            self.notices += [Message(script.path, notice) for notice in script.notices]
            if not script.questions and (path in self._named or len(files) == 1):
                self.notices.append(Message(script.path, "no questions found"))
            speakers |= (
                {turn.speaker for turn in script.transcript.turns if turn.speaker} if script.transcript else set()
            )
            yield script
        for name in options.interviewers:
            if speakers and not any(answers_to(speaker, name) for speaker in speakers):
                self.problems.append(Message(None, str(unknown("speaker", name, speakers))))

    def lint(self, paths: Paths) -> Report:
        self.linter()._require_rules()
        files = [
            FileReport(
                script, tuple(self._match(each.text) for each in script.questions), self._options.fail_on or "warning"
            )
            for script in self.read(paths)
        ]
        if not (any(file.results for file in files) or self.problems or self._options.allow_empty):
            message = "no questions were found, so nothing was checked (--allow-empty accepts that)"
            self.problems.append(Message(None, message))
        return Report(tuple(files), tuple(self.problems), tuple(self.notices))

    def _files(self, paths: Paths) -> list[str]:
        self._named = dict.fromkeys(os.fspath(path) for path in paths)
        files: dict[str, str] = {}
        for path in self._named:
            found: Iterable[str] = [path]
            if path != STDIN and os.path.isdir(path):
                walk = Walk(self._plugins.readers, partial(self._globs, path))
                found = list(walk.files(path))
                self.problems += walk.problems
                self.notices += walk.notices
            for file in found:
                files.setdefault(os.path.abspath(file), file)
        return list(files.values())

    def _globs(self, root: str, folder: str) -> tuple[list[Globs], list[Globs]]:
        """The includes and the excludes. A flag's glob is relative to here, or to the folder that was named."""
        include, exclude = self._options.include, self._options.exclude
        bases = [Path(), Path(root)]
        return [Globs(include, base) for base in bases if include], [Globs(exclude, base) for base in bases if exclude]

    def _match(self, question: str) -> LintResult:
        while True:
            try:
                return self.linter()._match(question)
            except RuleFailure as failure:
                self.problems.append(Message(None, str(failure)))
                self._linter = self.linter()._without(failure.culprit)
