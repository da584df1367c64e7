"""Which cells of a table are asked. A table is a transcript, a form's answers or a guide, by what it holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.cells import cell_passages
from mom_core._script.columns import (
    FORBIDDEN,
    MIXED,
    QUESTION,
    SPEAKER,
    TEXT,
    TIME,
    holds_questions,
    kind_of,
)
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.passages import EXAMPLE, Passage, bare_title, merged

_LONGEST_HEADER, _LONGEST_MARK = 60, 30
_HEADER_ROWS = 10  # How far down the questions of a form can stand.
_ANSWERS_ASK, _STAMPED_ANSWERS_ASK = (
    0.3,
    0.7,
)  # The share of a form's answers that may be questions themselves.
_CODES = re.compile(r"(?>[A-Za-z]{0,3}[ -]?[\d.]+[a-z]?[\s,;/&–-]*)+")


class _Cell(NamedTuple):
    lines: list[Passage]
    text: str
    asks: bool


_Column = str | int
_Row = dict[_Column, _Cell]
_Kinds = dict[_Column, str | None]


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    for table, run in groupby(
        passages, lambda each: each.address[:1] if each.role == "cell" else ()
    ):
        if not table:
            yield from run
        elif isinstance(table[0], str) and kind_of(table[0], words) == FORBIDDEN:
            yield from (each._replace(skip=EXAMPLE, sure=True) for each in run)
        else:
            header, body, begun = _Row(), list[_Row](), False
            for row in _rows(run, words):
                if _is_header(row, words, first=not begun):
                    yield from _part(header, body, words)
                    yield from (merged(cell.lines, skip="a column header") for cell in row.values())
                    header, body = row, []
                else:
                    body.append(row)
                begun = (
                    begun
                    or (header is row and len(row) > 1)
                    or any(cell.asks for cell in row.values())
                )
            yield from _part(header, body, words)


def _rows(passages: Iterator[Passage], words: Language) -> Iterator[_Row]:
    for _, in_row in groupby(passages, lambda each: each.address[1:2]):
        row = {}
        for address, run in groupby(in_row, lambda each: each.address):
            lines = list(run)
            text = " ".join(line.text for line in lines)
            row[address[-1]] = _Cell(lines, text, words.asks(text))
        yield row


def _is_header(row: _Row, words: Language, *, first: bool) -> bool:
    """A sheet can hold several tables, so a later row is a header too if it names a question column and another."""
    kinds = [kind_of(cell.text, words) for cell in row.values()]
    for cell, kind in zip(row.values(), kinds, strict=True):
        is_question = cell.asks and (
            not first or words.says_you.search(cell.text) or (not kind and cell.text.count(" ") > 2)
        )
        if is_question or len(cell.text) > _LONGEST_HEADER:
            return False
    if len(row) == 1:
        return first and kinds in ([QUESTION], [TEXT])
    return (
        any(kinds)
        if first
        else QUESTION in kinds and 2 * kinds.count(None) < len(kinds) + (len(kinds) > 2)
    )


def _part(header: _Row, body: list[_Row], words: Language) -> Iterator[Passage]:
    """The rows under one header."""
    kinds = {column: kind_of(cell.text, words) for column, cell in header.items()}
    columns = defaultdict[_Column, list[_Cell]](list)
    for row in [row for row in body if len(row) > 1] or body:
        for column, cell in row.items():
            columns[column].append(cell)
    if dialogue := _dialogue_columns(columns, kinds, words):
        return _dialogue(body, kinds, *dialogue)
    if questions := _row_of_questions(body, kinds, words):
        return _form(body, questions)
    return _guide(header, body, columns, kinds, words)


def _row_of_questions(body: list[_Row], kinds: _Kinds, words: Language) -> _Row | None:
    """A form's export: questions across the top, perhaps under codes such as Q1, and answers below."""
    for index, row in enumerate(body[:_HEADER_ROWS]):
        if len(row) > 1 and (asking := [column for column, cell in row.items() if cell.asks]):
            below = [
                later[column].asks
                for later in body[index + 1 :]
                for column in asking
                if column in later
            ]
            stamped = any(kind_of(cell.text, words) == TIME for cell in row.values())
            # One question above others to "you", or under a header, heads a list of questions.
            more = any(
                words.asks_you(cell.text) for later in body[index + 1 :] for cell in later.values()
            )
            listed = len(asking) == 1 and (kinds or more) and not stamped
            most = _STAMPED_ANSWERS_ASK if stamped else _ANSWERS_ASK
            return row if below and sum(below) <= most * len(below) and not listed else None
    return None


def _form(body: list[_Row], questions: _Row) -> Iterator[Passage]:
    for row in body:
        for cell in row.values():
            if row is questions and cell.asks:
                yield merged(cell.lines, role="field", level=0)
            else:
                why = "a column header" if row is questions else "an answer"
                yield merged(cell.lines, skip=why, sure=not cell.asks)


def _guide(
    header: _Row,
    body: list[_Row],
    columns: dict[_Column, list[_Cell]],
    kinds: _Kinds,
    words: Language,
) -> Iterator[Passage]:
    asking = {column for column, cells in columns.items() if any(cell.asks for cell in cells)}
    read = {
        name
        for name, cells in columns.items()
        if holds_questions(kinds.get(name), [c.text for c in cells], words)
    }
    # Under a header that says so, even a statement is said. "Question ID" holds none, where another column asks.
    named = {
        column
        for column in read
        if kinds.get(column) in (QUESTION, MIXED) and (column in asking or not asking)
    }
    for row in body:
        marked = any(_forbids(cell, words) for cell in row.values())
        is_note = len(row) == 2 and bool(
            words.note_labels.fullmatch(row[min(row)].text.rstrip(":"))
        )  # As on a cover.
        for column, cell in row.items():
            alone = len(row) == 1 and len(header) != 1
            if (
                len(row) == 1
                and not cell.asks
                and words.avoid_headings.fullmatch(bare_title(cell.text, words))
            ):
                yield merged(cell.lines, role="paragraph", address=cell.lines[0].address[:1])
            elif (marked and cell.asks) or (
                kinds.get(column) == FORBIDDEN and not (alone and column == min(header))
            ):
                yield merged(cell.lines, skip=EXAMPLE, sure=True)
            elif is_note and not words.says_you.search(cell.text):
                yield merged(cell.lines, skip="a note to the moderator")
            elif _CODES.fullmatch(cell.text[:200]):
                yield merged(cell.lines, skip="a number or a code")
            elif column in named or alone or (column in read and (cell.asks or not named)):
                yield from cell_passages(cell.lines, words, asked=column in named and not alone)
            else:
                why = (
                    f"in the column '{header[column].text}'"
                    if column in header
                    else "not in a question column"
                )
                yield merged(cell.lines, skip=why)


def _forbids(cell: _Cell, words: Language) -> bool:
    """A cell such as "Avoid" or "❌" that marks its whole row."""
    if cell.asks or len(cell.text) > _LONGEST_MARK:
        return False
    marked = words.bad_mark.match(cell.text) and words.marked_heading.fullmatch(
        bare_title(cell.text, words)
    )
    return bool(marked or words.avoid_cell.fullmatch(cell.text))


def _dialogue_columns(
    columns: dict[_Column, list[_Cell]], kinds: _Kinds, words: Language
) -> tuple[_Column, _Column] | None:
    """A column of a few short names that recur, beside one of what they said, not all of which asks."""
    for who, cells in columns.items() if len(columns) > 1 else ():
        names = Counter(cell.text.rstrip(":") for cell in cells)
        if (
            max(map(len, names)) > LONGEST_NAME
            or len(names) >= max(len(cells), 3)
            or any(c.asks for c in cells)
        ):
            continue
        sizes = {
            other: (kinds.get(other) == TEXT, sum(len(cell.text) for cell in columns[other]))
            for other in columns
        }
        what = max((other for other in columns if other != who), key=sizes.__getitem__)
        hosts = sum(
            count for name, count in names.items() if words.interviewer_label.fullmatch(name)
        )
        labelled = len(names) > 1 and hosts >= min(2, len(cells) - 1)
        answered = not all(cell.asks for cell in columns[what])
        if (labelled or kinds.get(who) == SPEAKER) and answered and kinds.get(what) != QUESTION:
            return who, what
    return None


def _dialogue(body: list[_Row], kinds: _Kinds, who: _Column, what: _Column) -> Iterator[Passage]:
    when = next((column for column, kind in kinds.items() if kind == TIME), "")
    for row in body:
        for column, cell in row.items():
            if column == what:
                speaker = row[who].text.rstrip(":") if who in row else None
                yield merged(cell.lines).spoken_by(speaker, row[when].text if when in row else None)
            elif column not in (who, when):
                yield merged(cell.lines, skip="not in the dialogue column")
