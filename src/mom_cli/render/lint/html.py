"""One page to send to somebody."""

from mom_cli.render.lint.entries import entries
from mom_cli.render.pages import page
from mom_core import Report


def render(report: Report, *, quiet: bool, summary: str) -> str:
    return page(
        "lint.html", report=report, problems=report.problems, summary=summary, entries=entries
    )
