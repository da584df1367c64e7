"""Turns the lines of one cell or value into the passages that the later steps expect."""

from collections.abc import Iterator, Sequence
from typing import Literal

from mom_core._model.language import Language
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.lists import has_marker
from mom_core._script.passages import ANSWER, ASKED, Passage, merged

_Side = Literal["interviewer", "participant"]
_AFTER_LABEL = ": "


def cell_passages(
    lines: Sequence[Passage], language: Language, *, asked: bool
) -> Iterator[Passage]:
    """One passage, unless the lines are a dialogue, or have paragraphs, a list or notes.

    `asked` means that the name of the column or key says that it holds questions.
    """
    if _is_dialogue(lines, language):
        for line in lines:
            yield _line_of_dialogue(line, language)
    elif all(_runs_on(line, language) for line in lines[1:]):
        yield merged(lines, role=ASKED if asked else "cell", level=0)
    else:
        for line in lines:
            yield line._replace(role="paragraph")


def _is_dialogue(lines: Sequence[Passage], language: Language) -> bool:
    if len(lines) == 1:
        return False
    sides = {_side_of(line.text, language) for line in lines}
    return "interviewer" in sides and "participant" in sides


def _side_of(text: str, language: Language) -> _Side | None:
    """Who says a line, by its label. In a cell, only a role that is spelt out counts as one."""
    label, colon, _ = text[:LONGEST_NAME].partition(_AFTER_LABEL)
    if not colon:
        return None
    if language.interviewer_role.fullmatch(label):
        return "interviewer"
    if language.participant_role.fullmatch(label):
        return "participant"
    return None


def _line_of_dialogue(line: Passage, language: Language) -> Passage:
    side = _side_of(line.text, language)
    if side == "participant":
        return line._replace(skip=ANSWER, sure=True)
    if side == "interviewer":
        label_end = line.text.index(_AFTER_LABEL) + len(_AFTER_LABEL)
        return line.rest(label_end, role=ASKED, follows=False)
    # A line with no label may be anybody's, so the later steps judge it by its words.
    return line.saying(line.text, role="cell", follows=False)


def _runs_on(line: Passage, language: Language) -> bool:
    """Whether a line is simply more of the one above it."""
    if not line.follows or has_marker(line.text):
        return False
    openings = (language.note_label, language.bad_label, language.avoid_sentence)
    return not any(opening.match(line.text) for opening in openings)
