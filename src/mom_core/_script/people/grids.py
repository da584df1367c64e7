"""Reads a table of notes that has a row, or a column, for each person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.columns import kind_of
from mom_core._script.passages import HEADING, Passage, merged
from mom_core._script.people.parts import ABOUT_THE_STUDY
from mom_core._script.people.titles import KNOWN_NAMES, is_given_name, titles_in
from mom_core._script.tables.answers import as_notes

_Cell = list[Passage]
_Lines = list[list[_Cell]]
"""The rows of a table, or its columns. The first holds the labels of the others."""

_FEWEST_WORDS_PER_PERSON = 10
"""With fewer, it is a list of whom the team met, and not of what they said."""
_SHARE_OF_THE_FILE = 0.4
_PLACES_OF_THE_NAME = 3
"""In a row, a number or a date may come before it."""
_FEWEST_QUESTIONS_IN_A_SURVEY = 2
_PARTS_OF_AN_ADDRESS = 3
"""The table, the row and the column."""


class Grid(NamedTuple):
    passages: list[Passage]
    titles: dict[Address, str]


def grid_in(passages: Sequence[Passage], language: Language) -> Grid | None:
    """The file in people's parts, if such a table is the bulk of it."""
    tables: dict[Address, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.role == "cell" and len(passage.address) == _PARTS_OF_AN_ADDRESS:
            tables[passage.address[:1]].append(passage)
    if not tables:
        return None
    cells = max(tables.values(), key=_length)
    if _length(cells) < _SHARE_OF_THE_FILE * _length(passages):
        return None
    rows = _rows(cells)
    columns = [list(column) for column in zip(*rows, strict=True)]
    ways = [(columns, 0)]
    if not _is_a_survey(rows[0], language):
        ways += [(rows, place) for place in range(min(len(columns), _PLACES_OF_THE_NAME))]
    grids = [grid for lines, place in ways if (grid := _by_person(lines, place, language))]
    if not grids:
        return None
    # A "Name" in the corner heads both the first row and the first column.
    grid = max(grids, key=lambda grid: sum(map(is_given_name, grid.titles.values())))
    table = cells[0].address[:1]
    others = [
        passage._replace(skip=ABOUT_THE_STUDY, sure=True)
        for passage in passages
        if passage.role != "cell" or passage.address[:1] != table
    ]
    return grid._replace(passages=grid.passages + others)


def _length(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _text(cell: _Cell) -> str:
    return " ".join(line.text for line in cell)


def _rows(cells: Sequence[Passage]) -> _Lines:
    """Every row has every column, with an empty cell where nothing is written."""
    lines_at: dict[Address, _Cell] = defaultdict(list)
    for line in cells:
        lines_at[line.address[1:3]].append(line)
    rows = dict.fromkeys(row for row, _ in lines_at)
    columns = sorted({column for _, column in lines_at})
    return [[lines_at.get((row, column), []) for column in columns] for row in rows]


def _is_a_survey(header: Sequence[_Cell], language: Language) -> bool:
    """A form's export has questions across the top, and does not speak of interviews."""
    labels = [_text(cell) for cell in header if cell]
    if any(language.of_an_interview.match(label) for label in labels):
        return False
    is_timed = any(kind_of(label, language) == "time" for label in labels)
    return is_timed or sum(map(language.asks, labels)) >= _FEWEST_QUESTIONS_IN_A_SURVEY


def _by_person(lines: _Lines, place: int, language: Language) -> Grid | None:
    """A person for each line, if the cells at this place in the lines are their names."""
    labels, *others = lines
    named = [line for line in others if line[place]]
    names = _names(labels[place], [line[place] for line in named], language)
    if len(names) < 2 or len(set(names)) < len(names):
        return None
    words = sum(len(_text(cell).split()) for line in named for cell in line[place + 1 :])
    if words < _FEWEST_WORDS_PER_PERSON * len(names):
        return None
    passages = [merged(cell, skip=HEADING, sure=True) for cell in labels if cell]
    for line, name in zip(named, names, strict=True):
        passages.append(merged(line[place], skip=HEADING, sure=True))
        passages += _notes(labels[place + 1 :], line[place + 1 :], name, language)
    for line in others:
        if not line[place]:
            passages += [merged(cell, skip=ABOUT_THE_STUDY, sure=True) for cell in line if cell]
    return Grid(passages, {(name,): name for name in names})


def _names(label: _Cell, cells: Sequence[_Cell], language: Language) -> list[str]:
    """What each of these cells calls its person. Empty if they are no people."""
    lines = [merged(cell, role="heading") for cell in cells]
    title_at = {title.at: title for title in titles_in(lines, language)}
    known = [title for title in title_at.values() if title.sign in ("number", "name")]
    is_labelled = bool(language.person_label.fullmatch(_text(label)))
    if len(title_at) < len(cells):
        return []
    are_all_like_names = all(title.sign != "none" for title in title_at.values())
    if not is_labelled and not (are_all_like_names and len(known) >= KNOWN_NAMES * len(cells)):
        return []
    return [title.text for title in title_at.values()]


def _notes(
    labels: Sequence[_Cell], cells: Sequence[_Cell], name: str, language: Language
) -> Iterator[Passage]:
    filled = [
        (label, cell)
        for label, cell in zip(labels, cells, strict=True)
        if cell and not language.cover_field.fullmatch(f"{_text(label)}:")
    ]
    # The fields come first, or each would seem to answer the question before it.
    filled.sort(key=lambda pair: language.asks(_text(pair[0])))
    for label, cell in filled:
        for passage in as_notes(label, cell, language):
            yield passage._replace(session=(name,))
