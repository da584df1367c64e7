"""One row for each quote, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from mom_cli.console.terminal import plain
from mom_cli.render.review import wording
from mom_core import Quote, Summary

_COLUMNS = [
    *("path", "part", "place", "speaker", "kind", "quote", "named", "question", "discounted"),
    *("id", "person", "problem", "by", "note", "themes", "supports", "contradicts", "only_talk"),
]
_Row = dict[str, str]


def render(summary: Summary) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writeheader()
    ties = _ties(summary)
    rows = _rows_of_calls(summary, ties) if summary.reviews else _rows_of_quotes(summary)
    for row in rows:
        cells = row | ties.get(row["id"], {})
        writer.writerow({column: _as_text(cell) for column, cell in cells.items()})
    return out.getvalue()


def _tied_quotes(summary: Summary) -> Iterator[tuple[str, str, Quote]]:
    """Each with its column, and the name that goes in it."""
    for theme in summary.themes:
        for quote in theme.evidence.quotes:
            yield "themes", theme.name, quote
    for assumption in summary.assumptions:
        for quote in assumption.supported_by.quotes:
            yield "supports", assumption.name, quote
        for quote in assumption.only_talk.quotes:
            yield "only_talk", assumption.name, quote
        for quote in assumption.contradicted_by.quotes:
            yield "contradicts", assumption.name, quote


def _ties(summary: Summary) -> dict[str, _Row]:
    ties: dict[str, _Row] = {}
    for column, name, quote in _tied_quotes(summary):
        cells = ties.setdefault(quote.id, {})
        entry = name if quote.is_confirmed else f"{name} (suggested)"
        cells[column] = f"{cells[column]}; {entry}" if column in cells else entry
    return ties


def _rows_of_calls(summary: Summary, ties: dict[str, _Row]) -> Iterator[_Row]:
    for review, person in zip(summary.reviews, summary.names, strict=True):
        signals = {signal.id: signal for signal in review.signals}
        questions = {
            turn: asked.result.question for asked in review.exchanges for turn in asked.answers
        }
        for sentence in review.sentences:
            signal = signals.get(sentence.id)
            if not signal and sentence.id not in ties:
                continue
            yield {
                "path": review.path,
                "part": str(review.part or ""),
                "place": wording.place(sentence.location),
                "speaker": sentence.speaker or "",
                "kind": signal.kind if signal else "",
                "quote": sentence.text,
                "named": "; ".join(signal.named) if signal else "",
                "question": questions.get(sentence.turn, ""),
                "discounted": _yes_or_no(signal and signal.discounted),
                "id": sentence.id,
                "person": person,
                "problem": _yes_or_no(signal and signal.problem),
                "by": signal.by if signal else "",
                "note": _yes_or_no(review.is_notes),
            }


def _rows_of_quotes(summary: Summary) -> Iterator[_Row]:
    """A summary to share has quotes, but no calls."""
    for quote in summary.quotes:
        yield {
            "kind": quote.kind or "",
            "quote": quote.text,
            "id": quote.id,
            "person": quote.person,
            "by": quote.by,
            "note": _yes_or_no(quote.is_note),
        }


def _yes_or_no(value: object) -> str:
    return "yes" if value else "no"


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that opens with one of these, unless an apostrophe comes first."""
    cell = plain(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
