"""Reviews for programs."""

import attrs

from mom_cli.render.json_parts import document, location, violation
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Summary
from mom_core import Asked, Exchange, Review, Signal, Study


def render(summary: Summary) -> str:
    return document(
        interviews=[_review(review) for review in summary.reviews],
        **({"study": _study(summary.study)} if summary.study else {}),
        problems=[attrs.asdict(problem) for problem in summary.problems],
        notices=[attrs.asdict(notice) for notice in summary.notices],
    )


def _study(study: Study) -> dict[str, object]:
    return {
        "guide": [
            {
                "text": question.text,
                "location": location(question.location),
                "asked": [*map(_asked, asked)],
            }
            for question, asked in study.guide
        ],
        "improvised": [*map(_asked, study.improvised)],
    }


def _asked(asked: Asked) -> dict[str, object]:
    review, exchange = asked.review, asked.exchange
    return {
        "path": review.path,
        "part": review.part,
        "text": exchange.result.question,
        "location": location(review.turns[exchange.turn].location),
        "answer": wording.answer(review, exchange) or None,
        "signals": [
            _signal(review, each) for each in review.signals if each.turn in exchange.answers
        ],
    }


def _review(review: Review) -> dict[str, object]:
    def at(turn: int | None, **more: object) -> dict[str, object] | None:
        return None if turn is None else {**more, "location": location(review.turns[turn].location)}

    return {
        "path": review.path,
        "part": review.part,
        "interviewers": review.interviewers,
        "why": review.why,
        "talk_share": review.talk_share,
        "withheld": review.withheld,
        "longest_monologue": at(review.monologue_turn, words=review.longest_monologue),
        "questions": review.questions,
        "flagged": [_exchange(review, each) for each in review.flagged],
        "kept": [_exchange(review, each) for each in review.kept],
        "signals": [_signal(review, each) for each in review.signals],
        "missed_follow_ups": [_signal(review, each) for each in review.missed_follow_ups],
        "commitment_ask": at(review.commitment_ask),
        "pitch": at(review.pitch_turn),
        "advice": [
            {"text": each.text, "location": location(each.location)} for each in review.advice
        ],
    }


def _exchange(review: Review, exchange: Exchange) -> dict[str, object]:
    return {
        "text": exchange.result.question,
        "location": location(review.turns[exchange.turn].location),
        "violations": [violation(each) for each in exchange.result.violations],
        "kept": [violation(each) for each in exchange.result.kept],
        "answer": wording.answer(review, exchange) or None,
        "discounted": exchange.discounted,
    }


def _signal(review: Review, signal: Signal) -> dict[str, object]:
    return {
        "kind": signal.kind,
        "text": signal.text,
        "location": signal.location and location(signal.location),
        "speaker": review.turns[signal.turn or 0].speaker,
        "details": signal.details,
        "named": signal.named,
        "discounted": signal.discounted,
    }
