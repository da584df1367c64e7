"""Finds the formatting by which a file sets its questions apart from their answers."""

from collections.abc import Callable, Sequence
from typing import Literal

from mom_core._script.passages import Passage

Style = Literal["heading", "bold", "italic", "unquoted"]

HAS_STYLE: dict[Style, Callable[[Passage], bool]] = {
    "heading": lambda passage: passage.role == "heading",
    "bold": lambda passage: passage.bold,
    "italic": lambda passage: passage.italic,
    # The answers are block quotes, and the questions are not.
    "unquoted": lambda passage: passage.role != "quote",
}

# A style sets the questions apart if at least this share of them have it, and at most this share
# of the other passages. Some of those are the interviewer's remarks, or titles.
_OF_THE_QUESTIONS = 0.6
_OF_THE_OTHERS = 0.5


def style_of_questions(passages: Sequence[Passage], asking: Sequence[bool]) -> Style | None:
    questions = [passage for passage, asks in zip(passages, asking, strict=True) if asks]
    others = [passage for passage, asks in zip(passages, asking, strict=True) if not asks]
    if not (questions and others):
        return None
    contrasts: dict[Style, float] = {}
    for style, has_style in HAS_STYLE.items():
        of_questions = sum(map(has_style, questions)) / len(questions)
        of_others = sum(map(has_style, others)) / len(others)
        if of_questions >= _OF_THE_QUESTIONS and of_others <= _OF_THE_OTHERS:
            contrasts[style] = of_questions - of_others
    return max(contrasts, key=contrasts.__getitem__, default=None)
