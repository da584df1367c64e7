"""Finds the messages in JSON, YAML or Python: who says each, and in which session.

A record is the mapping that holds one message, such as {"role": "user", "content": "Hello"}. It
is known by its address, which is that of any of its values without the last key.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.columns import kind_of
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.passages import Passage, is_blank, merged

_NOT_A_MESSAGE = "not a message"
_FEWEST_EXCHANGES = 2


class ChatLog:
    """The speakers and sessions of one file. If it is no log, it finds no messages."""

    def __init__(self, first_lines: Mapping[Address, str], language: Language) -> None:
        """`first_lines` has the first line of each string in the file, by its address."""
        self._language = language
        self._session_by_record = _session_ids(first_lines, language)
        self._labels: dict[Address, str] = {}
        self._speaker_by_record: dict[Address, str] = {}
        self._speaker_by_value: dict[Address, str] = {}

        labels = _speaker_labels(first_lines, language)
        speakers = _speakers(labels)
        if _is_conversation(speakers, language):
            self._labels = labels
            self._speaker_by_record = speakers
        else:
            self._speaker_by_value = _questions_and_answers(first_lines, language)

    def message(self, address: Address, lines: Sequence[Passage]) -> Passage | None:
        """The value as speech, or skipped if it only serves the log, or None if it is neither."""
        is_number = len(lines) == 1 and lines[0].text.isdigit()
        if is_number or address in self._labels:
            return merged(lines, skip=_NOT_A_MESSAGE, sure=True)
        if address in self._speaker_by_value:
            return self._speech(lines, self._speaker_by_value[address], address[:-1])
        if not self._speaker_by_record:
            return None
        record = self._record_with_text_at(address)
        if record is not None:
            return self._speech(lines, self._speaker_by_record[record], record)
        # A `text` near the top of the file, with no speaker beside it, is no turn of the talk.
        if address[1:] == ("text",):
            return merged(lines, skip=_NOT_A_MESSAGE)
        return None

    def _speech(self, lines: Sequence[Passage], speaker: str, record: Address) -> Passage:
        if self._language.machinery.fullmatch(speaker):
            return merged(lines, skip=f"a {speaker} message")
        # A session is one list of messages, or those in it that carry the same id.
        session = (*record[:-1], self._session_by_record.get(record, ""))
        return merged(lines, role="speech", speaker=speaker, session=session)

    def _record_with_text_at(self, address: Address) -> Address | None:
        """The record whose text is at this address, as under `content` or `content[0].text`."""
        while address:
            step = address[-1]
            if isinstance(step, str) and not self._leads_to_text(step):
                return None
            address = address[:-1]
            if address in self._speaker_by_record:
                return address
        return None

    def _leads_to_text(self, key: str) -> bool:
        language = self._language
        return kind_of(key, language) == "text" or bool(language.body_key.fullmatch(key))


def _session_ids(first_lines: Mapping[Address, str], language: Language) -> dict[Address, str]:
    return {
        address[:-1]: text
        for address, text in first_lines.items()
        if language.session_key.fullmatch(str(address[-1]))
    }


def _speaker_labels(first_lines: Mapping[Address, str], language: Language) -> dict[Address, str]:
    """The values that say who speaks, such as the "user" in {"role": "user"}."""
    return {
        address: str(text)
        for address, text in first_lines.items()
        if _names_speaker(str(address[-1]), text, language)
    }


def _names_speaker(key: str, text: str, language: Language) -> bool:
    if text.isdigit():
        return bool(language.numbered_speaker_key.match(key))
    if len(text) > LONGEST_NAME:
        return False
    if language.type_key.fullmatch(key):
        return bool(language.message_type.fullmatch(text))
    # A column called "name" holds speakers, but in data almost anything has a `name`.
    return key != "name" and kind_of(key, language) == "speaker"


def _speakers(labels: Mapping[Address, str]) -> dict[Address, str]:
    """The speaker of each record. If it gives both a number and a name, the name is used."""
    numbered = {}
    named = {}
    for address, label in labels.items():
        record = address[:-1]
        if label.isdigit():
            numbered[record] = f"Speaker {label}"
        else:
            named[record] = label
    return numbered | named


def _is_conversation(speakers: Mapping[Address, str], language: Language) -> bool:
    """One name alone may only be the file's author, unless it is a role such as "assistant"."""
    people = {name.lower() for name in speakers.values() if not language.machinery.fullmatch(name)}
    return len(people) > 1 or any(language.sure_label.fullmatch(name) for name in people)


def _questions_and_answers(
    first_lines: Mapping[Address, str], language: Language
) -> dict[Address, str]:
    """A speaker for each `question` and `answer`, if at least half the records hold both."""
    speaker_by_value = {}
    speakers_by_record: dict[Address, set[str]] = defaultdict(set)
    for address, text in first_lines.items():
        key = language.exchange_key.fullmatch(str(address[-1]))
        if key and not is_blank(text):
            speaker = "Question" if key["question"] else "Answer"
            speaker_by_value[address] = speaker
            speakers_by_record[address[:-1]].add(speaker)
    exchanges = [speakers for speakers in speakers_by_record.values() if len(speakers) > 1]
    if len(exchanges) < max(_FEWEST_EXCHANGES, len(speakers_by_record) / 2):
        return {}
    return speaker_by_value
