"""Tells the speakers of one conversation from people who were interviewed apart."""

from collections.abc import Sequence
from functools import cached_property

from mom_core._model.language import Language
from mom_core._script import layouts
from mom_core._script.labels import LONGEST_NAME, without_aside
from mom_core._script.passages import Passage
from mom_core._script.people.rounds import answer_in_turn, comes_back, repeats_within_rounds
from mom_core._script.people.titles import Title, is_a_speaker, is_given_name, leads_a_list
from mom_core._script.unlabelled import share

_MOST_NOTES_THAT_ASK = 0.1


class Talk:
    def __init__(self, passages: list[Passage], language: Language) -> None:
        self._passages = passages
        self._language = language

    def are_speakers(self, series: Sequence[Title]) -> bool:
        """Speakers' labels come back or stand before words, as the titles of collated notes do."""
        passages = self._passages
        notes = [
            passages[title.at].text[title.note_start :] for title in series if title.note_start
        ]
        if not notes and not comes_back(series):
            return False
        head_lists = share([leads_a_list(title.at, passages) for title in series]) >= 0.5
        if head_lists and series[0].sign == "number":
            return False
        if repeats_within_rounds(series, passages, self._language):
            return True
        if share([self._asks_you(note) for note in notes]) > _MOST_NOTES_THAT_ASK:
            return True
        if head_lists or (notes and answer_in_turn(series, passages, self._language)):
            return False
        return any({title.person, title.text.casefold()} & self._speakers for title in series)

    def has_one_cast(self, parts: Sequence[range]) -> bool:
        """A role such as "Participant" may be somebody else in each part, but a name is not."""
        first, *others = [{self._labels[index] for index in part} - {""} for part in parts]
        are_names = len(first) > 1 and all(map(is_given_name, first))
        return are_names and all(cast == first for cast in others)

    def _asks_you(self, text: str) -> bool:
        return text.endswith("?") and bool(self._language.says_you.search(text))

    @cached_property
    def _labels(self) -> list[str]:
        """For each passage, the name or the role before its colon. It is empty for none."""
        labels = []
        for passage in self._passages:
            label, colon, _ = passage.text[:LONGEST_NAME].partition(": ")
            labels.append(label if colon and is_a_speaker(label, self._language) else "")
        return labels

    @cached_property
    def _speakers(self) -> set[str]:
        """Their names, if the file reads as one conversation with labels."""
        reading = layouts.best(self._passages, self._language)
        if reading.layout != "labels":
            return set()
        labels = {passage.speaker for passage in reading.passages if passage.speaker}
        return {without_aside(label).casefold() for label in labels}
