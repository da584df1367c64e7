"""Reads what a team assumes from its guide: a "Hypotheses" section, or lines such as "H1: …"."""

from collections.abc import Iterator
from itertools import groupby

import attrs

from mom_core._model.blocks import Address
from mom_core._model.document import Document
from mom_core._model.language import english
from mom_core._model.normalise import normalise
from mom_core._model.script import Question
from mom_core._study.outline import Entry, outline_of

# Fewer words name a topic ("Pricing") or refer to a hypothesis ("H1, H2"), and claim nothing.
_FEWEST_WORDS = 3


def assumptions_in(guide: Document) -> list[str]:
    """Each once, in the guide's order, without its number or what only explains it."""
    texts = []
    numbers_seen = set()
    for entry in _assumptions(outline_of(guide)):
        # A guide may repeat "H1" in other words, over the questions that test it.
        if entry.label in numbers_seen:
            continue
        if entry.label and entry.label[-1].isdigit():
            numbers_seen.add(entry.label)
        number = english().assumption_number.match(entry.text)
        text = entry.text[number.end() :] if number else entry.text
        texts.append(text.rstrip(":"))
    return list(dict.fromkeys(texts))


def without_assumptions(guide: Document) -> Iterator[Question]:
    """The guide's questions, but for its assumptions and the team's remarks on them."""
    entries = outline_of(guide)
    unspoken = _assumptions(entries)
    for section in _sections(entries):
        unspoken += [entry for entry in section if not _is_question(entry.text)]
    texts_by_place: dict[str, list[str]] = {}
    for entry in unspoken:
        texts_by_place.setdefault(entry.block.location.label, []).append(normalise(entry.text))
    for question in guide.script.questions:
        # The cells of a table's row share a place, so the words are compared too.
        asked = normalise(question.text)
        texts = texts_by_place.get(question.location.label, [])
        is_unspoken = any(asked in text or asked.endswith(text) for text in texts if text)
        if not is_unspoken or _is_for_the_interviewee(asked):
            yield question


def _assumptions(entries: list[Entry]) -> list[Entry]:
    found = [entry for entry in entries if entry.label and _is_claim(entry)]
    for section in _sections(entries):
        for group in _groups(section):
            found += _stated_in(group)
    order = {id(entry.block): index for index, entry in enumerate(entries)}
    return sorted(found, key=lambda entry: order[id(entry.block)])


def _sections(entries: list[Entry]) -> Iterator[list[Entry]]:
    """What stands under each title such as "Key assumptions"."""
    end = 0
    for index, title in enumerate(entries):
        if index < end or not _names_assumptions(title):
            continue
        if title.shape == "cell":
            yield _table_headed_by(title, entries)
        else:
            section = _entries_under(title, entries[index + 1 :])
            end = index + 1 + len(section)
            yield section


def _entries_under(title: Entry, following: list[Entry]) -> list[Entry]:
    section: list[Entry] = []
    for entry in following:
        if _ends_section(title, section, entry):
            break
        section.append(entry)
    return section


def _ends_section(title: Entry, section: list[Entry], entry: Entry) -> bool:
    if entry.shape == "heading" and title.shape == "heading" and entry.depth <= title.depth:
        return True
    if not section:
        return _names_questions(entry) or (entry.shape == "heading" and title.shape != "heading")
    if entry.shape != "heading" and entry.depth > section[0].depth:
        return False
    if _names_questions(entry):
        return True
    if title.shape == "heading":
        return False
    # A title that is no heading has no rank, so its section ends at the first sign of another.
    if title.shape == "item" and entry.depth <= title.depth < section[0].depth:
        return True
    return entry.is_title or (entry.shape != "cell" and _is_for_the_interviewee(entry.text))


def _table_headed_by(header: Entry, entries: list[Entry]) -> list[Entry]:
    """The cells of its table, or none if it is not in the first row."""
    cells = [entry for entry in entries if entry.shape == "cell"]
    table = [cell for cell in cells if cell.block.address[:1] == header.block.address[:1]]
    return table if _row(table[0]) == _row(header) else []


def _row(cell: Entry) -> Address:
    return cell.block.address[:2]


def _column(cell: Entry) -> Address:
    return cell.block.address[2:]


def _groups(section: list[Entry]) -> Iterator[list[Entry]]:
    """The runs between its subtitles. What is under a heading such as "H1: …" only explains."""
    group: list[Entry] = []
    for entry in section:
        is_subtitle = entry.is_title and entry.shape != "item"
        is_explained = any(above.label for above in group[:1])
        if entry.shape == "heading" or (is_subtitle and not is_explained):
            yield group
            group = []
        if not is_subtitle:
            group.append(entry)
    yield group


def _stated_in(group: list[Entry]) -> list[Entry]:
    """Its assumptions with no label. Beside a table or a list, prose only introduces."""
    cells = [entry for entry in group if entry.shape == "cell"]
    items = [entry for entry in group if entry.shape == "item"]
    if any(entry.label and entry.shape != "item" and _is_claim(entry) for entry in group):
        return []
    if cells:
        stated = list(_statement_cells(cells))
    elif items:
        stated = list(_outer_items(items))
    else:
        stated = [sentence for entry in group for sentence in _sentences(entry)]
    return [entry for entry in stated if not entry.label and _is_claim(entry)]


def _statement_cells(cells: list[Entry]) -> Iterator[Entry]:
    """The column that is headed "Assumption", or else the first claim of each row."""
    rows = [list(row) for _, row in groupby(cells, _row)]
    for header in rows[0]:
        if _names_assumptions(header):
            body = cells[len(rows[0]) :]
            yield from (cell for cell in body if _column(cell) == _column(header))
            return
    for row in rows:
        yield from [cell for cell in row if _is_claim(cell)][:1]


def _outer_items(items: list[Entry]) -> Iterator[Entry]:
    """The items that are not under a claim. An item such as "Pricing:" only groups others."""
    claim = None
    for item in items:
        if claim and item.depth > claim.depth:
            continue
        claim = item if _is_claim(item) else None
        yield item


def _sentences(entry: Entry) -> list[Entry]:
    spans = english().sentences(entry.text)
    return [attrs.evolve(entry, text=entry.text[start:end]) for start, end in spans]


def _names_assumptions(entry: Entry) -> bool:
    return not entry.label and bool(english().assumptions_title.fullmatch(entry.text))


def _names_questions(entry: Entry) -> bool:
    may_be_title = entry.is_title or (entry.shape == "item" and not _is_claim(entry))
    return may_be_title and bool(english().questions_title.search(entry.text))


def _is_claim(entry: Entry) -> bool:
    return len(entry.text.split()) >= _FEWEST_WORDS and not _is_for_the_interviewee(entry.text)


def _is_question(text: str) -> bool:
    return text.endswith("?") or english().opens_question(text)


def _is_for_the_interviewee(text: str) -> bool:
    return _is_question(text) and bool(english().to_them.search(text))
