"""The lines of one cell or value, turned into what the later steps expect."""

from collections.abc import Iterator, Sequence

from mom_core._model.language import Language
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.lists import has_marker
from mom_core._script.passages import ASKED, Passage, merged

_ASKS, _ANSWERS = "asks", "answers"


def cell_passages(lines: Sequence[Passage], words: Language, *, asked: bool) -> Iterator[Passage]:
    """One passage, unless the lines are a little document of their own, with paragraphs, a list or notes."""
    if len(lines) > 1 and {*(sides := [_side(line.text, words) for line in lines])} >= {
        _ASKS,
        _ANSWERS,
    }:
        yield from _exchange(lines, sides)
    elif len(lines) == 1 or all(
        line.follows and not _stands_apart(line.text, words) for line in lines[1:]
    ):
        yield merged(lines, role=ASKED if asked else "cell", level=0)
    else:
        yield from (line._replace(role="paragraph") for line in lines)


def _side(text: str, words: Language) -> str | None:
    """Only a role that is spelt out counts here."""
    name, colon, _ = text[:LONGEST_NAME].partition(": ")
    if colon and words.interviewer_role.fullmatch(name):
        return _ASKS
    return _ANSWERS if colon and words.participant_role.fullmatch(name) else None


def _exchange(lines: Sequence[Passage], sides: list[str | None]) -> Iterator[Passage]:
    """A piece of dialogue that is quoted in one cell. A line with no label may be anybody's."""
    for line, side in zip(lines, sides, strict=True):
        if side == _ANSWERS:
            yield line._replace(skip="an answer", sure=True)
        else:
            yield line.rest(
                line.text.index(": ") + 2 if side else 0,
                role=ASKED if side else "cell",
                follows=False,
            )


def _stands_apart(text: str, words: Language) -> bool:
    return has_marker(text) or any(
        form.match(text) for form in (words.note_label, words.bad_label, words.avoid_sentence)
    )
