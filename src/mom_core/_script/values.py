"""Decides which strings of JSON, YAML or Python are asked.

It goes by each string's key and its words, or by a `role` beside it.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.cells import cell_passages
from mom_core._script.chat_logs import ChatLog
from mom_core._script.columns import ColumnKind, holds_questions, kind_of
from mom_core._script.passages import EXAMPLE, Passage, merged

_NOTE_KINDS = ("note", "mixed")


class _Key(NamedTuple):
    name: str
    kind: ColumnKind | None


_NO_KEY = _Key("", None)


class _Value(NamedTuple):
    """One string of the file."""

    address: Address
    lines: list[Passage]
    key: _Key


def resolve(passages: list[Passage], language: Language) -> Iterator[Passage]:
    items = list(_with_values_grouped(passages, language))
    values = [item for item in items if isinstance(item, _Value)]
    first_lines = {value.address: value.lines[0].text for value in values if value.address}
    log = ChatLog(first_lines, language)
    keys_of_notes = _keys_of_notes(values, language)
    for item in items:
        if not isinstance(item, _Value):
            yield item
        elif item.key.kind == "forbidden":
            yield merged(item.lines, skip=EXAMPLE, sure=True)
        elif message := log.message(item.address, item.lines):
            yield message
        elif item.key in keys_of_notes:
            yield merged(item.lines, skip=f"under the key '{item.key.name}'")
        else:
            # A single word under `question` is more likely to be its id.
            asked = item.key.kind == "question" and " " in item.lines[0].text
            yield from cell_passages(item.lines, language, asked=asked)


def _with_values_grouped(passages: list[Passage], language: Language) -> Iterator[_Value | Passage]:
    """The lines of each string as one value, and any other passage as it is."""
    for address, lines in groupby(passages, _address_of_value):
        if address is None:
            yield from lines
        else:
            yield _Value(address, list(lines), _deciding_key(address, language))


def _address_of_value(passage: Passage) -> Address | None:
    return passage.address if passage.role == "value" else None


def _deciding_key(address: Address, language: Language) -> _Key:
    """The key that says what a value is: its own, or else the one above that."""
    keys = [_Key(step, kind_of(step, language)) for step in address if isinstance(step, str)]
    # A key such as `bad_questions` holds for everything under it, however deep.
    for key in keys:
        if key.kind == "forbidden":
            return key
    # A key such as `text` or `content` says nothing, so it is passed over.
    keys = [key for key in keys if key.kind != "text"]
    if not keys:
        return _NO_KEY
    own = keys[-1]
    # A key that is itself a question holds the answer to it.
    if own.name.endswith("?") and own.name == address[-1]:
        return _Key(own.name, "note")
    if own.kind == "question" or own.kind in _NOTE_KINDS:
        return own
    # All that is under `notes` is a note, but much that is under `questions` is not a question.
    if len(keys) > 1 and keys[-2].kind in _NOTE_KINDS:
        return keys[-2]
    return _NO_KEY


def _keys_of_notes(values: list[_Value], language: Language) -> set[_Key]:
    """The keys that are named as notes, and whose values throughout the file bear that out."""
    texts_by_key: dict[_Key, list[str]] = defaultdict(list)
    for value in values:
        if value.key.kind in _NOTE_KINDS:
            texts_by_key[value.key].append(" ".join(line.text for line in value.lines))
    return {
        key for key, texts in texts_by_key.items() if not holds_questions(key.kind, texts, language)
    }
