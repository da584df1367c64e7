"""Lints many files. Whatever goes wrong with one becomes a problem, and the rest are still reported."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from mom_core._errors import MomError, unknown
from mom_core._judge.opinions import Linted, Progress, is_on, judged, rewritten
from mom_core._keeps.file import NAME, record
from mom_core._keeps.keeper import Keeper
from mom_core._linter import Linter
from mom_core._matching.matcher import RuleFailure
from mom_core._options import Options
from mom_core._plugins import load_plugins
from mom_core._project import Home, Homes, Project
from mom_core._readers.choice import named
from mom_core._readers.model import STDIN, shown_path
from mom_core._report import FileReport, Message, Report
from mom_core._results import LintResult
from mom_core._script.model import Script
from mom_core._script.reading import read_script
from mom_core._script.speakers import answers_to
from mom_core._walk import Globs, Walk, is_excluded

if TYPE_CHECKING:
    from mom_core._review.review import Review

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_In = TypeVar("_In")
_Out = TypeVar("_Out")
_Linted = tuple[Script, Project, Sequence[LintResult]]


def _names(paths: Paths) -> list[str]:
    """One path is a list of one. Letter by letter, its `/` would be the whole disk."""
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _match_all(linter: Linter, script: Script) -> list[LintResult]:
    return [linter._match(question.text) for question in script.questions]


class Run:
    """One use of the command, with the plugins that work and each file's own configuration.

    A `linter` takes the place of all configuration. `progress` is told (what, done, total).
    """

    def __init__(
        self, options: Options | None = None, *, linter: Linter | None = None, progress: Progress | None = None
    ) -> None:
        self._options = options or Options()
        self._plugins = load_plugins()
        self._progress = progress or (lambda *_: None)
        self._given = linter
        self._homes = Homes(Options(isolated=True) if linter else self._options)
        self._projects: dict[Home, Project | MomError] = {}
        self._messages: dict[Message, bool] = {}
        for problem in () if linter else self._plugins.problems:
            self._problem(None, problem)

    @property
    def problems(self) -> tuple[Message, ...]:
        return tuple(message for message, is_problem in self._messages.items() if is_problem)

    @property
    def notices(self) -> tuple[Message, ...]:
        return tuple(message for message, is_problem in self._messages.items() if not is_problem)

    def linter(self, path: str | os.PathLike[str] = ".") -> Linter:
        """The linter for a file or a folder."""
        return self._project(os.fspath(path)).linter

    def read(self, paths: Paths) -> Iterator[Script]:
        """Each file that can be read, with folders walked."""
        for script, _ in self._read(paths):
            self._pass_on(script)
            yield script

    def lint(self, paths: Paths) -> Report:
        paths = _names(paths)
        if os.environ.get("MAS_LLM_LINTER", "").lower() in ("true", "yes", "on"):
            self._notice(None, "the LLM judge is off; only MAS_LLM_LINTER=1 switches it on")
        linted = self._matched(paths)
        linted = self._with_keeps(self._with_model(judged, linted) if is_on() else linted, paths)
        linted = self._with_model(rewritten, linted) if self._options.rewrite else linted
        files = tuple(FileReport(script, tuple(results), project.fail_on) for script, project, results in linted)
        if not (any(file.results for file in files) or self.problems or self._options.allow_empty):
            self._problem(None, "no questions were found, so nothing was checked (--allow-empty accepts that)")
        return Report(files, self.problems, self.notices)

    def review(self, paths: Paths) -> list["Review"]:
        """A review of each transcript. The judge is never asked."""
        from mom_core._review.review import review

        paths, reviews = _names(paths), []
        for script, project, results in self._with_keeps(self._matched(paths), paths):
            file = FileReport(script, tuple(results))
            try:
                reviews.append(self._surviving(project, lambda linter, each: review(each, linter._listener), file))
            except MomError as error:
                # A folder of calls may hold the guide too.
                walked = not script.transcript and script.path not in map(shown_path, paths)
                self._messages[Message(script.path, "passed over: no speakers" if walked else str(error))] = not walked
        if not reviews and not self.problems:
            self._problem(None, "no transcripts were found")
        return reviews

    def keep(self, findings: Iterable[tuple[str, LintResult]], reason: str) -> list[Path]:
        """Record the violations of each (path, result) in its project's mom-keep.toml. Returns the files written."""
        if not reason.strip():
            raise MomError("a keep needs a reason")
        by_file = defaultdict(list)
        for path, result in findings:
            project = self._project(path)
            source = project.relative(path) if os.path.exists(path) else None
            by_file[(project.root or Path()) / NAME].append((source, result))
        for file, its in by_file.items():
            record(file, its, reason.strip())
        return list(by_file)

    def _with_model(
        self, step: Callable[[Linted, Progress], tuple[list[LintResult], str | None]], linted: list[_Linted]
    ) -> list[_Linted]:
        """All the files go together, so that a dead endpoint costs one time-out and gives one notice."""
        changed, notice = step(
            [(project.linter, each) for _, project, results in linted for each in results], self._progress
        )
        if notice:
            self._notice(None, notice)
        rest = iter(changed)
        return [(script, project, list(islice(rest, len(results)))) for script, project, results in linted]

    def _with_keeps(self, linted: list[_Linted], paths: list[str]) -> list[_Linted]:
        projects = dict.fromkeys(project for _, project, _ in linted)
        keepers = {project: Keeper(project.selectors, project.linter._on, project.keeps) for project in projects}
        kept: list[_Linted] = []
        for script, project, results in linted:
            script, results = keepers[project].check(script, results)
            self._pass_on(script)
            kept.append((script, project, results))
        for project in projects:
            if project.keeps and project.keeps.seen_in:
                seen = {project.relative(script.path) for script, its, _ in linted if its is project}
                everything = any(project.relative(path) == "." for path in paths) and not self.problems
                for stale in keepers[project].stale_in_file(seen, everything=everything):
                    self._notice(str(project.keeps.path), stale)
                for fault in keepers[project].faults_in_file():
                    self._problem(str(project.keeps.path), fault)
        return kept

    def _problem(self, path: str | None, message: object) -> None:
        self._messages[Message(path, str(message))] = True

    def _notice(self, path: str | None, message: str) -> None:
        self._messages[Message(path, message)] = False

    def _pass_on(self, script: Script) -> None:
        self._messages |= {Message(script.path, notice): False for notice in script.notices}
        self._messages |= {Message(script.path, problem): True for problem in script.problems}

    def _project(self, path: str) -> Project:
        home = self._homes.of(path if os.path.isdir(path) else os.path.dirname(path))
        if home not in self._projects:
            try:
                self._projects[home] = Project(home, self._options, self._plugins, self._given)
            except MomError as error:
                self._projects[home] = error
        if isinstance(found := self._projects[home], MomError):
            raise MomError(str(found))
        return found

    def _read(self, paths: Paths, *, need_rules: bool = False) -> Iterator[tuple[Script, Project]]:
        options, readers = self._options, self._plugins.readers
        if options.as_format:
            named(options.as_format, readers)
        given = dict.fromkeys(_names(paths))
        files = list({os.path.abspath(file): file for path in given for file in self._files(path)}.values())
        speakers: set[str] = set()
        for done, path in enumerate(files):
            self._progress("Reading", done, len(files))
            blamed = None  # Bad configuration is said once, not once for each file.
            try:
                project = self._project(path)
                if need_rules:
                    project.linter._require_rules()
                blamed = shown_path(path)
                script = read_script(path, readers, options.as_format, options.interviewers, project.linter._languages)
            except MomError as error:
                self._problem(blamed, error)
                continue
            if not script.questions and path in given:
                self._notice(script.path, "no questions found; `mom questions --skipped` shows what is there")
            speakers.update(
                turn.speaker for turn in (script.transcript.turns if script.transcript else ()) if turn.speaker
            )
            yield script, project
        for name in options.interviewers:
            if speakers and not any(answers_to(speaker, name) for speaker in speakers):
                self._problem(None, unknown("speaker", name, speakers))

    def _files(self, path: str) -> Iterator[str]:
        try:
            subject = self._options.force_exclude or os.path.isdir(path)
            if subject and path != STDIN and is_excluded(self._globs(".", path)[1], path):
                if not self._options.force_exclude:
                    self._notice(path, "passed over: an exclude covers this folder; name its files to lint them")
                return
        except MomError as error:
            self._problem(None, error)
            return
        if path != STDIN and os.path.isdir(path):
            yield from Walk(self._plugins.readers, partial(self._globs, path), self._problem, self._notice).files(path)
        else:
            yield path

    def _globs(self, top: str, path: str) -> tuple[list[Globs], list[Globs]]:
        """The includes and the excludes. A flag's glob is relative to here, or to the folder that was named."""
        project, bases = self._project(path), [Path(), Path(top)]
        include, exclude = self._options.include, self._options.exclude
        return (
            [*project.includes, *(Globs(include, base) for base in bases if include)],
            [*project.excludes, *(Globs(exclude, base) for base in bases if exclude)],
        )

    def _matched(self, paths: list[str]) -> list[_Linted]:
        return [
            (script, project, self._surviving(project, _match_all, script))
            for script, project in self._read(paths, need_rules=True)
        ]

    def _surviving(self, project: Project, work: Callable[[Linter, _In], _Out], item: _In) -> _Out:
        """If a rule breaks, say so once and do the work again without it."""
        while True:
            try:
                return work(project.linter, item)
            except RuleFailure as failure:
                self._problem(None, failure)
                for each in self._projects.values():
                    if isinstance(each, Project):
                        each.linter = each.linter._without(failure.culprit)
