"""The line that closes a run."""

from mom_cli.console.terminal import count
from mom_core import Report


def summary_line(report: Report) -> str:
    totals = report.summary
    sentences = [_verdict(report, totals)]
    if totals["kept"]:
        sentences.append(f"{count(totals['kept'], 'finding')} kept.")
    if totals["skipped"]:
        passages = count(totals["skipped"], "passage")
        sentences.append(f"{passages} skipped (see `mom questions --skipped`).")
    if report.problems:
        sentences.append("Not everything could be checked.")
    elif report.doubts:
        sentences.append("Not everything was checked: see the notices.")
    return " ".join(sentences)


def lacks_a_subject(report: Report) -> bool:
    """Whether some suggestion was made with no subject to name."""
    files = [file for file in report.files if not file.about]
    return any(result.suggestion for file in files for result in file.results)


def flagged_count(report: Report) -> int:
    """How many questions have a violation."""
    return sum(1 for file in report.files for result in file.results if result.violations)


def _verdict(report: Report, totals: dict[str, int]) -> str:
    questions = count(totals["questions"], "question")
    if totals["files"] > 1:
        questions += f" in {count(totals['files'], 'file')}"
    found = []
    if totals["errors"]:
        found.append(count(totals["errors"], "error"))
    if totals["warnings"]:
        found.append(count(totals["warnings"], "warning"))
    if found:
        return f"{flagged_count(report):,} of {questions} flagged: {', '.join(found)}."
    # Only a run that checked something, and left nothing out, earns the tick.
    if report.problems or report.doubts or not totals["questions"]:
        return f"{questions} read, none flagged."
    return f"✓ {questions}, none flagged."
