"""Proposes the series of titles that may be a file's people. `choice.py` picks one, or none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people.fields import alike, bodies
from mom_core._script.people.prose import introduced
from mom_core._script.people.titles import (
    KNOWN_NAMES,
    Form,
    Title,
    form_of,
    is_given_name,
    leads_a_list,
)

Series = list[Title]

_FEWEST_REPEATED_QUESTIONS = 3


def series_in(
    titles: Sequence[Title], passages: Sequence[Passage], fields: Sequence[str], language: Language
) -> Iterator[Series]:
    by_form: dict[Form, list[Title]] = defaultdict(list)
    numbered_by_word: dict[str, list[Title]] = defaultdict(list)
    for title in titles:
        by_form[title.form].append(title)
        if title.sign == "number" and title.note_start is None:
            numbered_by_word[title.text.split()[0].casefold()].append(title)
    for form, of_one_form in by_form.items():
        numbered = [title for title in of_one_form if title.sign == "number"]
        yield _counted_afresh(numbered, passages, fields, language)
        others = _that_may_be_people(of_one_form, language)
        yield [title for title in others if title.sign == "name"]
        yield from _names_and_their_like(others)
        yield _described(others, passages)
        yield _labels_that_come_back(of_one_form)
        if form.is_set_apart:
            # One title of the run may be "Call with Ana", or "Interview 3".
            yield from _names_and_their_like(sorted(others + numbered))
            yield _with_the_same_fields(others, passages, fields)
        if form.is_set_apart and any(title.sign == "occupation" for title in others):
            yield others
    # People are careless about making each "Interview 2" a heading.
    for numbered in numbered_by_word.values():
        yield _counted_afresh(numbered, passages, fields, language)
    yield introduced(passages, language)
    yield _where_questions_start_again(titles, passages, fields)


def _that_may_be_people(titles: Sequence[Title], language: Language) -> list[Title]:
    """A title that recurs is a field, unless it is a name, or may be one and names recur too."""
    uses = Counter(title.person for title in titles)
    recurring = [title for title in titles if uses[title.person] > 1]
    names_recur = any(title.sign == "name" for title in recurring)
    has_fields = any(title.sign != "name" for title in recurring)

    def may_be_a_person(title: Title) -> bool:
        if title.sign in ("name", "number"):
            return title.sign == "name"
        if uses[title.person] > 1:
            return names_recur and title.sign == "capitals"
        # Where this form serves for fields too, an odd title is more likely one of those.
        if has_fields and title.sign == "none":
            return False
        return not language.closing_word.search(title.text)

    return list(filter(may_be_a_person, titles))


def _names_and_their_like(titles: Sequence[Title]) -> Iterator[Series]:
    """Between two names, even a title such as "At the bus stop" is somebody's."""
    named = [title for title in titles if title.sign == "name"]
    # Where people go by codes such as "P2", a title with no code is nobody's.
    if all(title.person.isdigit() or title.person[1:].isdigit() for title in named):
        return
    among_names = range(named[0].at, named[-1].at)
    like_names = [title for title in titles if title.sign != "none" or title.at in among_names]
    # The file's own title may have the same form, and look like a name.
    without_first_line = [title for title in like_names if title.at > 0]
    for series in (like_names, without_first_line):
        if len(named) >= KNOWN_NAMES * len(series):
            yield series


def _described(titles: Sequence[Title], passages: Sequence[Passage]) -> Series:
    """Speech has lines such as "Right, go on" too, so one of them must plainly be a title."""
    described = [title for title in titles if title.is_described]
    for title in described:
        is_a_heading = title.form.is_set_apart and title.note_start is None
        if title.sign == "name" or is_a_heading or leads_a_list(title.at, passages):
            return described
    return []


def _labels_that_come_back(titles: Sequence[Title]) -> Series:
    """These may be people who go by a letter, or by a name that the list does not have."""
    labels = [title for title in titles if title.note_start]
    uses = Counter(title.person for title in labels)
    return [title for title in labels if uses[title.person] > 1]


def _with_the_same_fields(
    titles: Sequence[Title], passages: Sequence[Passage], fields: Sequence[str]
) -> Series:
    if not titles:
        return []
    are_alike = alike(bodies(titles, passages), fields)
    return [title for title, is_alike in zip(titles, are_alike, strict=True) if is_alike]


def _counted_afresh(
    numbered: Series, passages: Sequence[Passage], fields: Sequence[str], language: Language
) -> Series:
    """Each member of a team may have an "Interview 1" of their own, under their name."""
    are_meetings = all(language.meeting.match(title.text) for title in numbered)
    if not are_meetings or len({title.person for title in numbered}) == len(numbered):
        return numbered
    owners = _titles_over(numbered, passages)
    named = sum(any(map(is_given_name, owner.split())) for owner in owners)
    have_same_fields = all(alike(bodies(numbered, passages), fields))
    if named < KNOWN_NAMES * len(owners) and not have_same_fields:
        return numbered
    return [
        title._replace(person=f"{owner} {title.person}")
        for title, owner in zip(numbered, owners, strict=True)
    ]


def _titles_over(series: Series, passages: Sequence[Passage]) -> list[str]:
    """For each title, the nearest one above it that is of a higher rank."""
    rank = min(title.form.rank for title in series)
    latest = ""
    latest_at = []
    for passage in passages:
        latest_at.append(latest)
        if form_of(passage).rank < rank:
            latest = passage.text
    return [latest_at[title.at] for title in series]


def _where_questions_start_again(
    titles: Sequence[Title], passages: Sequence[Passage], fields: Sequence[str]
) -> Series:
    """With plain titles or none, the next person starts where the first question comes back."""
    uses = Counter(filter(None, fields))
    repeated = [field for field, count in uses.items() if count > 1]
    if len(repeated) < _FEWEST_REPEATED_QUESTIONS:
        return []
    title_at = {title.at: title for title in titles if title.note_start is None}
    starts = [index for index, field in enumerate(fields) if field == repeated[0]]
    if all(index - 1 in title_at for index in starts):
        return [title_at[index - 1] for index in starts]
    return [Title(index, Form("line"), "none", "", str(index), note_start=0) for index in starts]
