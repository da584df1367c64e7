"""Finds what a user means by an id, a file or a speaker, and checks the names that they give."""

import os
from collections.abc import Sequence

from mom_core._base.arguments import storable
from mom_core._base.errors import MomError, unknown
from mom_core._review.ids import without_file
from mom_core._script.speakers import answers_to
from mom_core._study.placing import CallFile, Spot


def sentences_with(ids: Sequence[str], files: Sequence[CallFile]) -> list[tuple[CallFile, Spot]]:
    """An id from before its file was renamed still works, if only one sentence can be meant."""
    wanted = [sentence_id.strip().lower() for sentence_id in ids]
    candidates: dict[str, dict[str, tuple[CallFile, Spot]]] = {
        without_file(sentence_id): {} for sentence_id in wanted
    }
    for file in files:
        for spot in file.spots:
            its_id = file.sentence_at(spot).id
            if without_file(its_id) in candidates:
                candidates[without_file(its_id)][its_id] = (file, spot)
    places = []
    for sentence_id in wanted:
        alike = candidates[without_file(sentence_id)]
        if sentence_id not in alike and len(alike) != 1:
            raise MomError(f"no sentence of this study has the id '{sentence_id}'")
        places.append(alike.get(sentence_id) or next(iter(alike.values())))
    return places


def call_at(path: str, part: int | None, files: Sequence[CallFile]) -> tuple[CallFile, int]:
    """The file, and the index of the interview in it."""
    for file in files:
        if os.path.abspath(file.interviews[0].path) != os.path.abspath(path):
            continue
        count = len(file.interviews)
        if part is None and count == 1:
            return file, 0
        if part is None or not 1 <= part <= count:
            raise MomError(f"{path} holds {count} interviews; say which part, from 1 to {count}")
        return file, part - 1
    raise MomError(f"{path} is no call of this study")


def speakers_called(names: Sequence[str], file: CallFile, number: int) -> tuple[str, ...]:
    """Their whole labels, so that the mark means the same people later."""
    turns = file.interviews[number].turns
    labels = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
    chosen = []
    for name in names:
        fitting = [label for label in labels if answers_to(label, name)]
        if not fitting or not name.strip():
            raise unknown("speaker", name, labels)
        chosen += [name] if name in labels else fitting
    return tuple(dict.fromkeys(chosen))


def as_name(text: str) -> str:
    name = " ".join(storable(text).split())
    if not name:
        raise MomError("a name cannot be empty")
    return name
