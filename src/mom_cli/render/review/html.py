"""A review as one page: the findings, and then each call, folded away until it is opened."""

from itertools import groupby

from mom_cli.render import marking
from mom_cli.render.pages import page
from mom_cli.render.review import details, findings, wording
from mom_core import Review, Sentence, Summary


def render(summary: Summary) -> str:
    return page(
        "review.html",
        summary=summary,
        problems=(),  # They have their own place among the findings.
        findings=findings,
        details=details,
        wording=wording,
        sentences_by_turn=_sentences_by_turn,
        flagged_pieces=_flagged_pieces,
    )


def _sentences_by_turn(review: Review) -> dict[int, list[tuple[Sentence, str | None]]]:
    """Each sentence comes with its kind."""
    kinds = {signal.id: signal.kind for signal in review.signals}
    return {
        turn: [(sentence, kinds.get(sentence.id)) for sentence in sentences]
        for turn, sentences in groupby(review.sentences, lambda sentence: sentence.turn)
    }


def _flagged_pieces(review: Review) -> dict[int, list[marking.Piece]]:
    """The interviewers' flagged turns, each cut where a rule matched."""
    pieces = {}
    for exchange in review.flagged:
        turn = review.turns[exchange.turn]
        if turn.role == "interviewer" and turn.text == exchange.result.question:
            spans = [violation.span for violation in exchange.result.violations]
            pieces[exchange.turn] = list(marking.pieces(turn.text, spans, shorten=False))
    return pieces
