"""A guide as the page holds it, and the edits that turn the user's file into that."""

from collections.abc import Iterator, Sequence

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
    anchors = {row.id: questions[number] for number, row in staying.items()}
    for index, row in enumerate(rows):
        if row.is_asked and row.id not in anchors:
            yield row, _insertion(index, rows, anchors, questions[-1])


def _insertion(
    index: int, rows: Sequence[Row], anchors: dict[str, Question], fallback: Question
) -> Edit:
    """It follows the question above it. Right under a heading, it comes before the one below."""
    above = [row for row in rows[:index] if row.id in anchors or row.kind == "heading"]
    below = [row for row in rows[index:] if row.id in anchors or row.kind == "heading"]
    is_under_a_question = bool(above) and above[-1].id in anchors
    if not is_under_a_question and below and below[0].id in anchors:
        return attrs.evolve(_edit(anchors[below[0].id], rows[index]), insert="before")
    earlier = [anchors[row.id] for row in above if row.id in anchors]
    return attrs.evolve(_edit(earlier[-1] if earlier else fallback, rows[index]), insert="after")


def _edit(question: Question, row: Row, why: str = "") -> Edit:
    rules = row.rules.split()
    return Edit(question.location, question.text, row.words, keep=row.keep, rules=rules, why=why)
