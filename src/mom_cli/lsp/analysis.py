"""What mom has to say about one open document."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from mom_cli.guides.decisions import advised_edit
from mom_cli.lsp.positions import Page
from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry, entries
from mom_core import Edit, FileReport, LintResult, MomError, Options, Question, Range, Run

# This picks the same files as .pre-commit-hooks.yaml, and a test holds the two together.
SCRIPT_NAME = re.compile(
    r"(?i)(^|/)("
    r"interviews?/.*"  # Any file in a folder of interviews,
    r"|[^/]*(interview|(discussion|topic|research|call)[-_ ]guide|questions|screener)[^/]*"
    r"|guide|script"  # or a name that holds one of the words above, or is one of these two.
    r")\.(md|txt|prompt|docx|pdf|csv|tsv|xlsx)$"
)
_MOST_QUESTIONS_TO_FIX = 5
"""Each fix is tried out on the whole document, and a longer menu would help nobody."""
_NO_REASON_YET = "say why here"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "advice": types.DiagnosticSeverity.Information,
}


class Fix(NamedTuple):
    title: str
    edit: types.TextEdit


class Analysis:
    """The diagnostics, hovers and fixes of one version of a document.

    Only a file that is named like a script is linted, unless `every_file` is set. The
    configuration's includes and excludes win over both.
    """

    def __init__(
        self, run: Run, path: str, text: str, codec: PositionCodec, *, every_file: bool
    ) -> None:
        self._run = run
        self._path = path
        self._text = text.removeprefix("\ufeff")
        self._page = Page(text, codec)
        self._file: FileReport | None = None
        self.diagnostics: list[types.Diagnostic] = []
        is_script = every_file or _is_named_like_a_script(Path(path))
        try:
            is_included = run.is_included(path)
            if is_included is not None:
                is_script = is_included
            if is_script:
                self._file = self._lint(text)
                self.diagnostics = list(self._diagnose(self._file))
        except MomError as error:
            if is_script:
                self.diagnostics = [self._about_whole_file(f"Not checked: {error}", "error")]

    def _lint(self, text: str) -> FileReport:
        return self._run.linter(self._path).lint_text(text, path=self._path)

    def _diagnose(self, file: FileReport) -> Iterator[types.Diagnostic]:
        for entry in entries(file):
            for violation in entry.result.violations:
                yield types.Diagnostic(
                    range=self._page.range(violation.range, entry.location),
                    message=marking.explained(violation),
                    severity=_SEVERITIES[violation.severity],
                    code=violation.rule,
                    source="mom",
                    data=violation.suggestion,
                )
            reminder = self._unfinished_keep(entry)
            if reminder:
                yield reminder
        for doubt in file.script.doubts:
            yield self._about_whole_file(doubt, "advice")

    def _unfinished_keep(self, entry: Entry) -> types.Diagnostic | None:
        """Warns while a keep that a fix put in still has the placeholder for its reason."""
        for kept in entry.result.kept:
            if kept.reason == _NO_REASON_YET:
                return types.Diagnostic(
                    range=self._page.range(kept.range, entry.location),
                    message="This keep still needs its reason.",
                    severity=_SEVERITIES["warning"],
                    source="mom",
                )
        return None

    def _about_whole_file(self, message: str, severity: str) -> types.Diagnostic:
        first_line = self._page.range(None)
        return types.Diagnostic(first_line, message, _SEVERITIES[severity], source="mom")

    def hover(self, position: types.Position) -> types.Hover | None:
        """Why the words at a position mislead, and each different suggestion."""
        reasons = []
        suggestions = []
        for diagnostic in self.diagnostics:
            if diagnostic.code and diagnostic.range.start <= position <= diagnostic.range.end:
                reasons.append(f"{diagnostic.message} [{diagnostic.code}]")
                if diagnostic.data:
                    suggestions.append(f"Try: {diagnostic.data}")
        if not reasons:
            return None
        text = "\n\n".join([*reasons, *dict.fromkeys(suggestions)])
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text))

    def fixes(self, selection: types.Range) -> list[Fix]:
        """What can be done about each flagged question on the selected lines."""
        if self._file is None:
            return []
        selected = []
        for question, result in self._file:
            whole = question.range((0, len(question.text)))
            if not result.is_clean and whole and _shares_a_line(whole, selection):
                selected.append((question, result))
        offers = [offer for pair in selected[:_MOST_QUESTIONS_TO_FIX] for offer in _offers(*pair)]
        return list(filter(None, (self._fix(title, edit) for title, edit in offers)))

    def _fix(self, title: str, edit: Edit) -> Fix | None:
        """None if the edit cannot be made in this file."""
        linter = self._run.linter(self._path)
        data = self._text.encode("utf-8-sig", "replace")
        if not linter.can_edit(data, path=self._path):
            return None
        edited = linter.edit(data, [edit], path=self._path)
        if edited.unplaced:
            return None
        return Fix(title, self._page.edit_into(edited.data.decode("utf-8-sig")))


def _offers(question: Question, result: LintResult) -> Iterator[tuple[str, Edit]]:
    advised = advised_edit(question, result)
    if advised and result.suggestion:
        yield f"Ask instead: {result.suggestion}", advised
    elif advised:
        yield str(marking.advice(result)), advised
    rules = marking.rule_names(result.violations).split()
    keep = Edit(question.location, question.text, question.text, keep=_NO_REASON_YET, rules=rules)
    yield "Keep this question, with a reason", keep


def _shares_a_line(text_range: Range, selection: types.Range) -> bool:
    # The protocol counts lines from 0, and mom from 1.
    first_selected = selection.start.line + 1
    last_selected = selection.end.line + 1
    return text_range.start.line <= last_selected and first_selected <= text_range.end.line


def _is_named_like_a_script(path: Path) -> bool:
    """Judges the path from the top of its repository, as the pre-commit hook does."""
    relative = path.relative_to(_repository_root(path))
    return bool(SCRIPT_NAME.search(relative.as_posix()))


def _repository_root(path: Path) -> Path:
    for folder in path.parents:
        if (folder / ".git").exists():
            return folder
    # Outside a repository, only the name of the file's own folder counts.
    return path.parent.parent


def fresh_run() -> Run:
    """A run without the judge, which is too slow, and may cost too much, for every keystroke."""
    return Run(Options(ignore=["llm-judge"]))
