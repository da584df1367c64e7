"""Parts a file that holds several interviews into one session for each person."""

from collections.abc import Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.choice import chosen
from mom_core._script.people.grids import grid_in
from mom_core._script.people.parts import in_parts
from mom_core._script.people.rounds import comes_back


class Parted(NamedTuple):
    passages: list[Passage]
    """Each has its person's session. What belongs to none of them is skipped."""
    titles: dict[Address, str]
    """What the file calls each interview, by session."""
    is_collated: bool = False
    """It sets people's answers side by side, so it is notes however they are worded."""
    is_in_doubt: bool = False
    """It was left whole, though there are signs of several people."""


def by_table(passages: list[Passage], language: Language) -> Parted | None:
    grid = grid_in(passages, language)
    return Parted(grid.passages, grid.titles, is_collated=True) if grid else None


def by_titles(passages: list[Passage], language: Language) -> Parted:
    if any(passage.role == "speech" for passage in passages):
        return Parted(passages, {})
    series, is_in_doubt = chosen(passages, language)
    if not series:
        return Parted(passages, _the_only_name(passages, language), is_in_doubt=is_in_doubt)
    titles: dict[Address, str] = {}
    for title in series:
        if title.text:
            titles.setdefault((title.person,), title.text)
    is_collated = comes_back(series) and any(title.note_start for title in series)
    return Parted(list(in_parts(passages, series, language)), titles, is_collated)


def _the_only_name(passages: Sequence[Passage], language: Language) -> dict[Address, str]:
    """The interviewee's name, if a cover line gives it."""
    fields = [language.person_field.match(passage.text) for passage in passages]
    names = [field["value"].strip() for field in fields if field]
    is_a_name = len(names) == 1 and language.cover_entry.fullmatch(names[0])
    return {(): names[0]} if is_a_name else {}
