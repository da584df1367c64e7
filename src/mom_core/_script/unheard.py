"""Says what a review should tell its user about how a file was parted, and what nobody said."""

from collections.abc import Sequence

from mom_core._base.errors import first_few
from mom_core._model.language import Language
from mom_core._script.passages import ABOUT_THE_STUDY, HEADING, Passage

MAY_HOLD_SEVERAL = (
    "it counts as one person, but may hold several; "
    "a heading such as “Interview 2” over each would part them"
)

_FEWEST_WORDS = 25
_SHARE_OF_THE_WORDS = 0.1
_FEWEST_WORDS_IN_NO_PART = 15
"""Where a file was parted, a wrong cut loses somebody's notes, so fewer words matter."""
_MOST_PLACES_NAMED = 5


def statements(passages: Sequence[Passage], language: Language) -> list[Passage]:
    """Those that could have been evidence, if they had been somebody's words."""
    return [
        passage
        for passage in passages
        if passage.role not in ("speech", "heading")
        and passage.skip != HEADING
        and not language.cover_field.match(passage.text)
        and not language.asks(passage.text)
    ]


def word_count(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text.split()) for passage in passages)


def warning(unheard: Sequence[Passage], heard: Sequence[Passage]) -> str | None:
    """Most files have a line or two of introduction, and that is not worth a warning."""
    words = word_count(unheard)
    are_many = words >= max(_FEWEST_WORDS, _SHARE_OF_THE_WORDS * (words + word_count(heard)))
    in_no_part = word_count([passage for passage in unheard if passage.skip == ABOUT_THE_STUDY])
    if not are_many and in_no_part < _FEWEST_WORDS_IN_NO_PART:
        return None
    return f"{words} words were taken for nobody's, and not reviewed: see {_places(unheard, heard)}"


def _places(unheard: Sequence[Passage], heard: Sequence[Passage]) -> str:
    """Where each run of them starts."""
    heard_blocks = {passage.block_index for passage in heard}
    starts: dict[str, None] = {}
    last_block = None
    for passage in sorted(unheard, key=lambda passage: passage.block_index):
        between = range(last_block or 0, passage.block_index)
        if last_block is None or not heard_blocks.isdisjoint(between):
            label = passage.location.label
            starts[f"line {label}" if label.isdigit() else label] = None
        last_block = passage.block_index
    return first_few(list(starts), _MOST_PLACES_NAMED)
