"""Gives each passage to the person whose part it is in, or to nobody."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.passages import ABOUT_THE_STUDY, HEADING, Passage
from mom_core._script.people.rounds import comes_back, opens_a_round
from mom_core._script.people.titles import Title, asks, form_of
from mom_core._script.sections import looks_like_title

_MOST_WORDS_IN_A_LABEL = 4


class Parted(NamedTuple):
    passages: list[Passage]
    """Each has its person's session. What belongs to none of them is skipped."""
    titles: dict[Address, str]
    """What the file calls each interview, by session."""
    is_collated: bool = False
    """It sets people's answers side by side, so it is notes however they are worded."""
    is_in_doubt: bool = False
    """It was left whole, though there are signs of several people."""


def in_parts(
    passages: Sequence[Passage], fields: Sequence[str], series: Sequence[Title], language: Language
) -> Iterator[Passage]:
    """Each passage with its person as its session. A question to a round is repeated for each."""
    title_at = {title.at: title for title in series}
    prompts = set()
    if comes_back(series):
        prompts = {title.at - 1 for title in series if opens_a_round(title, passages, language)}
    endings = _Endings(passages, fields, series, language)
    current: Title | None = None
    question: Passage | None = None
    for index, passage in enumerate(passages):
        if index in title_at:
            current = title_at[index]
            if question:
                yield question._replace(session=(current.person,))
            yield from _title_and_note(passage, current)
        elif index in prompts:
            question = passage if asks(passage, language) else None
            if not question:
                yield passage._replace(skip=HEADING, sure=True)
        elif current and not endings.ends(current, index):
            yield passage._replace(session=(current.person,))
        else:
            current = None
            question = None
            yield passage._replace(skip=ABOUT_THE_STUDY, sure=True)


def _title_and_note(passage: Passage, title: Title) -> Iterator[Passage]:
    if title.note_start is None:
        yield passage._replace(skip=HEADING, sure=True)
    else:
        yield passage.rest(title.note_start, session=(title.person,), follows=False)


class _Endings:
    """Tells where a part gives way to the team's own writing."""

    def __init__(
        self,
        passages: Sequence[Passage],
        fields: Sequence[str],
        series: Sequence[Title],
        language: Language,
    ) -> None:
        self._passages = passages
        self._language = language
        self._last = series[-1]
        self._fields = fields
        self._uses = Counter(self._fields[series[0].at :])
        starts = {title.at for title in series}
        self._ranks_inside_parts = {
            form_of(passages[index]).rank
            for index in range(series[0].at, self._last.at)
            if index not in starts and not asks(passages[index], language)
        }

    def ends(self, title: Title, index: int) -> bool:
        passage = self._passages[index]
        field = self._fields[index]
        is_a_field_of_each = bool(field) and self._uses[field] > 1
        if is_a_field_of_each or asks(passage, self._language):
            return False
        form = form_of(passage)
        is_after_the_last = title is self._last
        if form.kind == title.form.kind == "heading" and form.level != title.form.level:
            return form.level < title.form.level
        if self._goes_on_about_them(index):
            return False
        if self._is_closing(passage):
            return is_after_the_last or (form.is_set_apart and form.rank <= title.form.rank)
        is_like_no_other = form.is_set_apart and form.rank not in self._ranks_inside_parts
        return is_after_the_last and is_like_no_other and form.rank <= title.form.rank

    def _goes_on_about_them(self, index: int) -> bool:
        """A line such as "Next steps: he will pay" is the person's, and not the team's."""
        passage = self._passages[index]
        is_only_a_title = not self._language.is_finished(passage.text.rstrip(":"))
        opening = self._passages[index : index + 2] if is_only_a_title else [passage]
        return any(self._language.third_person.search(each.text) for each in opening)

    def _is_closing(self, passage: Passage) -> bool:
        """Whether it is a title such as "Themes", or a line that opens with "Takeaway:"."""
        language = self._language
        label, colon, _ = passage.text.partition(":")
        is_a_label = bool(colon) and len(label.split()) <= _MOST_WORDS_IN_A_LABEL
        if passage.role == "item" and not passage.bold:
            return False
        if language.summing_up.match(passage.text) and language.is_finished(passage.text):
            return not passage.follows
        if form_of(passage).is_set_apart or is_a_label:
            return bool(language.closing_word.search(label))
        return looks_like_title(passage, language) and bool(language.closing_word.fullmatch(label))
