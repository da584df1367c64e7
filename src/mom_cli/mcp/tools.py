"""The tools for questions and reviews. The docstring of each is what the assistant is told."""

from typing import Annotated, Any

from pydantic import Field

import mom_core
from mom_cli.mcp.errors import as_tool_error
from mom_cli.mcp.results import (
    MOST_NOTICES,
    PAGE_SIZE,
    Explained,
    Gate,
    Linted,
    Offset,
    Quote,
    Reviewed,
    Verdict,
    page_of,
    shortened,
)
from mom_cli.mcp.reviews import counts_of, notices_of, summary_of
from mom_cli.mcp.roots import Roots
from mom_cli.render.lint.summary import summary_line
from mom_cli.render.review import wording
from mom_core import Check, Linter, MomError, Rule, Summary

_CHARACTERS_TO_TELL_LANGUAGE = 10_000
_MOST_EXAMPLES = 5
_STATES_WITHOUT_A_VERDICT = ("ERROR", "UNAVAILABLE")


class Tools:
    def __init__(self, roots: Roots) -> None:
        self._roots = roots

    def lint_questions(
        self,
        questions: Annotated[
            list[str], Field(min_length=1, description="The questions, one in each string.")
        ],
        offset: Offset = 0,
    ) -> Linted:
        """Check customer interview questions for hypothetical, leading, opinion and pricing
        wording.
        """
        with as_tool_error():
            linter = self._roots.linter()
            results = linter.lint_script(questions)
        flagged = sum(not result.is_clean for result in results)
        page = page_of(results, offset)
        return Linted(
            summary=f"{flagged} of {len(results)} flagged.{page.note}",
            next_offset=page.next_offset,
            notices=_language_notices(questions, linter),
            questions=[Verdict.of(result) for result in page.items],
            advice=[],
        )

    def lint_file(
        self,
        path: Annotated[
            str,
            Field(
                description="A guide, survey or transcript: Word, PDF, Markdown, text or a table."
            ),
        ],
        offset: Offset = 0,
    ) -> Linted:
        """Check the questions in an interview guide on disk.

        Lists the flagged ones, and what the guide lacks.
        """
        with as_tool_error():
            real_path = self._roots.resolve(path)
            if not real_path.is_file():
                raise MomError(f"{path}: no such file")
            report = self._roots.run().lint(real_path)
            has_results = any(file.results for file in report.files)
            if report.problems and not has_results:
                raise MomError(str(report.problems[0]))
        [file] = report.files
        flagged = [
            Verdict.of(result, question.location.label)
            for question, result in file
            if result.violations
        ]
        page = page_of(flagged, offset)
        messages = [*report.problems, *report.notices]
        return Linted(
            summary=summary_line(report) + page.note,
            next_offset=page.next_offset,
            notices=[told.message for told in messages[:MOST_NOTICES]],
            questions=page.items,
            advice=[f"{found.explanation} Try: {found.suggestion}" for found in file.findings],
        )

    def review_transcripts(
        self,
        paths: Annotated[
            list[str], Field(min_length=1, description="Transcripts, or folders of them.")
        ],
        interviewer: Annotated[
            str | None, Field(description="The interviewer's label, if the guess was wrong.")
        ] = None,
        offset: Offset = 0,
    ) -> Reviewed:
        """Review finished customer calls: who said no or committed, what they do today, and what
        was politeness.
        """
        with as_tool_error():
            run = self._roots.run(interviewer)
            summary = run.summary([self._roots.existing(path) for path in paths])
            if not summary.reviews:
                raise MomError(str(summary.problems[0]))
        page = page_of(_quotes(summary), offset)
        return Reviewed(
            summary=summary_of(summary) + page.note,
            next_offset=page.next_offset,
            notices=notices_of(summary),
            findings=counts_of(summary),
            advice=[technique.advice.text for technique in summary.techniques],
            quotes=page.items,
        )

    def preflight(
        self,
        text: Annotated[str, Field(description="The turn that is about to be said.")],
        context: Annotated[
            dict[str, Any] | None,
            Field(
                description=(
                    "Any of required, bindings, forbidden, asked, max_questions and max_words."
                )
            ),
        ] = None,
    ) -> Gate:
        """Decide whether one interviewer's turn may be said now: ALLOW, NOTICE or HOLD, with
        feedback for a rewrite.
        """
        with as_tool_error():
            verdict = mom_core.preflight(text, context, linter=self._roots.linter())
            if verdict.state in _STATES_WITHOUT_A_VERDICT:
                raise MomError(verdict.feedback or verdict.state)
        findings = list(verdict.findings[:PAGE_SIZE])
        return Gate(state=verdict.state, feedback=verdict.feedback, findings=findings)

    def explain_rule(
        self, name: Annotated[str, Field(description="A rule's name, such as hypothetical-if.")]
    ) -> Explained:
        """Explain why one rule flags a question, with examples that it flags and that it passes."""
        with as_tool_error():
            linter = self._roots.linter()
            found: list[Rule | Check] = [*linter.rules(name), *linter.checks(name)]
            if len(found) != 1:
                names = ", ".join(candidate.name for candidate in found)
                raise MomError(f"name one of these: {names}")
        [rule] = found
        return Explained(
            name=rule.name,
            category=rule.category,
            severity=linter.severity(rule),
            explanation=rule.explanation,
            suggestion=rule.suggestion,
            bad=list(rule.bad[:_MOST_EXAMPLES]),
            good=list(rule.good[:_MOST_EXAMPLES]),
        )


def _language_notices(questions: list[str], linter: Linter) -> list[str]:
    """Warns if the questions are in a language that the rules cannot read.

    `lint_script` would pass them as clean. Preflight does look at the language, so it is asked.
    """
    sample = " ".join(questions)[:_CHARACTERS_TO_TELL_LANGUAGE]
    verdict = mom_core.preflight(sample, linter=linter)
    if verdict.state in _STATES_WITHOUT_A_VERDICT:
        return [f"Not checked: {verdict.feedback}"]
    return []


def _quotes(summary: Summary) -> list[Quote]:
    """All that is quoted from the calls, one kind after another."""
    quotes = [
        Quote(
            path=name,
            place=wording.place(signal.location),
            kind=signal.kind,
            text=shortened(signal.text),
            id=signal.id,
            by=signal.by,
            is_note=review.is_notes,
        )
        for review, name in zip(summary.reviews, summary.names, strict=True)
        for signal in review.signals
    ]
    return sorted(quotes, key=lambda quote: list(wording.KINDS).index(quote.kind))
