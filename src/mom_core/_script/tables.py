"""Which cells of a table are asked: by the header of their column, or else by what the column holds."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import attrs

from mom_core._model.language import Language
from mom_core._script.cells import passage
from mom_core._script.columns import FORBIDDEN, NOTE, QUESTION, SPEAKER, TEXT, TIME, is_topic, kind_of
from mom_core._script.passages import EXAMPLE, Passage, bare_title, merged
from mom_core._script.speakers import is_interviewer_label


@attrs.frozen
class _Cell:
    lines: list[Passage]
    text: str
    asks: bool


_Column = str | int
_Row = dict[_Column, _Cell]


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    for table, run in groupby(blocks, lambda block: block.address[:1] if block.role == "cell" else ()):
        if not table:
            yield from run
            continue
        if isinstance(table[0], str) and kind_of(table[0], words) == FORBIDDEN:
            yield from (block._replace(skip=EXAMPLE) for block in run)
            continue
        header: _Row = {}
        body: list[_Row] = []
        for row in _rows(run, words):
            if _is_header(
                row,
                words,
                first=not header and not any(cell.asks for earlier in body[:20] for cell in earlier.values()),
            ):
                yield from _part(header, body, words)
                yield from _leave_out(row, "a column header")
                header, body = row, []
            else:
                body.append(row)
        yield from _part(header, body, words)


def _rows(blocks: Iterator[Passage], words: Language) -> Iterator[_Row]:
    for _, in_row in groupby(blocks, lambda block: block.address[1:2]):
        cells = [list(lines) for _, lines in groupby(in_row, lambda block: block.address)]
        texts = [" ".join(line.text for line in lines) for lines in cells]
        yield {
            lines[0].address[-1]: _Cell(lines, text, words.asks(text)) for lines, text in zip(cells, texts, strict=True)
        }


def _is_header(row: _Row, words: Language, *, first: bool) -> bool:
    """A sheet can hold several tables, so a later row is a header too if it names a question column and another."""
    if any(
        len(cell.text) > 60 or (cell.asks and len(cell.text.split()) > 3 and not kind_of(cell.text, words))
        for cell in row.values()
    ):
        return False
    if any(cell.asks and words.says_you.search(cell.text) and cell.text.endswith("?") for cell in row.values()):
        return False
    kinds = [kind for cell in row.values() if (kind := kind_of(cell.text, words))]
    if len(row) == 1:
        return first and kinds in ([QUESTION], [TEXT])
    return (
        bool(kinds) if first else QUESTION in kinds and len(kinds) > 1 and not any(cell.asks for cell in row.values())
    )


def _leave_out(row: _Row, why: str) -> Iterator[Passage]:
    return (merged(cell.lines, skip=why) for cell in row.values())


def _part(header: _Row, body: list[_Row], words: Language) -> Iterator[Passage]:
    """The rows under one header."""
    kinds = {column: kind_of(cell.text, words) for column, cell in header.items()}
    if dialogue := _dialogue_columns(kinds, body, words):
        yield from _dialogue(body, kinds, *dialogue)
    elif asking := _row_of_questions(body, kinds, words):
        for row in body:
            for cell in row.values():
                if row is asking and cell.asks:
                    yield from passage(cell.lines, words, asked=True)
                else:
                    yield merged(cell.lines, skip="a column header" if row is asking else "an answer")
    else:
        shares = _shares([row for row in body if len(row) > 1] or body)
        named = any(kind == QUESTION for kind in kinds.values())
        for row in body:
            yield from _guide_row(
                row, header, kinds, {column for column in row if not named or shares.get(column, 0) >= 0.4}, words
            )


def _shares(rows: list[_Row]) -> dict[_Column, float]:
    """For each column, the share of its cells that ask."""
    seen = defaultdict(list)
    for row in rows:
        for column, cell in row.items():
            seen[column].append(cell.asks)
    return {column: sum(flags) / len(flags) for column, flags in seen.items()}


def _row_of_questions(body: list[_Row], kinds: dict[_Column, str | None], words: Language) -> _Row | None:
    """A form's export: questions across the top, perhaps under codes such as Q1, and answers below."""
    for index, row in enumerate(body[:10]):
        if len(row) > 1 and (asking := [column for column, cell in row.items() if cell.asks]):
            below = [later[column].asks for later in body[index + 1 :] for column in asking if column in later]
            listed = len(asking) == 1 and kinds.get(asking[0]) == QUESTION
            stamped = any(kind_of(cell.text, words) == TIME for cell in row.values())
            return row if below and sum(below) <= (0.7 if stamped else 0.3) * len(below) and not listed else None
    return None


def _forbids(cell: _Cell, words: Language) -> bool:
    """A cell such as "Avoid" or "❌" that marks its whole row."""
    if cell.asks or len(cell.text) > 30:
        return False
    return bool(words.bad_mark.match(cell.text) or words.avoid_cell.fullmatch(cell.text))


def _guide_row(
    row: _Row, header: _Row, kinds: dict[_Column, str | None], likely: set[_Column], words: Language
) -> Iterator[Passage]:
    marked = any(_forbids(cell, words) for cell in row.values())
    for column, cell in row.items():
        kind = QUESTION if column in header and is_topic(header[column].text, cell.text, words) else kinds.get(column)
        if len(row) == 1 and not cell.asks and words.avoid_headings.fullmatch(bare_title(cell.text, words)):
            yield merged(cell.lines, role="paragraph", address=cell.lines[0].address[:1])
        elif kind == FORBIDDEN or (marked and cell.asks):
            yield merged(cell.lines, skip=EXAMPLE)
        elif kind == QUESTION or (kind != NOTE and column in likely):
            yield from passage(cell.lines, words, asked=kind == QUESTION and (len(row) > 1 or len(header) == 1))
        elif len(row) == 1 and kind != NOTE:
            yield from passage(cell.lines, words, asked=False)
        else:
            yield merged(
                cell.lines,
                skip=f"in the column '{header[column].text}'" if column in header else "not in a question column",
            )


def _dialogue_columns(
    kinds: dict[_Column, str | None], body: list[_Row], words: Language
) -> tuple[_Column, _Column] | None:
    """The speaker's column and the column of what they said, if this is a transcript."""
    values, sizes = defaultdict(set), defaultdict[_Column, int](int)
    for row in body:
        for column, cell in row.items():
            values[column].add(cell.text)
            sizes[column] += len(cell.text)
    for column, names in values.items():
        # In the top row alone, "Interviewer" is the header of a column of names.
        turns = [row[column].text for row in body[len(body) > 2 :] if column in row]
        labelled = (
            len(names) > 1 and any(is_interviewer_label(turn, words) for turn in turns) and max(map(len, names)) < 45
        )
        named = kinds.get(column) == SPEAKER and TEXT in kinds.values() and len(names) < max(len(body), 3)
        if (labelled or named) and len(values) > 1 and QUESTION not in kinds.values():
            return column, max(
                values.keys() - {column}, key=lambda other: (kinds.get(other) == TEXT, sizes[other], str(other))
            )
    return None


def _dialogue(body: list[_Row], kinds: dict[_Column, str | None], who: _Column, what: _Column) -> Iterator[Passage]:
    when = next((column for column, kind in kinds.items() if kind == TIME), "")
    for row in body:
        if what in row:
            place = attrs.evolve(row[what].lines[0].location, time=row[when].text if when in row else None)
            speaker = row[who].text.rstrip(":") if who in row else None
            yield merged(row[what].lines, role="speech", speaker=speaker, location=place)
        yield from _leave_out(
            {key: row[key] for key in row if key not in (who, what, when)}, "not in the dialogue column"
        )
