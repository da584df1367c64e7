"""The line that closes a run."""

from mom_cli.console.terminal import count
from mom_core import Report


def summary_line(report: Report) -> str:
    totals = report.summary
    flagged = sum(not result.is_clean for file in report.files for result in file.results)
    where = f" in {count(totals['files'], 'file')}" if totals["files"] > 1 else ""
    questions = count(totals["questions"], "question")
    if found := [
        count(totals[f"{kind}s"], kind) for kind in ("error", "warning") if totals[f"{kind}s"]
    ]:
        line = f"{flagged:,} of {questions}{where} flagged: {', '.join(found)}."
    elif report.problems or report.doubts or not totals["questions"]:
        line = f"{questions}{where} read, none flagged."
    else:
        line = f"✓ {questions}{where}, none flagged."
    if totals["kept"]:
        line += f" {count(totals['kept'], 'finding')} kept."
    if totals["skipped"]:
        line += f" {count(totals['skipped'], 'passage')} skipped (see `mom questions --skipped`)."
    if report.problems:
        line += " Not everything could be checked."
    elif report.doubts:
        line += " Not everything was checked: see the notices."
    return line
