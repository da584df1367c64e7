"""Which strings of JSON, YAML or Python are asked: by their key, by a `role` beside them, or else by their words."""

from collections.abc import Iterator
from itertools import groupby

from mom_core._model.language import Language
from mom_core._script.cells import passage
from mom_core._script.columns import FORBIDDEN, NOTE, QUESTION, SPEAKER, TEXT, is_topic, kind_of
from mom_core._script.passages import EXAMPLE, Passage, merged

_Address = tuple[str | int, ...]
_MACHINERY = {"system", "developer", "tool", "function"}


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    labels = [block for block in blocks if block.role == "value" and block.address and _names_speaker(block, words)]
    speakers = {block.address[:-1]: f"Speaker {block.text}" for block in labels}
    speakers |= {block.address[:-1]: block.text[:] for block in labels if not block.text.isdigit()}
    is_chat = len({name.lower() for name in speakers.values()} - _MACHINERY) > 1 or "assistant" in speakers.values()
    for address, run in groupby(blocks, lambda block: block.address if block.role == "value" else None):
        if address is None:
            yield from run
            continue
        lines = list(run)
        if lines[0].text.isdigit() and len(lines) == 1:
            yield lines[0]._replace(skip="a number")
            continue
        key, kind = _deciding_key(address, words)
        speaker = _speaker(address, speakers, words) if is_chat and kind != FORBIDDEN and key != "words" else None
        if speaker and speaker.lower() in _MACHINERY:
            yield merged(lines, skip=f"a {speaker} message")
        elif speaker:
            yield merged(lines, role="speech", speaker=speaker)
        elif is_chat and ((address[:-1] in speakers and _names_speaker(lines[0], words)) or address[1:] == ("text",)):
            yield merged(lines, skip="not a message")
        elif kind == FORBIDDEN:
            yield merged(lines, skip=EXAMPLE)
        elif kind == NOTE and not is_topic(key, lines[0].text, words, listed=isinstance(address[-1], int)):
            yield merged(lines, skip=f"under the key '{key}'")
        else:
            yield from passage(lines, words, asked=kind == QUESTION and " " in lines[0].text)


def _names_speaker(block: Passage, words: Language) -> bool:
    key = block.address[-1]
    if block.text.isdigit():
        return str(key).startswith("speaker")
    if key == "type":
        return block.text in ("human", "ai", "system")
    return isinstance(key, str) and key != "name" and kind_of(key, words) == SPEAKER and len(block.text) < 45


def _speaker(address: _Address, speakers: dict[_Address, str], words: Language) -> str | None:
    """Who says this, if it is the text of a message: `content`, or `content[0].text`."""
    for end in range(len(address) - 1, -1, -1):
        step = address[end]
        if isinstance(step, str) and kind_of(step, words) != TEXT and step != "data":
            return None
        if address[:end] in speakers:
            return speakers[address[:end]]
    return None


def _deciding_key(address: _Address, words: Language) -> tuple[str, str | None]:
    """The nearest key that says what this is. `text` says nothing, and a key that is a question holds its answer."""
    keys = [step for step in address if isinstance(step, str)]
    if any(kind_of(key, words) == FORBIDDEN for key in keys):
        return "", FORBIDDEN
    for depth, key in enumerate(key for key in reversed(keys) if kind_of(key, words) != TEXT):
        if key.endswith("?") and words.asks(key) and address[-1] == key:
            return key, NOTE
        if (kind := kind_of(key, words)) == NOTE or (kind == QUESTION and not depth):
            return key, kind
        if kind == QUESTION or depth:
            break
    return "", None
