"""What an assistant is told of a review as a whole."""

from mom_cli.mcp.results import MOST_NOTICES, PAGE_SIZE
from mom_cli.render.review import findings
from mom_core import Summary


def summary_of(summary: Summary) -> str:
    return (
        f"Calls reviewed: {len(summary.reviews)}. "
        f"Not read, as the notices say: {len(summary.problems) + len(summary.unread)}. "
        f"Left out: {len(summary.left_out)}. {findings.introduction(summary)}"
    )


def notices_of(summary: Summary) -> list[str]:
    """What was not read comes first, and is never cut."""
    unread = [*summary.problems, *summary.unread]
    messages = list(dict.fromkeys([*unread, *summary.notices]))
    return [str(told) for told in messages[: max(len(unread), MOST_NOTICES)]]


def counts_of(summary: Summary) -> list[str]:
    """Every count of the review, without the quotes."""
    counts = []
    for section in findings.sections(summary):
        if section.tally:
            counts.append(f"{section.title}: {section.tally}")
        lines = [line for line in section.lines[:PAGE_SIZE] if line.tally]
        counts += [f"{section.title}, {line.text}: {line.tally}" for line in lines]
    return counts
