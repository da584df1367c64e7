"""Five read-only tools and one prompt."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

import mom_core
from mom_cli.mcp.results import Explained, Gate, Linted, Quote, Reviewed, Verdict, page, shortened
from mom_cli.render.lint.summary import summary_line
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Summary
from mom_core import Linter, MomError, Options, Run

_SAMPLE = 10_000  # Characters, from which the language is told.
_Offset = Annotated[
    int, Field(ge=0, description="Where to start: the next_offset of the result before.")
]
_MOST_EXAMPLES, _MOST_NOTICES = 5, 20


@contextmanager
def _as_tool_error() -> Iterator[None]:
    try:
        yield
    except (MomError, OSError, ValueError) as error:
        raise ToolError(str(error)) from None


class _Tools:
    def __init__(self, roots: list[str]) -> None:
        self._roots = [Path(os.path.realpath(each)) for each in roots]
        if absent := [
            name for name, root in zip(roots, self._roots, strict=True) if not root.is_dir()
        ]:
            raise MomError(f"{absent[0]}: no such folder")

    def _allowed(self, path: str | Path) -> Path:
        real = Path(os.path.realpath(self._roots[0] / path))
        if not any(map(real.is_relative_to, self._roots)):
            raise MomError(f"{path} is outside the folders that this server may read")
        return real

    def _run(self, interviewer: str | None = None) -> Run:
        """Settings come from the first root alone: looking upward for them would leave the roots."""
        config = self._roots[0] / "mom.toml"
        return Run(
            Options(
                config=str(self._allowed(config)) if config.is_file() else None,
                isolated=not config.is_file(),
                ignore=["llm-judge"],
                interviewers=[interviewer] if interviewer else [],
            )
        )

    def _linter(self) -> Linter:
        return self._run().linter(self._roots[0])

    def _files(self, path: str) -> list[Path]:
        """A folder is listed here, so that a link inside it cannot lead out."""
        if not (real := self._allowed(path)).exists():
            raise MomError(f"{path}: no such file or directory")
        if not real.is_dir():
            return [real]
        suffixes = {
            e
            for reader in mom_core.load_plugins().readers
            if reader.in_folders
            for e in reader.suffixes
        }
        found = (Path(folder, name) for folder, _, names in os.walk(real) for name in names)
        visible = (
            each
            for each in found
            if not any(part.startswith(".") for part in each.relative_to(real).parts)
        )
        return [
            self._allowed(each)
            for each in sorted(visible)
            if each.suffix.lower() in suffixes and each.is_file()
        ]

    def lint_questions(
        self,
        questions: Annotated[
            list[str], Field(min_length=1, description="The questions, one in each string.")
        ],
        offset: _Offset = 0,
    ) -> Linted:
        """Check customer interview questions for hypothetical, leading, opinion and pricing wording."""
        with _as_tool_error():
            results = (linter := self._linter()).lint_script(questions)
        # Single questions are linted whatever their language, so preflight is asked whether they could be.
        tried = mom_core.preflight(" ".join(questions)[:_SAMPLE], linter=linter)
        notices = [f"Not checked: {tried.feedback}"] * (tried.exit_code > 1)
        shown, following, more = page(results, offset)
        summary = f"{sum(not each.is_clean for each in results)} of {len(results)} flagged.{more}"
        return Linted(
            summary=summary,
            next_offset=following,
            notices=notices,
            questions=[*map(Verdict.of, shown)],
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
        offset: _Offset = 0,
    ) -> Linted:
        """Check the questions in an interview guide on disk. Lists the flagged ones, and what the guide lacks."""
        with _as_tool_error():
            allowed = self._allowed(path)
            if not allowed.is_file():
                raise MomError(f"{path}: no such file")
            report = self._run().lint(allowed)
            if report.problems and not any(file.results for file in report.files):
                raise MomError(str(report.problems[0]))
        [file] = report.files
        flagged = [
            Verdict.of(result, question.location.label)
            for question, result in file
            if result.violations
        ]
        shown, following, more = page(flagged, offset)
        return Linted(
            summary=summary_line(report) + more,
            next_offset=following,
            notices=[each.message for each in (*report.problems, *report.notices)[:_MOST_NOTICES]],
            questions=list(shown),
            advice=[f"{each.explanation} Try: {each.suggestion}" for each in file.findings],
        )

    def review_transcripts(
        self,
        paths: Annotated[
            list[str], Field(min_length=1, description="Transcripts, or folders of them.")
        ],
        interviewer: Annotated[
            str | None, Field(description="The interviewer's label, if the guess was wrong.")
        ] = None,
        offset: _Offset = 0,
    ) -> Reviewed:
        """Review finished customer calls: who said no or committed, what they do today, and what was politeness."""
        with _as_tool_error():
            run = self._run(interviewer)
            if not (reviews := run.review([file for path in paths for file in self._files(path)])):
                raise MomError(str(run.problems[0]))
        summary = Summary(reviews, None, run.problems, run.notices)
        quotes = [
            Quote(
                path=call.name,
                place=wording.place(each.location),
                kind=kind,
                text=shortened(each.text),
            )
            for kind in wording.KINDS
            for call in summary.calls
            for each in wording.of_kind(call.review, kind)
        ]
        shown, following, more = page(quotes, offset)
        return Reviewed(
            summary=f"Calls reviewed: {len(reviews)}. Other files, which the notices name: {len(run.problems)}.{more}",
            next_offset=following,
            notices=[*map(str, [*run.problems, *run.notices][:_MOST_NOTICES])],
            findings=[f"{each.title}: {each.tally}" for each in summary.findings()],
            advice=[
                f"{each.text} ({call.name}, {wording.place(each.location)})"
                for call, each, _ in summary.steps()
            ],
            quotes=list(shown),
        )

    def preflight(
        self,
        text: Annotated[str, Field(description="The turn that is about to be said.")],
        context: Annotated[
            dict[str, Any] | None,
            Field(
                description="Any of required, bindings, forbidden, asked, max_questions and max_words."
            ),
        ] = None,
    ) -> Gate:
        """Decide whether one interviewer's turn may be said now: ALLOW, NOTICE or HOLD, with feedback for a rewrite."""
        with _as_tool_error():
            verdict = mom_core.preflight(text, context, linter=self._linter())
            if verdict.state in ("ERROR", "UNAVAILABLE"):
                raise MomError(verdict.feedback or verdict.state)
        return Gate(
            state=verdict.state,
            feedback=verdict.feedback,
            findings=list(page(verdict.findings, 0)[0]),
        )

    def explain_rule(
        self, name: Annotated[str, Field(description="A rule's name, such as hypothetical-if.")]
    ) -> Explained:
        """Explain why one rule flags a question, with examples that it flags and that it passes."""
        with _as_tool_error():
            linter = self._linter()
            found: list[mom_core.Rule | mom_core.Check] = [
                *linter.rules(name),
                *linter.checks(name),
            ]
            if len(found) != 1:
                raise MomError(f"name one of these: {', '.join(each.name for each in found)}")
        [rule] = found
        fields = {
            key: getattr(rule, key) for key in ("name", "category", "explanation", "suggestion")
        }
        return Explained(
            **fields,
            severity=linter.severity(rule),
            bad=[*rule.bad[:_MOST_EXAMPLES]],
            good=[*rule.good[:_MOST_EXAMPLES]],
        )


def draft_guide(
    topic: Annotated[str, Field(description="Whom you will talk to, and what you need to learn.")],
) -> str:
    """Draft a customer interview guide, check it, and revise it."""
    return (
        f"Draft a customer interview guide on this topic: {topic}\n\n"
        "1. Write eight to twelve questions about what they did the last time, what they have tried and what it cost "
        "them. Leave the idea out. End by asking for an introduction or a next step.\n"
        "2. Call lint_questions with the questions.\n"
        "3. Rewrite each flagged question, and call it again. Do this at most three times.\n"
        "4. Show the guide, and say which questions are still flagged and why."
    )


def server_for(roots: list[str]) -> MCPServer:
    server, tools = MCPServer("mom", version=version("mom-cli"), log_level="WARNING"), _Tools(roots)
    marks = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    for each in (
        tools.lint_questions,
        tools.lint_file,
        tools.review_transcripts,
        tools.preflight,
        tools.explain_rule,
    ):
        server.tool(annotations=marks)(each)
    server.prompt()(draft_guide)
    return server
