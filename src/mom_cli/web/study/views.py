"""A study as the page draws it. A call is known by its file's name in the folder, and its part."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from mom_cli.render.review import findings, wording
from mom_cli.render.review.outline import Line
from mom_cli.web.study.folder import Folder
from mom_cli.web.study.queue import suggestions_in
from mom_cli.web.wording import for_the_page
from mom_core import MomError, Quote, Review, Summary, load_plugins

Json = dict[str, Any]

_SHOWN_ELSEWHERE = ("Takeaway", "Left out")
_LONGEST_OPENING = 110


def message_for(message: str, folder: Folder) -> str:
    return for_the_page(folder.without_its_path(message))


def study_view(summary: Summary, folder: Folder) -> Json:
    sections = sections_view(summary, folder) if summary.reviews else []
    named_reviews = zip(summary.reviews, summary.names, strict=True)
    return {
        "folder": str(folder.path),
        "exists": folder.path.is_dir(),
        "title": findings.title(summary) if len(summary.people) > 1 else wording.people(1),
        "takeaway": summary.takeaway,
        "guide": summary.guide and folder.name_of(summary.guide),
        "model": _state_of_the_model(summary),
        "sections": [section for section in sections if section["title"] not in _SHOWN_ELSEWHERE],
        "problems": [
            message_for(problem.message, folder)
            for problem in summary.problems
            if not problem.path and folder.decisions()
        ],
        "themes": [theme.name for theme in summary.themes],
        "assumptions": [assumption.name for assumption in summary.assumptions],
        "in_guide": [claim.name for claim in summary.assumptions if claim.is_in_guide],
        "calls": [_call_view(review, person, folder) for review, person in named_reviews],
        "others": list(_other_files(summary, folder)),
        "queue": [
            item._asdict() | {"quote": quote_view(item.quote)} for item in suggestions_in(summary)
        ],
    }


def _state_of_the_model(summary: Summary) -> str:
    models = [listener for listener in load_plugins().listeners if listener.name == "model"]
    if not models:
        return "not installed"
    why_not_ready = models[0].why_not_ready
    # A damaged model gives way to the phrases, and setting it up again mends it.
    has_given_way = summary.listeners == ("phrases",)
    return "not set up" if has_given_way or (why_not_ready and why_not_ready()) else "ready"


def sections_view(summary: Summary, folder: Folder) -> list[Json]:
    return [
        {
            "title": section.title,
            "tally": section.tally,
            "note": section.note,
            "shown": section.shown,
            "lines": [_line_view(line, folder) for line in section.lines],
        }
        for section in findings.sections(summary)
    ]


def _line_view(line: Line, folder: Folder) -> Json:
    text = line.lead if line.tally else line.text
    return {
        "text": message_for(text, folder) if line.is_message else text,
        "tally": line.tally,
        "quote": line.quote and quote_view(line.quote),
        "source": line.source,
        "aside": line.aside,
        "tone": line.tone,
        "inside": [_line_view(inner, folder) for inner in line.inside],
    }


def quote_view(quote: Quote) -> Json:
    return {
        "id": quote.id,
        "said": wording.quoted(quote.text, is_note=quote.is_note),
        "person": quote.person,
        "question": quote.question and wording.ending(quote.question, 300),
        "kind": quote.kind,
    }


def _key_of(review: Review, folder: Folder) -> str:
    name = folder.name_of(review.path)
    return f"{name} #{review.part}" if review.part else name


def _call_view(review: Review, person: str, folder: Folder) -> Json:
    answers = (turn.text for turn in review.turns if turn.role != "interviewer")
    speakers = [turn.speaker for turn in review.turns if turn.speaker]
    return {
        "key": _key_of(review, folder),
        "name": folder.name_of(review.path),
        "part": review.part,
        "person": person,
        "named": review.person or "",
        "verdict": review.verdict or "",
        "glance": wording.glance(review),
        "opening": wording.shortened(max(answers, key=len, default=""), _LONGEST_OPENING),
        "speakers": list(dict.fromkeys(speakers)),
        "interviewers": review.interviewers,
    }


def _other_files(summary: Summary, folder: Folder) -> Iterator[Json]:
    """Every file that is not counted, with the reason, so that none is dropped in silence."""
    accounted = {folder.name_of(review.path) for review in summary.reviews}
    accounted.add(folder.name_of(summary.guide or "."))

    def other(name: str, why: str, state: str, part: int | None = None) -> Json:
        accounted.add(name)
        why = message_for(why, folder)
        return {
            "name": name,
            "part": part,
            "why": why,
            "state": state,
            "is_ours": name in folder.added,
        }

    for path, part in summary.set_aside:
        yield other(folder.name_of(path), "You left it out.", "set aside", part)
    for state, messages in (("no call", summary.left_out), ("unread", summary.problems)):
        for message in messages:
            if message.path and folder.name_of(message.path) not in accounted:
                yield other(folder.name_of(message.path), message.message, state)
    for message in summary.unread:
        if message.path and folder.name_of(message.path) not in accounted:
            yield other(folder.name_of(message.path), message.message, "unread")
    for name in folder.added:
        if name not in accounted and folder.file(name).exists():
            why = "not read yet; if it stays here, save it as Word, PDF or plain text"
            yield other(name, why, "unread")


def transcript_view(summary: Summary, folder: Folder, call: str) -> Json:
    """`call` is a call's key, or the id of one of its sentences."""
    for review in summary.reviews:
        if _key_of(review, folder) == call or any(said.id == call for said in review.sentences):
            return {"key": _key_of(review, folder), "turns": list(_turn_views(review))}
    raise MomError("that call is not in the study any more")


def _turn_views(review: Review) -> Iterator[Json]:
    signals = {signal.id: signal for signal in review.signals}
    flagged = {exchange.turn: exchange.result for exchange in review.flagged}
    ties: dict[str, list[Json]] = {}
    for tie in review.ties:
        shown = {"relation": tie.relation, "name": tie.name, "by": tie.by}
        ties.setdefault(tie.sentence, []).append(shown)
    for number, sentences in groupby(review.sentences, lambda sentence: sentence.turn):
        turn = review.turns[number]
        views = []
        for sentence in sentences:
            signal = signals.get(sentence.id)
            views.append(
                {
                    "id": sentence.id,
                    "text": sentence.text,
                    "place": wording.place(sentence.location),
                    "role": sentence.role,
                    "kind": signal and signal.kind,
                    "problem": bool(signal and signal.problem),
                    "by": signal and signal.by,
                    "ties": ties.get(sentence.id, []),
                }
            )
        fault = flagged[number].violations[0].explanation if number in flagged else None
        yield {"speaker": turn.speaker, "role": turn.role, "fault": fault, "sentences": views}
