"""Reads a table of notes that has a row, or a column, for each person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.columns import kind_of
from mom_core._script.passages import ABOUT_THE_STUDY, HEADING, Passage, merged
from mom_core._script.people import opening
from mom_core._script.people.parts import Parted
from mom_core._script.people.titles import KNOWN_NAMES, titles_in
from mom_core._script.tables.answers import as_notes
from mom_core._script.tables.grid import Cell, Column, rows_in

_Line = dict[Column, Cell]
"""A row by its columns, or a column by its rows. It has only the cells that hold text."""

_SHARE_OF_THE_FILE = 0.4
_FEWEST_WORDS_PER_PERSON = 10
"""With fewer, it is a list of whom the team met, and not of what they said."""
_FEWEST_WORDS_IN_A_ROSTER = 30
"""It takes this many where a column is called "Email" or "Status"."""
_ROWS_SEARCHED_FOR_HEADER = 8
_FEWEST_QUESTIONS_IN_A_SURVEY = 2
_PARTS_OF_AN_ADDRESS = 3
"""The table, the row and the column."""


class _Way(NamedTuple):
    """One way to read a table as people."""

    labels: _Line
    people: dict[str, _Line]
    """By name. A line here is without the cell of the name."""
    is_labelled: bool
    """The names have a label such as "Name"."""
    known: int
    """How many of them are plainly people's."""


def by_table(passages: Sequence[Passage], language: Language) -> Parted | None:
    """The file in people's parts, if such a table is the bulk of it."""
    rows = _from_the_header_down(_main_table(passages, language), language)
    ways = [way for way in _ways_to_read(rows, language) if way]
    if not ways:
        return None
    first_cell = next(iter(rows[0].values()))
    above = passages[: passages.index(first_cell.lines[0])]
    if opening.is_plainly_one_persons(above, language) or opening.has_notes(above, language):
        return None
    way = max(ways, key=lambda way: (way.is_labelled and way.known > 0, way.known))
    notes: list[Passage] = []
    in_parts = set()
    for name, line in way.people.items():
        notes += _notes(way.labels, line, name, language)
        in_parts.update(_addresses(line))
    labels = set(_addresses(way.labels))
    others = [
        passage._replace(skip=HEADING if passage.address in labels else ABOUT_THE_STUDY, sure=True)
        for passage in passages
        if passage.address not in in_parts
    ]
    return Parted(notes + others, {(name,): name for name in way.people}, is_collated=True)


def _addresses(line: _Line) -> list[Address]:
    return [cell.lines[0].address for cell in line.values()]


def _length(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _main_table(passages: Sequence[Passage], language: Language) -> list[_Line]:
    tables: dict[Address, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.role == "cell" and len(passage.address) == _PARTS_OF_AN_ADDRESS:
            tables[passage.address[:1]].append(passage)
    lines = max(tables.values(), key=_length, default=[])
    if not lines or _length(lines) < _SHARE_OF_THE_FILE * _length(passages):
        return []
    return list(rows_in(lines, language))


def _from_the_header_down(rows: list[_Line], language: Language) -> list[_Line]:
    """A title or some details may stand above the header, and its corner may be empty."""
    top = rows[:_ROWS_SEARCHED_FOR_HEADER]
    width = max(map(len, top), default=0)
    wide = [number for number, row in enumerate(top) if len(row) >= max(2, width - 1)]
    labelled = [
        number
        for number in wide
        if any(language.person_label.fullmatch(cell.text) for cell in rows[number].values())
    ]
    return rows[(labelled or wide)[0] :] if wide else []


def _ways_to_read(rows: list[_Line], language: Language) -> Iterator[_Way | None]:
    if not rows:
        return
    header, *body = rows
    columns: dict[Column, _Line] = defaultdict(dict)
    for number, row in enumerate(rows):
        for column, cell in row.items():
            columns[column][number] = cell
    first_column, *other_columns = [columns[column] for column in sorted(columns)]
    by_column = _way(first_column, other_columns, 0, language)
    # Under a "Name" in the corner, the first row mostly holds the labels of fields.
    if by_column and by_column.known:
        yield by_column
    if not _is_a_survey(header, language):
        for column in header:
            yield _way(header, body, column, language)


def _is_a_survey(header: _Line, language: Language) -> bool:
    """A form's export has questions across the top, and does not speak of interviews."""
    labels = [cell.text for cell in header.values()]
    if any(language.of_an_interview.match(label) for label in labels):
        return False
    is_timed = any(kind_of(label, language) == "time" for label in labels)
    return is_timed or sum(cell.asks for cell in header.values()) >= _FEWEST_QUESTIONS_IN_A_SURVEY


def _way(labels: _Line, lines: Sequence[_Line], place: Column, language: Language) -> _Way | None:
    """A person for each line, if the cells at this place in the lines are their names."""
    label = labels[place].text if place in labels else ""
    is_labelled = bool(language.person_label.fullmatch(label))
    if not is_labelled and language.cover_field.fullmatch(f"{label}:"):
        # These are the interviewers, or the places.
        return None
    named = [line for line in lines if place in line and len(line) > 1]
    if len(named) < 2 or len({line[place].text for line in named}) < len(named):
        return None
    titles = titles_in([merged(line[place].lines, role="heading") for line in named], language)
    known = sum(title.sign in ("number", "name") for title in titles)
    are_like_names = all(title.sign != "none" for title in titles)
    if not is_labelled and not (are_like_names and known >= KNOWN_NAMES * len(named)):
        return None
    people = {
        title.text: {other: cell for other, cell in named[title.at].items() if other != place}
        for title in titles
    }
    if len(people) < len(named) or not _hold_notes(labels, list(people.values()), language):
        return None
    return _Way(labels, people, is_labelled, known)


def _hold_notes(labels: _Line, lines: Sequence[_Line], language: Language) -> bool:
    """A list of contacts has few words for each person, and a transcript has questions."""
    label_at = {place: cell.text for place, cell in labels.items()}
    notes = [
        cell.text
        for line in lines
        for place, cell in line.items()
        if not language.cover_field.fullmatch(f"{label_at.get(place, '')}:")
    ]
    is_like_a_roster = any(map(language.roster_column.match, label_at.values()))
    fewest = _FEWEST_WORDS_IN_A_ROSTER if is_like_a_roster else _FEWEST_WORDS_PER_PERSON
    if sum(len(note.split()) for note in notes) < fewest * len(lines):
        return False
    return sum(map(language.asks_you, notes)) < len(lines) / 2


def _notes(labels: _Line, line: _Line, name: str, language: Language) -> Iterator[Passage]:
    # The fields come first, or each would seem to answer the question before it.
    for place in sorted(line, key=lambda place: place in labels and labels[place].asks):
        label = labels[place].lines if place in labels else []
        for passage in as_notes(label, line[place].lines, language):
            yield passage._replace(session=(name,))
