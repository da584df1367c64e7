"""The tools that work on a study. The docstring of each is what the assistant is told about it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from mom_cli.mcp.errors import as_tool_error
from mom_cli.mcp.results import (
    PAGE_SIZE,
    CallOfStudy,
    FoundSentence,
    NumberedSentence,
    Offset,
    ReadCall,
    ReadStudy,
    Searched,
    Suggested,
    Topic,
    page_of,
    shortened,
)
from mom_cli.mcp.reviews import counts_of, notices_of, summary_of
from mom_cli.mcp.roots import Roots
from mom_core import Evidence, Marking, MomError, Review, StudyFolder, Summary

_Folder = Annotated[str, Field(description="The folder with the calls.")]
_Kind = Literal[
    "objection", "commitment", "problem", "fact", "practice", "request", "compliment", "fluff",
    "none",
]  # fmt: skip


class Suggestion(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(description="A sentence's id, from read_call or search_study.")
    kind: _Kind | None = Field(None, description="`none` says that its present kind is wrong.")
    problem: bool | None = Field(None, description="Whether it names a problem of theirs.")
    themes: list[str] = Field([], description="Problems that it shows. A new name starts a theme.")
    supports: list[str] = Field([], description="Assumptions that it bears out, in their words.")
    contradicts: list[str] = Field([], description="Assumptions that it tells against.")


class StudyTools:
    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._lock = threading.Lock()

    def read_study(self, folder: _Folder = ".", offset: Offset = 0) -> ReadStudy:
        """Summarise a folder of customer calls: its calls, themes, assumptions and reactions."""
        with self._study(folder) as study:
            summary = _summary_with_calls(study)
        calls = [
            CallOfStudy(path=self._shown(review.path), part=review.part, person=person)
            for review, person in zip(summary.reviews, summary.names, strict=True)
        ]
        page = page_of(calls, offset)
        return ReadStudy(
            summary=summary_of(summary) + page.note,
            next_offset=page.next_offset,
            notices=notices_of(summary),
            takeaway=summary.takeaway,
            findings=counts_of(summary),
            themes=[_topic(theme.name, theme.evidence) for theme in summary.themes],
            assumptions=[
                _topic(item.name, item.supported_by, item.contradicted_by, item.only_talk)
                for item in summary.assumptions
            ],
            calls=page.items,
        )

    def read_call(
        self,
        path: Annotated[str, Field(description="A call's path, as read_study gives it.")],
        part: Annotated[int, Field(ge=1, description="Which call, in a file of several.")] = 1,
        folder: Annotated[
            str | None, Field(description="The folder with the calls, if not the call's own.")
        ] = None,
        offset: Offset = 0,
    ) -> ReadCall:
        """Read one customer call as numbered sentences, each with its id, speaker and kind."""
        with as_tool_error():
            real_path = self._roots.existing(path)
            if not real_path.is_file():
                raise MomError(f"{path} is a folder; read_study lists its calls")
        # An id depends on where the study is, so the call is read as a part of it.
        with self._study(folder or str(real_path.parent)) as study:
            summary = study.summary()
            review = _review_at(real_path, part, summary)
        page = page_of(_numbered(review), offset)
        what = "Notes, which may paraphrase" if review.is_notes else "A transcript"
        return ReadCall(
            summary=f"{what}. Sentences: {len(review.sentences)}.{page.note}",
            next_offset=page.next_offset,
            notices=notices_of(summary),
            sentences=page.items,
        )

    def search_study(
        self,
        words: Annotated[str, Field(min_length=1, description="A few words on the subject.")],
        folder: _Folder = ".",
        offset: Offset = 0,
    ) -> Searched:
        """Find the interviewees' sentences that best fit some words, across a folder of calls."""
        with self._study(folder) as study:
            quotes = study.find(words)
            unread = study.unread
        page = page_of(quotes, offset)
        return Searched(
            summary=f"Sentences found: {len(quotes)}.{page.note}",
            next_offset=page.next_offset,
            notices=list(map(str, unread)),
            sentences=[
                FoundSentence(
                    id=quote.id,
                    path=self._shown(quote.path),
                    person=quote.person,
                    text=shortened(quote.text),
                    question=quote.question and shortened(quote.question),
                    kind=quote.kind,
                    is_note=quote.is_note,
                )
                for quote in page.items
            ],
        )

    def suggest_marks(
        self,
        marks: Annotated[
            list[Suggestion], Field(min_length=1, description="One for each sentence.")
        ],
        folder: _Folder = ".",
    ) -> Suggested:
        """Store kinds, themes and evidence on assumptions as suggestions for a person to confirm.

        It saves all of them or none, and never changes what a person has decided.
        """
        markings = [Marking(mark.id, **mark.model_dump(exclude={"id"})) for mark in marks]
        with self._study(folder) as study:
            sentences = study.mark(*markings, by="assistant")
        return Suggested(
            summary=f"Suggestions stored: {len(sentences)}. They count as confirmed only once a "
            "person marks them.",
            sentences=[shortened(sentence) for sentence in sentences[:PAGE_SIZE]],
        )

    @contextmanager
    def _study(self, folder: str) -> Iterator[StudyFolder]:
        """Tools may run at the same time, and a study is for one thread at a time."""
        with self._lock, as_tool_error():
            yield self._roots.study(self._roots.existing(folder))

    def _shown(self, path: str) -> str:
        return os.path.relpath(path, self._roots.resolve("."))


def _summary_with_calls(study: StudyFolder) -> Summary:
    summary = study.summary()
    if not summary.reviews:
        raise MomError(str(summary.problems[0]))
    return summary


def _review_at(file: Path, part: int, summary: Summary) -> Review:
    for review in summary.reviews:
        if file.samefile(review.path) and (review.part or 1) == part:
            return review
    for cause in (*summary.left_out, *summary.problems):
        if cause.path and os.path.realpath(cause.path) == str(file):
            raise MomError(f"{file.name}: {cause.message}")
    raise MomError(f"{file.name} is no call of this study, or has no part {part}")


def _topic(name: str, *sides: Evidence) -> Topic:
    ids = [quote.id for evidence in sides for quote in evidence.quotes]
    return Topic(name=name, quotes=len(ids), best_ids=ids[:PAGE_SIZE])


def _numbered(review: Review) -> list[NumberedSentence]:
    signals = {signal.id: signal for signal in review.signals}
    sentences = []
    for number, sentence in enumerate(review.sentences, 1):
        signal = signals.get(sentence.id)
        numbered = NumberedSentence(
            n=number,
            id=sentence.id,
            role=sentence.role,
            text=shortened(sentence.text),
            kind=signal.kind if signal else None,
            by=signal.by if signal else None,
        )
        sentences.append(numbered)
    return sentences
