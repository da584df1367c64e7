"""Parts a file that holds several interviews into one session for each person."""

from collections.abc import Sequence

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.choice import chosen
from mom_core._script.people.fields import fields_in
from mom_core._script.people.grids import by_table
from mom_core._script.people.parts import Parted, in_parts
from mom_core._script.people.rounds import comes_back

__all__ = ["by_table", "by_titles"]


def by_titles(passages: list[Passage], language: Language) -> Parted:
    if any(passage.role == "speech" for passage in passages):
        return Parted(passages, {})
    fields = fields_in(passages, language)
    series, is_in_doubt = chosen(passages, fields, language)
    if not series:
        return Parted(passages, _the_only_name(passages, language), is_in_doubt=is_in_doubt)
    titles: dict[Address, str] = {}
    for title in series:
        if title.text:
            titles.setdefault((title.person,), title.text)
    is_collated = comes_back(series) and any(title.note_start for title in series)
    return Parted(list(in_parts(passages, fields, series, language)), titles, is_collated)


def _the_only_name(passages: Sequence[Passage], language: Language) -> dict[Address, str]:
    """The interviewee's name, if a cover line gives it."""
    fields = [language.person_field.match(passage.text) for passage in passages]
    names = [field["value"].strip() for field in fields if field]
    is_a_name = len(names) == 1 and language.cover_entry.fullmatch(names[0])
    return {(): names[0]} if is_a_name else {}
