"""Which strings of JSON, YAML or Python are asked: by their key and their words, or by a `role` beside them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.cells import cell_passages
from mom_core._script.chat_logs import ChatLog
from mom_core._script.columns import (
    FORBIDDEN,
    MIXED,
    NOTE,
    QUESTION,
    TEXT,
    holds_questions,
    kind_of,
)
from mom_core._script.passages import EXAMPLE, Passage, merged


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    grouped = groupby(passages, lambda each: each.address if each.role == "value" else None)
    runs = [(address, list(run)) for address, run in grouped]
    log = ChatLog({address: lines[0].text for address, lines in runs if address}, words)
    keys = {address: _deciding_key(address, words) for address, _ in runs if address is not None}
    under = defaultdict[tuple[str, str | None], list[str]](list)
    for address, lines in runs:
        if address is not None and keys[address][1] in (NOTE, MIXED):
            under[keys[address]].append(" ".join(line.text for line in lines))
    left_alone = {key for key, texts in under.items() if not holds_questions(key[1], texts, words)}
    for address, lines in runs:
        if address is None:
            yield from lines
        elif (key := keys[address])[1] == FORBIDDEN:
            yield merged(lines, skip=EXAMPLE, sure=True)
        elif message := log.message(address, lines):
            yield message
        elif key in left_alone:
            yield merged(lines, skip=f"under the key '{key[0]}'")
        else:
            yield from cell_passages(
                lines, words, asked=key[1] == QUESTION and " " in lines[0].text
            )


def _deciding_key(address: Address, words: Language) -> tuple[str, str | None]:
    """The nearest key that says what this is. `text` says nothing, and a key that is a question holds its answer."""
    keys = [step for step in address if isinstance(step, str)]
    if any(kind_of(key, words) == FORBIDDEN for key in keys):
        return "", FORBIDDEN
    for depth, key in enumerate(key for key in reversed(keys) if kind_of(key, words) != TEXT):
        if key.endswith("?") and address[-1] == key:
            return key, NOTE
        if (kind := kind_of(key, words)) in (NOTE, MIXED) or (kind == QUESTION and not depth):
            return key, kind
        if kind == QUESTION or depth:
            break
    return "", None
