"""What the top of a file says about how many people it holds."""

from collections.abc import Sequence

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.titles import form_of, is_given_name

_OPENING_PASSAGES = 6


def has_plural_title(opening: Sequence[Passage], language: Language) -> bool:
    """Whether the first line or a title says "interviews"."""
    titles = [*opening[:1], *(passage for passage in opening if form_of(passage).is_set_apart)]
    return any(
        language.several_interviews.search(title.text) and not language.is_finished(title.text)
        for title in titles
    )


def has_singular_title(opening: Sequence[Passage], language: Language) -> bool:
    return any(language.one_interview.search(title.text) for title in opening[:1])


def tells_of_several(passages: Sequence[Passage], language: Language) -> bool:
    """Whether the file opens with words such as "my interviews" or "we spoke to four"."""
    if has_plural_title(passages[:1], language):
        return True
    return any(language.our_interviews.search(each.text) for each in passages[:_OPENING_PASSAGES])


def names_one_person(opening: Sequence[Passage], language: Language) -> bool:
    if not opening or has_plural_title(opening, language):
        return False
    if any(language.person_field.match(passage.text) for passage in opening):
        return True
    # What follows "by" is the writer's name.
    first_line, _, _ = opening[0].text.partition(" by ")
    is_a_title = not language.is_finished(first_line)
    names = [word for word in first_line.split() if word.istitle() and is_given_name(word)]
    return is_a_title and bool(names or language.honorific.search(first_line))


def is_plainly_one_persons(opening: Sequence[Passage], language: Language) -> bool:
    """Whether the file's title is such as "Interview with Ana"."""
    title = language.person_title.match(opening[0].text) if opening else None
    return bool(title and title["name"]) and not has_plural_title(opening, language)


def has_notes(opening: Sequence[Passage], language: Language) -> bool:
    """Whether it speaks of "him" or "her", as an introduction to several people would not."""
    return any(
        language.he_or_she.search(passage.text) and not language.asks(passage.text)
        for passage in opening
    )


def introduces_others(opening: Sequence[Passage], language: Language) -> bool:
    """Whether it ends with a title such as "Action items", over names that are no interviewees'."""
    return any(language.others_title.fullmatch(last.text.strip(" :")) for last in opening[-1:])
