"""Reviews for programs."""

from collections.abc import Sequence

import attrs

from mom_cli.render.json_parts import document, location, violation
from mom_cli.render.review import wording
from mom_core import (
    Asked,
    Assumption,
    Evidence,
    Exchange,
    Message,
    Quote,
    Reaction,
    Review,
    Signal,
    Study,
    Summary,
    Theme,
)


def render(summary: Summary) -> str:
    people = zip(summary.reviews, summary.names, strict=True)
    return document(
        interviews=[_review(review, person) for review, person in people],
        **({"study": _study(summary.grid)} if summary.grid else {}),
        takeaway=summary.takeaway or None,
        people=summary.people,
        themes=[_theme(theme) for theme in summary.themes],
        assumptions=[_assumption(assumption) for assumption in summary.assumptions],
        reactions=[_reaction(reaction) for reaction in summary.reactions],
        quotes=[quote(shown) for shown in summary.quotes],
        unread=_messages(summary.unread),
        left_out=_messages(summary.left_out),
        problems=_messages(summary.problems),
        notices=_messages(summary.notices),
    )


def quote(shown: Quote) -> dict[str, object]:
    return {
        "id": shown.id,
        "path": shown.path or None,
        "text": shown.text,
        "location": location(shown.location) if shown.path else None,
        "person": shown.person,
        "kind": shown.kind,
        "is_note": shown.is_note,
    }


def _messages(messages: Sequence[Message]) -> list[dict[str, object]]:
    return [attrs.asdict(message) for message in messages]


def _ids(*sides: Evidence, confirmed: bool) -> list[str]:
    return [shown.id for side in sides for shown in side.quotes if shown.is_confirmed == confirmed]


def _theme(theme: Theme) -> dict[str, object]:
    evidence = theme.evidence
    return {
        "name": theme.name,
        "people": evidence.confirmed,
        "quotes": _ids(evidence, confirmed=True),
        "suggested": {"people": evidence.suggested, "quotes": _ids(evidence, confirmed=False)},
    }


def _assumption(assumption: Assumption) -> dict[str, object]:
    sides = {
        "supported_by": assumption.supported_by,
        "contradicted_by": assumption.contradicted_by,
        "only_talk": assumption.only_talk,
    }
    return {
        "name": assumption.name,
        **{key: side.confirmed for key, side in sides.items()},
        "quotes": _ids(*sides.values(), confirmed=True),
        "suggested": {
            **{key: side.suggested for key, side in sides.items()},
            "quotes": _ids(*sides.values(), confirmed=False),
        },
    }


def _reaction(reaction: Reaction) -> dict[str, object]:
    return {
        "person": reaction.person,
        "verdict": reaction.verdict,
        "confirmed": reaction.is_confirmed,
        "quote": reaction.quote.id if reaction.quote else None,
        "pitch": reaction.pitch,
    }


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
            _signal(review, signal) for signal in review.signals if signal.turn in exchange.answers
        ],
    }


def _review(review: Review, person: str) -> dict[str, object]:
    def at(turn: int | None, **more: object) -> dict[str, object] | None:
        return None if turn is None else {**more, "location": location(review.turns[turn].location)}

    return {
        "path": review.path,
        "part": review.part,
        "person": person,
        "is_notes": review.is_notes,
        "listener": review.listener,
        "unread": review.unread,
        "interviewers": review.interviewers,
        "why": review.why,
        "talk_share": review.talk_share,
        "withheld": review.withheld,
        "longest_monologue": at(review.monologue_turn, words=review.longest_monologue),
        "questions": review.questions,
        "flagged": [_exchange(review, asked) for asked in review.flagged],
        "kept": [_exchange(review, asked) for asked in review.kept],
        "signals": [_signal(review, signal) for signal in review.signals],
        "to_confirm": [_signal(review, signal) for signal in review.to_confirm],
        "missed_follow_ups": [_signal(review, signal) for signal in review.missed_follow_ups],
        "commitment_ask": at(review.commitment_ask),
        "pitch": at(review.pitch_turn),
        "advice": [
            {"text": advice.text, "location": location(advice.location)} for advice in review.advice
        ],
    }


def _exchange(review: Review, exchange: Exchange) -> dict[str, object]:
    return {
        "text": exchange.result.question,
        "location": location(review.turns[exchange.turn].location),
        "violations": [violation(found) for found in exchange.result.violations],
        "kept": [violation(found) for found in exchange.result.kept],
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
        "problem": signal.problem,
        "id": signal.id,
        "by": signal.by,
        "score": signal.score,
    }
