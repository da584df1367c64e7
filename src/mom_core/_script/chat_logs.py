"""Finds the messages in JSON, YAML or Python: who says each, and in which session."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.columns import SPEAKER, TEXT, kind_of
from mom_core._script.labels import LONGEST_NAME
from mom_core._script.passages import Passage, is_blank, merged


class ChatLog:
    """`values` is the first line of each string, by its address."""

    def __init__(self, values: Mapping[Address, str], words: Language) -> None:
        self._words = words
        labels = {
            address: text[:]
            for address, text in values.items()
            if self._names_speaker(str(address[-1]), text)
        }
        speakers = {address[:-1]: f"Speaker {text}" for address, text in labels.items()}
        speakers |= {address[:-1]: text for address, text in labels.items() if not text.isdigit()}
        people = {name.lower() for name in speakers.values() if not words.machinery.fullmatch(name)}
        self._speakers = (
            speakers if len(people) > 1 or any(map(words.sure_label.fullmatch, people)) else {}
        )
        self._labels = labels if self._speakers else {}
        self._pairs = {} if self._speakers else self._questions_and_answers(values)
        self._ids = {
            address[:-1]: text
            for address, text in values.items()
            if words.session_key.fullmatch(str(address[-1]))
        }

    def _names_speaker(self, key: str, text: str) -> bool:
        if text.isdigit() or len(text) > LONGEST_NAME:
            return bool(text.isdigit() and self._words.numbered_speaker_key.match(key))
        if self._words.type_key.fullmatch(key):
            return bool(self._words.message_type.fullmatch(text))
        return key != "name" and kind_of(key, self._words) == SPEAKER

    def _questions_and_answers(self, values: Mapping[Address, str]) -> dict[Address, str]:
        """Records that each hold a `question` and its `answer`."""
        records = defaultdict[Address, dict[Address, str]](dict)
        for address, text in values.items():
            if (key := self._words.exchange_key.fullmatch(str(address[-1]))) and not is_blank(text):
                records[address[:-1]][address] = "Question" if key["question"] else "Answer"
        whole = [record for record in records.values() if len(set(record.values())) == 2]
        if len(whole) < 2 or 2 * len(whole) < len(records):
            return {}
        return {address: name for record in records.values() for address, name in record.items()}

    def message(self, address: Address, lines: Sequence[Passage]) -> Passage | None:
        """The value as speech, or as skipped if it is only the log's machinery."""
        if address in self._labels or (lines[0].text.isdigit() and len(lines) == 1):
            return merged(lines, skip="not a message", sure=True)
        record = address[:-1] if address in self._pairs else self._record_of(address)
        if record is None:
            return (
                merged(lines, skip="not a message")
                if self._speakers and address[1:] == ("text",)
                else None
            )
        speaker = self._pairs.get(address) or self._speakers[record]
        if self._words.machinery.fullmatch(speaker):
            return merged(lines, skip=f"a {speaker} message")
        # A session is a list of messages, or all the messages that carry one id.
        session = (*record[:-1], self._ids.get(record, ""))
        return merged(lines, role="speech", speaker=speaker, session=session)

    def _record_of(self, address: Address) -> Address | None:
        """The message whose text this is: `content`, or `content[0].text`."""
        for end in range(len(address) - 1, -1, -1) if self._speakers else ():
            step = address[end]
            if (
                isinstance(step, str)
                and kind_of(step, self._words) != TEXT
                and not self._words.body_key.fullmatch(step)
            ):
                return None
            if address[:end] in self._speakers:
                return address[:end]
        return None
