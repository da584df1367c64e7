"""Notes that go question by question, or task by task, with a round of people under each."""

from collections.abc import Sequence

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.titles import Title, asks, form_of

_REPEATS_IN_NOTES = 1 / 3
"""This share of the rounds may have a title that was not recognised."""


def comes_back(series: Sequence[Title]) -> bool:
    return len({title.person for title in series}) < len(series)


def opens_a_round(title: Title, passages: Sequence[Passage], language: Language) -> bool:
    """Whether the passage above the title is a question or a topic for all who follow."""
    if title.at == 0:
        return False
    above = passages[title.at - 1]
    label, colon, _ = above.text.partition("?")[0].partition(":")
    if colon and asks(above, language):
        # A speaker's question is a turn, and "Q:" is no speaker.
        return bool(language.question_label.fullmatch(label))
    if form_of(above).is_set_apart:
        return form_of(above) != title.form or not title.note_start
    interrupts_a_list = (
        above.role != "item" and title.at > 1 and passages[title.at - 2].role == "item"
    )
    return asks(above, language) or (interrupts_a_list and not above.follows)


def answer_in_turn(
    series: Sequence[Title], passages: Sequence[Passage], language: Language
) -> bool:
    """Whether there are rounds, and most of them open with a question."""
    openings = [
        passages[title.at - 1] for title in series if opens_a_round(title, passages, language)
    ]
    questions = sum(asks(opening, language) for opening in openings)
    return comes_back(series) and questions > max(1, len(openings) / 2)


def repeats_within_rounds(
    series: Sequence[Title], passages: Sequence[Passage], language: Language
) -> bool:
    """Whether people often come back before the next question or topic, as speakers do."""
    heard: set[str] = set()
    repeats = 0
    for title in series:
        if opens_a_round(title, passages, language):
            heard = set()
        repeats += title.person in heard
        heard.add(title.person)
    returns = len(series) - len({title.person for title in series})
    return repeats > _REPEATS_IN_NOTES * returns
