"""Qualtrics' Loop & Merge, which asks a group's questions once for each row of a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mom_core._model.text import MappedText
from mom_core._readers.json_tree import Record, text_at, value_at

_FIELD = re.compile(r"\$\{lm://Field/(?P<number>\d+)\}")
_MOST_MERGED_CHARACTERS = 1_000_000
"""Rows multiply questions, so a small file could otherwise stand for any amount of text."""


def rows_of(group: Record, questions: Mapping[str | int, Record]) -> list[Record]:
    """Each row holds its fields by their numbers. A group that does not loop has no rows."""
    if value_at(group, "Options", "Looping") not in ("Static", "Question"):
        return []
    options = value_at(group, "Options", "LoopingOptions")
    rows = _by_id(value_at(options, "Static"))
    if value_at(group, "Options", "Looping") == "Question":
        # The loop is over the choices of an earlier question, each of which is a first field.
        choices = value_at(questions.get(text_at(options, "QID")), "Choices")
        for choice_id, choice in _by_id(choices).items():
            rows[choice_id] = rows.get(choice_id, {}) | {"1": text_at(choice, "Display")}
    return list(rows.values())


def _by_id(collection: Any) -> dict[str, Record]:
    """Qualtrics writes an object as a list if its keys count up from 0."""
    if isinstance(collection, list):
        collection = {str(index): member for index, member in enumerate(collection)}
    if not isinstance(collection, dict):
        return {}
    return {key: member for key, member in collection.items() if isinstance(member, dict)}


class Merger:
    """Fills in the fields of one survey."""

    def __init__(self) -> None:
        self._characters = 0

    @property
    def is_exhausted(self) -> bool:
        return self._characters > _MOST_MERGED_CHARACTERS

    def wordings(self, text: MappedText, rows: Sequence[Record]) -> list[MappedText]:
        """Each different way in which a respondent may see the text."""
        numbers = _FIELD.findall(text)
        if not numbers:
            return [text]
        return list(dict.fromkeys(self._merged(text, numbers, rows))) or [text]

    def _merged(
        self, text: MappedText, numbers: list[str], rows: Sequence[Record]
    ) -> Iterator[MappedText]:
        for row in rows:
            self._characters += len(text) + sum(len(text_at(row, number)) for number in numbers)
            if self.is_exhausted:
                return
            yield _filled_in(text, row)


def _filled_in(text: MappedText, row: Record) -> MappedText:
    if whole := _FIELD.fullmatch(text):
        # The question is written in the table, so that is the place to mend it.
        return text_at(row, whole["number"])
    # Plain strings take the place of what they replace, so a question stays in one place.
    return text.substitute(_FIELD, lambda field: str(text_at(row, field["number"])))
