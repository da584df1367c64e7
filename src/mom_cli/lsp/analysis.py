"""What mom has to say about one open document."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from mom_cli.lsp.positions import REASON_TO_GIVE, Page
from mom_cli.render import marking
from mom_cli.render.lint.entries import entries
from mom_core import FileReport, MomError, Options, Run

# The same files as in .pre-commit-hooks.yaml.
SCRIPT_NAME = re.compile(
    r"(?i)(^|/)(interviews?/.*|[^/]*(interview|(discussion|topic|research|call)[-_ ]guide|questions|screener)[^/]*"
    r"|guide|script)\.(md|txt|prompt|docx|pdf|csv|tsv|xlsx)$"
)
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "advice": types.DiagnosticSeverity.Information,
}


class Analysis:
    """`every_file` has it speak whatever the file is called."""

    def __init__(
        self, run: Run, path: str, text: str, codec: PositionCodec, *, every_file: bool
    ) -> None:
        self._run, self._path, self._page = run, path, Page(path, text, codec)
        self._file: FileReport | None = None
        self.diagnostics: list[types.Diagnostic] = []
        is_script = every_file or bool(SCRIPT_NAME.search(_in_its_repository(Path(path))))
        try:
            chosen = run.is_included(path)
            is_script = is_script if chosen is None else chosen
            if is_script:
                self._file = self._lint(text)
                self.diagnostics = list(self._found(self._file))
        except MomError as error:
            self.diagnostics = [self._aside(f"Not checked: {error}", "error")] if is_script else []

    def _lint(self, text: str) -> FileReport:
        return self._run.linter(self._path).lint_text(text, path=self._path)

    def _aside(self, message: str, severity: str) -> types.Diagnostic:
        return types.Diagnostic(
            self._page.range(None), message, _SEVERITIES[severity], source="mom"
        )

    def _found(self, file: FileReport) -> Iterator[types.Diagnostic]:
        for entry in entries(file):
            for each in entry.result.violations:
                message = marking.explained(each)
                place = self._page.range(each.range, entry.location)
                yield types.Diagnostic(
                    place,
                    message,
                    _SEVERITIES[each.severity],
                    each.rule,
                    source="mom",
                    data=each.suggestion,
                )
            if kept := next(
                (each for each in entry.result.kept if each.reason == REASON_TO_GIVE), None
            ):
                place, message = (
                    self._page.range(kept.range, entry.location),
                    "This keep still needs its reason.",
                )
                yield types.Diagnostic(place, message, _SEVERITIES["warning"], source="mom")
        yield from (self._aside(each, "advice") for each in file.script.doubts)

    def hover(self, at: types.Position) -> types.Hover | None:
        found = [
            each
            for each in self.diagnostics
            if each.code and each.range.start <= at <= each.range.end
        ]
        lines = [
            *(f"{each.message} [{each.code}]" for each in found),
            *{f"Try: {e.data}": 0 for e in found if e.data},
        ]
        return (
            types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(lines)))
            if found
            else None
        )

    def fixes(self, within: types.Range) -> Iterator[tuple[str, types.TextEdit]]:
        for question, result in self._file or ():
            whole = result.violations and question.range((0, len(question.text)))
            if not whole or not (
                whole.start.line - 1 <= within.end.line and within.start.line < whole.end.line
            ):
                continue
            start, end, better = marking.rewording(question.text, result.violations) or (0, 0, "")
            sentence = question.range((start, end)) if better else None
            if sentence and (
                edit := self._page.replacing(
                    sentence, question.text[start:end], better, whole.start
                )
            ):
                yield f"Ask instead: {better}", edit
            rules = " ".join(dict.fromkeys(each.rule for each in result.violations))
            if (edit := self._page.keeping(whole, rules)) and self._keeps(edit, question.text):
                yield "Keep this question, with a reason", edit

    def _keeps(self, edit: types.TextEdit, question: str) -> bool:
        """It is tried first, since a comment inside a long string would be only more of the string."""
        try:
            return any(
                each.question == question and each.kept
                for each in self._lint(self._page.with_edit(edit)).results
            )
        except MomError:
            return False


def _in_its_repository(path: Path) -> str:
    """The path as the hook would see it. Outside a repository, only the file's own folder counts."""
    top = next((each for each in path.parents if (each / ".git").exists()), path.parent.parent)
    return path.relative_to(top).as_posix()


def fresh_run() -> Run:
    """The judge is too slow, and may cost too much, to ask on every keystroke."""
    return Run(Options(ignore=["llm-judge"]))
