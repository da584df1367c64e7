"""All that the page can ask for: JSON in, JSON out. Nothing here knows of HTTP, or opens a user's file."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import attrs

from mom_cli.render import marking
from mom_cli.render.review import html
from mom_cli.render.review.summary import Summary
from mom_cli.web.drafts import Item, as_markdown, as_word, items_of
from mom_core import FileReport, Linter, LintResult, Message, MomError, Question, Study

Json = dict[str, Any]


@lru_cache(maxsize=8)
def _linter(*packs: str) -> Linter:
    """It reads no configuration and asks no model."""
    optional = {each.name for each in Linter().known_packs if each.rules}
    return Linter(enable=packs, disable=optional - {*packs, "spec"}, ignore=["llm-judge"])


def _lint(file: Json) -> FileReport:
    return _linter("extended").lint_text(b64decode(file["data"]), path=file["name"])


def options() -> Json:
    linter = Linter()
    packs = [each for each in linter.known_packs if each.rules and each.name != "spec"]
    return {
        "packs": [
            {"name": each.name, "description": each.description, "on": each.default}
            for each in packs
        ]
    }


def read(file: Json) -> Json:
    report = _lint(file)
    return {
        "items": [attrs.asdict(each) for each in items_of(report)],
        "is_call": bool(report.script.transcript),
        "notices": [*report.script.doubts],
    }


def check(items: list[Json], packs: list[str]) -> Json:
    """The download itself is what is linted, so the two agree."""
    linter, draft = _linter(*packs), [Item(**each) for each in items]
    report = linter.lint_text(as_markdown(draft), path="script.md")
    read = {(question.location.line or 1) // 2: result for question, result in report}
    verdicts = [
        _verdict(read.get(at) or linter.lint_question(each.text), each, is_read=at in read)
        if each.kind == "question" or (at in read and read[at].violations)
        else None
        for at, each in enumerate(draft)
    ]
    advice = [
        {"rule": e.rule, "explanation": e.explanation, "suggestion": e.suggestion}
        for e in report.findings
    ]
    return {
        "verdicts": verdicts,
        "advice": advice,
        "read": len(read),
        "doubts": len(report.script.doubts),
    }


def _verdict(result: LintResult, item: Item, *, is_read: bool) -> Json:
    found = result.violations or result.kept
    better = marking.rewording(result.question, found)
    is_kept = bool(found) and (bool(item.directive and not item.rules) or not result.violations)
    return {
        "state": "kept" if is_kept else marking.severity(result) if found else "clean",
        "pieces": marking.pieces(result.question, (each.span for each in found), shorten=False),
        "reasons": [*map(marking.explained, marking.by_rule(found))],
        "suggestion": None if is_kept else marking.suggestion(found),
        "reworded": better and _reworded(item.text, result.question, *better),
        "is_stock": better is not None and better[2] in _stock_suggestions(),
        "unread": bool(found) and not is_read,
    }


def _reworded(written: str, asked: str, start: int, end: int, better: str) -> str:
    """A number or a note beside the question stays."""
    sentence = asked[start:end]
    return (
        written.replace(sentence, better, 1)
        if sentence in written
        else asked[:start] + better + asked[end:]
    )


@cache
def _stock_suggestions() -> set[str | None]:
    return {rule.suggestion for rule in Linter().rules()}


def download(items: list[Json], suffix: str) -> Json:
    draft = [Item(**each) for each in items]
    return {
        "data": b64encode(
            as_word(draft) if suffix == "docx" else as_markdown(draft).encode()
        ).decode()
    }


def review(calls: list[Json], guide: Json | None) -> Json:
    reviews, listed, problems = [], list[Json](), []
    for call in calls:
        try:
            chosen = [call["interviewer"]] if call.get("interviewer") else []
            made = _linter("extended").review_text(
                b64decode(call["data"]), path=call["name"], interviewers=chosen
            )
        except MomError as error:
            listed.append({"problem": str(error)})
            problems.append(Message(None, str(error)))
            continue
        reviews.append(made)
        speakers = dict.fromkeys(turn.speaker for turn in made.turns if turn.speaker)
        listed.append({"speakers": [*speakers], "interviewers": made.interviewers})
    study, guide_problem = None, None
    try:
        study = Study.of(_questions(guide), reviews) if guide else None
    except MomError as error:
        guide_problem = str(error)
    page = html.render(Summary(reviews, study, problems, ())) if reviews else None
    return {"calls": listed, "guide_problem": guide_problem, "page": page}


def _questions(guide: Json) -> list[Question]:
    if not (script := _lint(guide).script).questions:
        raise MomError(f"{guide['name']}: no questions were found in this guide")
    return [*script.questions]


FUNCTIONS: dict[str, Callable[..., Json]] = {
    each.__name__: each for each in (options, read, check, download, review)
}


def call(name: str, arguments: object) -> Json:
    """A function's result, or {"error": one line}."""
    try:
        if name not in FUNCTIONS or not isinstance(arguments, dict):
            raise MomError("there is no such function, or its arguments are not an object")
        return FUNCTIONS[name](**arguments)
    except MomError as error:
        return {"error": str(error)}
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        return {
            "error": f"the request was not understood ({type(error).__name__}); reload the page"
        }
