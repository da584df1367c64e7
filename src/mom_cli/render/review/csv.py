"""One row for each quote, for a spreadsheet."""

import csv
import io

from mom_cli.console.terminal import plain
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Summary

_COLUMNS = ["path", "part", "place", "speaker", "kind", "quote", "named", "question", "discounted"]


def render(summary: Summary) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for review in summary.reviews:
        questions = {at: each.result.question for each in review.exchanges for at in each.answers}
        for signal in review.signals:
            turn = signal.turn or 0
            row = [
                review.path,
                str(review.part or ""),
                wording.place(signal.location),
                review.turns[turn].speaker or "",
            ]
            row += [signal.kind, signal.text, "; ".join(signal.named), questions.get(turn, "")]
            writer.writerow([*map(_as_text, row), "yes" if signal.discounted else "no"])
    return out.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that opens with one of these, unless an apostrophe comes first."""
    cell = plain(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
