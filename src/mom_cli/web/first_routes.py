"""The routes of the first page. Today's page does not use them, but users' programs may."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cache
from typing import Any

import attrs

from mom_cli.guides.drafts import Item, as_markdown, as_word, item_index, items_of
from mom_cli.render import marking
from mom_cli.render.review import html
from mom_cli.web.guides import PACK_FOR_FILES, linter_with
from mom_core import (
    FileReport,
    Linter,
    LintResult,
    Message,
    MomError,
    Question,
    Review,
    Script,
    Summary,
)

Json = dict[str, Any]


def _lint(file: Json) -> FileReport:
    return linter_with(PACK_FOR_FILES).lint_text(b64decode(file["data"]), path=file["name"])


def read(file: Json) -> Json:
    """A file as the items of a draft."""
    report = _lint(file)
    return {
        "items": [attrs.asdict(item) for item in items_of(report)],
        "is_call": bool(report.script.transcript),
        "notices": list(report.script.doubts),
    }


def check(items: list[Json], packs: list[str]) -> Json:
    """A verdict on each item of a draft, and advice on the whole.

    The draft is linted as the Markdown that would be downloaded, so `mom lint` agrees later.
    """
    linter = linter_with(*packs)
    draft = [Item(**fields) for fields in items]
    report = linter.lint_text(as_markdown(draft), path="script.md")
    result_of_item = {item_index(question.location): result for question, result in report}
    verdicts = [
        _verdict(item, result_of_item.get(index), linter) for index, item in enumerate(draft)
    ]
    advice = [
        {"rule": finding.rule, "explanation": finding.explanation, "suggestion": finding.suggestion}
        for finding in report.findings
    ]
    return {
        "verdicts": verdicts,
        "advice": advice,
        "read": len(result_of_item),
        "doubts": len(report.script.doubts),
    }


def _verdict(item: Item, result: LintResult | None, linter: Linter) -> Json | None:
    """`result` is None for an item that `mom lint` would skip in the download.

    A question gets a verdict even so. A heading or a note gets one only if lint would flag it.
    """
    is_flagged = result is not None and not result.is_clean
    if item.kind != "question" and not is_flagged:
        return None
    is_skipped = result is None
    if result is None:
        result = linter.lint_question(item.text)
    matches = result.violations or result.kept
    spans = [violation.span for violation in matches]
    state = _state(item, result)
    return {
        "state": state,
        "pieces": marking.pieces(result.question, spans, shorten=False),
        "reasons": [marking.explained(violation) for violation in marking.by_rule(matches)],
        "suggestion": None if state == "kept" else result.suggestion,
        "reworded": _reworded(item.text, result),
        "is_stock": result.suggestion is not None and result.suggestion in _stock_suggestions(),
        "unread": is_skipped and bool(matches),
    }


def _state(item: Item, result: LintResult) -> str:
    """One of "clean" and "kept", or else the worst severity."""
    if result.is_clean:
        return "kept" if result.kept else "clean"
    # A skipped question is linted alone, without its keep, so the result does not show that keep.
    keeps_every_rule = item.directive and not item.rules
    return "kept" if keeps_every_rule else marking.severity(result)


def _reworded(written: str, result: LintResult) -> str | None:
    """What is `written` may have a number or a note beside the question, and those stay."""
    if result.reworded and result.question in written:
        return written.replace(result.question, result.reworded, 1)
    return result.reworded


@cache
def _stock_suggestions() -> set[str | None]:
    """The suggestions that rules give for any question, without using its words."""
    return {rule.suggestion for rule in Linter().rules()}


def download(items: list[Json], suffix: str) -> Json:
    draft = [Item(**fields) for fields in items]
    data = as_word(draft) if suffix == "docx" else as_markdown(draft).encode()
    return {"data": b64encode(data).decode()}


def review(calls: list[Json], guide: Json | None) -> Json:
    """The page of a review, and for each call its speakers or why it could not be read."""
    reviews: list[Review] = []
    problems = []
    outcomes: list[Json] = []
    for file in calls:
        try:
            reviewed = _review_call(file)
        except MomError as error:
            problems.append(Message(None, str(error)))
            outcomes.append({"problem": str(error)})
        else:
            reviews += reviewed
            outcomes.append(_who_spoke(reviewed))
    unread = [Message(its.path, doubt) for its in reviews for doubt in its.unread]
    questions: Sequence[Question] = ()
    guide_problem = None
    if guide:
        try:
            script = _guide(guide)
        except MomError as error:
            guide_problem = str(error)
        else:
            questions = script.questions
            unread += [Message(script.path, doubt) for doubt in script.doubts]
    summary = attrs.evolve(
        Summary.of(reviews, guide=questions),
        problems=tuple(problems),
        unread=tuple(dict.fromkeys(unread)),
    )
    page = html.render(summary) if reviews else None
    return {"calls": outcomes, "guide_problem": guide_problem, "page": page}


def _review_call(file: Json) -> list[Review]:
    interviewer = file.get("interviewer")
    return linter_with(PACK_FOR_FILES).reviews_in_text(
        b64decode(file["data"]),
        path=file["name"],
        interviewers=[interviewer] if interviewer else [],
    )


def _who_spoke(reviews: list[Review]) -> Json:
    speakers = [turn.speaker for review in reviews for turn in review.turns if turn.speaker]
    interviewers = [name for review in reviews for name in review.interviewers]
    return {
        "speakers": list(dict.fromkeys(speakers)),
        "interviewers": list(dict.fromkeys(interviewers)),
    }


def _guide(file: Json) -> Script:
    script = _lint(file).script
    if not script.questions:
        raise MomError(f"{file['name']}: no questions were found in this guide")
    return script
