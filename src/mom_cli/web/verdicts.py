"""What the page shows beside each row. It is what linting the download says of it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from mom_cli.render import marking
from mom_cli.web.rows import Row
from mom_core import FileReport, Linter, LintResult

Json = dict[str, Any]


def verdicts_on(rows: Sequence[Row], copy: FileReport, linter: Linter) -> dict[str, Json]:
    """By the id of the row. A heading or a note has one only if it would be flagged."""
    results = _results_by_row([row for row in rows if row.is_asked], copy)
    verdicts = {}
    for row in rows:
        if row.id in results:
            verdicts[row.id] = _verdict(row, results[row.id], linter)
        elif row.words:
            alone = linter.lint_question(row.words)
            if row.is_asked or marking.severity(alone) == "error":
                verdicts[row.id] = _verdict(row, alone, linter) | {"is_skipped": True}
    return verdicts


def _results_by_row(rows: Sequence[Row], copy: FileReport) -> dict[str, LintResult]:
    """A row may have a number, a label or a note that its question does not."""
    asked = [result.question for result in copy.results]
    matcher = SequenceMatcher(None, [row.words for row in rows], asked, autojunk=False)
    results = {}
    for action, start, end, first, after in matcher.get_opcodes():
        candidates = list(copy.results[first:after])
        for row in rows[start:end]:
            if action == "equal":
                results[row.id] = candidates.pop(0)
                continue
            inside = [result for result in candidates if result.question in row.words]
            if inside:
                results[row.id] = max(inside, key=lambda result: len(result.violations))
                candidates.remove(results[row.id])
    return results


def _verdict(row: Row, result: LintResult, linter: Linter) -> Json:
    matches = result.violations or result.kept
    reworded = result.reworded and row.words.replace(result.question, result.reworded, 1)
    return {
        "state": _state(result),
        "pieces": _pieces(row.text, result, linter),
        "text": row.text,
        "reasons": [marking.explained(violation) for violation in marking.by_rule(matches)],
        "suggestion": result.suggestion,
        "reworded": reworded,
        "covered_by": result.covered_by.text if result.covered_by else None,
        "kept_because": result.kept[0].reason if result.kept else None,
        "is_skipped": False,
    }


def _state(result: LintResult) -> str:
    if result.is_clean:
        return "kept" if result.kept else "clean"
    return marking.severity(result)


def _pieces(typed: str, result: LintResult, linter: Linter) -> list[marking.Piece]:
    """The row's own text, cut at the matched words."""
    if result.is_clean:
        return []
    offset = typed.find(result.question)
    if offset < 0:
        # Its spacing differs, or a note was taken out of its middle.
        result = linter.lint_question(typed)
        offset = 0
    spans = [(found.span[0] + offset, found.span[1] + offset) for found in result.violations]
    return marking.pieces(typed, spans, shorten=False)
