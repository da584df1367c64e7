"""A guide as the page holds it, and the edits that turn the user's file into that."""

from collections.abc import Iterator, Sequence
from typing import Literal

import attrs
from attrs.validators import instance_of, optional

from mom_cli.guides.decisions import reason_for
from mom_cli.guides.drafts import Item, passages_of
from mom_core import Edit, FileReport, Question


@attrs.frozen(kw_only=True)
class Row(Item):
    id: str = attrs.field(validator=instance_of(str))
    source: int | None = attrs.field(default=None, validator=optional(instance_of(int)))
    """Which question of the user's file it started as."""

    @property
    def words(self) -> str:
        return " ".join(self.text.split())

    @property
    def is_asked(self) -> bool:
        return self.kind == "question" and bool(self.words)


def rows_of(file: FileReport, *, is_draft: bool) -> list[Row]:
    """A keep that is in the user's own file stays there, so its row does not repeat it."""
    numbers = {id(question): number for number, question in enumerate(file.script.questions)}
    rows = []
    for index, (item, passage) in enumerate(passages_of(file)):
        row = Row(**attrs.asdict(item), id=f"r{index}")
        if not is_draft:
            row = attrs.evolve(row, source=numbers.get(id(passage)), keep="", rules="")
        rows.append(row)
    return rows


def edits_for(rows: Sequence[Row], original: FileReport) -> Iterator[tuple[Row | None, Edit]]:
    """Each comes with its row, unless it removes one."""
    questions = original.script.questions
    staying = {row.source: row for row in rows if row.source is not None and row.is_asked}
    for number, (question, result) in enumerate(original):
        row = staying.get(number)
        if row is None:
            yield None, Edit(question.location, question.text, "", why=reason_for(result))
        elif row.words != question.text or row.keep:
            yield row, _edit(question, row, why=reason_for(result))
    first_under = _first_question_under_each_heading(original)
    anchor: Question = questions[0]
    side: Literal["before", "after"] = "before"
    for row in rows:
        if row.id in first_under:
            anchor, side = first_under[row.id], "before"
        elif row.source is not None and staying.get(row.source) is row:
            anchor, side = questions[row.source], "after"
        elif row.is_asked:
            yield row, attrs.evolve(_edit(anchor, row), insert=side)


def _first_question_under_each_heading(original: FileReport) -> dict[str, Question]:
    """By the heading's id. A new question goes before it, even if that one is being removed."""
    first_under = {}
    heading = None
    for row in rows_of(original, is_draft=False):
        if row.kind == "heading":
            heading = row.id
        elif heading and row.source is not None:
            first_under[heading] = original.script.questions[row.source]
            heading = None
    return first_under


def _edit(question: Question, row: Row, why: str = "") -> Edit:
    rules = row.rules.split()
    return Edit(question.location, question.text, row.words, keep=row.keep, rules=rules, why=why)
