"""Finds the people of a write-up that has no titles, and brings each in with a new paragraph."""

from collections.abc import Sequence

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.titles import Form, Title, is_given_name

_FEWEST_INTRODUCTIONS = 2


def introduced(passages: Sequence[Passage], language: Language) -> list[Title]:
    """A paragraph such as "Ana is a baker" counts only beside some like "Next I spoke to Ben"."""
    titles: dict[str, Title] = {}
    introductions = 0
    for at, passage in enumerate(passages):
        text = passage.text
        if passage.role != "paragraph" or passage.follows or language.our_interviews.search(text):
            continue
        introduction = language.introduction.match(text)
        portrait = language.portrait.match(text)
        match = introduction or (portrait if portrait and is_given_name(portrait["name"]) else None)
        if not match:
            continue
        name = match["name"] or ""
        person = name.casefold() or str(at)
        if person not in titles:
            titles[person] = Title(at, Form("prose"), "name", name, person, note_start=0)
            introductions += bool(introduction)
    return list(titles.values()) if introductions >= _FEWEST_INTRODUCTIONS else []
