"""The lines of one cell or value, turned into what the later steps expect."""

from collections.abc import Iterator, Sequence

from mom_core._model.language import Language
from mom_core._script.lists import has_marker
from mom_core._script.passages import ASKED, Passage, merged


def cell_passages(lines: Sequence[Passage], words: Language, *, asked: bool) -> Iterator[Passage]:
    """One passage, unless the lines are a little document of their own, with paragraphs, a list or notes."""
    if len(lines) == 1 or all(line.follows and not _stands_apart(line.text, words) for line in lines[1:]):
        yield merged(lines, role=ASKED if asked else "cell", level=0)
    else:
        yield from (line._replace(role="paragraph") for line in lines)


def _stands_apart(text: str, words: Language) -> bool:
    return has_marker(text) or any(
        form.match(text) for form in (words.note_label, words.bad_label, words.avoid_sentence)
    )
